package dev.vaterite;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.sql.Outcome;
import dev.vaterite.sql.PreparedSql;
import dev.vaterite.sql.result.ParameterValues;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A statement that can run any number of times, from any thread. Each run sees the files as they are then. It holds
 * nothing that needs closing.
 */
public final class PreparedQuery {
    private final Runs runs;
    private final Function<QueryContext, PreparedSql> statement;
    private volatile @Nullable Duration timeout;

    PreparedQuery(Runs runs, Function<QueryContext, PreparedSql> statement) {
        this.runs = runs;
        this.statement = statement;
    }

    /**
     * Starts the query. Close its rows, or read them to the end.
     *
     * @param parameters one for each {@code ?}: null, a boxed primitive, {@code BigDecimal}, {@code BigInteger}, {@code
     *     String}, {@code byte[]}, {@code UUID}, a {@code java.time} value or a {@link Variant}. A {@code List} or {@code
     *     Map} becomes a variant
     */
    public Rows query(@Nullable Object... parameters) {
        Run run = runs.begin(this);
        boolean handedOver = false;
        try {
            Rows rows = new Rows(((Outcome.Rows) start(run, true, parameters)).columns(), run);
            handedOver = true;
            return rows;
        } finally {
            if (!handedOver) {
                run.close();
            }
        }
    }

    /**
     * Runs a statement that gives no rows.
     *
     * @param parameters as for {@link #query}
     * @return the rows that {@code COPY} wrote, and otherwise 0
     */
    public long execute(@Nullable Object... parameters) {
        try (Run run = runs.begin(this)) {
            return ((Outcome.Count) start(run, false, parameters)).rows();
        }
    }

    /** Makes later runs fail with {@link ErrorCode#TIMEOUT} after this long, reading included. Null is no limit. */
    public void setTimeout(@Nullable Duration limit) {
        if (limit != null && (limit.isNegative() || limit.isZero() || limit.toDays() > 100 * 365)) {
            throw new VateriteException(
                    ErrorCode.INVALID_ARGUMENT, "a timeout is positive and under a century, not " + limit);
        }
        timeout = limit;
    }

    /** Makes the runs that are under way fail with {@link ErrorCode#CANCELLED}. Later runs are not affected. */
    public void cancel() {
        runs.cancel(this);
    }

    private Outcome start(Run run, boolean forRows, @Nullable Object[] parameters) {
        List<Expr.Literal> values =
                Arrays.stream(parameters).map(ParameterValues::of).toList();
        Duration limit = timeout;
        return run.start(context -> {
            if (limit != null) {
                context.timeOutAfter(limit);
            }
            PreparedSql prepared = statement.apply(context);
            if (prepared.isQuery() != forRows) {
                throw new VateriteException(
                        ErrorCode.INVALID_QUERY,
                        forRows
                                ? "the statement gives no rows; run it with execute"
                                : "the statement gives rows; run it with query");
            }
            return prepared.execute(values, context);
        });
    }
}
