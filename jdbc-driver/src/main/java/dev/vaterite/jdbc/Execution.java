package dev.vaterite.jdbc;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.sql.Outcome;
import dev.vaterite.sql.PreparedSql;
import dev.vaterite.sql.result.RowReader;
import dev.vaterite.variant.ErrorCode;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.avatica.AvaticaStatement;
import org.jspecify.annotations.Nullable;

/** The latest run of a statement, plain or prepared: what there is to cancel, and what it gave. */
final class Execution {
    private final VateriteConnection connection;
    private volatile @Nullable QueryContext context;
    private @Nullable VateriteResultSet rows;
    private long updateCount = -1;
    private int warningsCleared;

    Execution(VateriteConnection connection) {
        this.connection = connection;
    }

    /** Returns whether the statement gave rows. */
    boolean run(AvaticaStatement statement, Function<QueryContext, PreparedSql> prepare, List<Expr.Literal> parameters)
            throws SQLException {
        discard();
        QueryContext started = new QueryContext(connection.session().settings());
        context = started;
        warningsCleared = 0;
        try {
            if (statement.getQueryTimeout() > 0) {
                started.timeOutAfter(Duration.ofSeconds(statement.getQueryTimeout()));
            }
            long mostRows = statement.getLargeMaxRows() == 0 ? Long.MAX_VALUE : statement.getLargeMaxRows();
            Outcome outcome = prepare.apply(started).execute(parameters, started);
            if (outcome instanceof Outcome.Rows result) {
                rows = VateriteResultSet.of(
                        statement, new RowReader(result.columns(), result.cursor(), mostRows, started), started.zone());
            } else {
                updateCount = ((Outcome.Count) outcome).rows();
            }
            return rows != null;
        } catch (RuntimeException e) {
            throw SqlErrors.of(e);
        } finally {
            if (rows == null) {
                started.close();
            }
        }
    }

    @Nullable
    VateriteResultSet rows() {
        return rows;
    }

    VateriteResultSet requireRows() throws SQLException {
        if (rows == null) {
            throw SqlErrors.of(
                    ErrorCode.INVALID_QUERY, "the statement gives no rows; run it with execute or executeUpdate");
        }
        return rows;
    }

    long updateCount() {
        return updateCount;
    }

    long requireUpdateCount() throws SQLException {
        if (rows != null) {
            discard();
            throw SqlErrors.of(
                    ErrorCode.INVALID_QUERY, "the statement gives rows; run it with execute or executeQuery");
        }
        return updateCount;
    }

    /** May be called from any thread. */
    void cancel() {
        QueryContext running = context;
        if (running != null) {
            running.cancel();
        }
    }

    /** Drops the result, without that counting as the user's closing it. */
    void discard() {
        VateriteResultSet open = rows;
        rows = null;
        updateCount = -1;
        if (open != null) {
            open.discard();
        }
    }

    @Nullable
    SQLWarning warnings() {
        List<String> messages = messages();
        SQLWarning first = null;
        for (String message : messages.subList(warningsCleared, messages.size())) {
            SQLWarning warning = new SQLWarning(message, "01000");
            if (first == null) {
                first = warning;
            } else {
                first.setNextWarning(warning);
            }
        }
        return first;
    }

    void clearWarnings() {
        warningsCleared = messages().size();
    }

    private List<String> messages() {
        QueryContext latest = context;
        return latest == null ? List.of() : latest.warnings();
    }
}
