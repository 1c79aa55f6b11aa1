package dev.vaterite.jdbc;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.sql.Outcome;
import dev.vaterite.sql.PreparedSql;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.lang.ref.Reference;
import java.sql.BatchUpdateException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.avatica.AvaticaUtils;
import org.jspecify.annotations.Nullable;

/** Runs SQL and keeps the result. One thread uses it at a time, but any may cancel or close it. */
public sealed class VateriteStatement extends StatementOptions permits SetterOverloads {
    private final VateriteConnection owner;
    private final List<Request> batch = new ArrayList<>();
    private volatile @Nullable Run latest;
    private volatile @Nullable VateriteResultSet result;
    private volatile boolean ended;
    private long count = -1;

    /** What the method that runs a statement can return. */
    enum Wanted {
        ROWS,
        COUNT,
        EITHER
    }

    /** A statement with the values of its parameters. */
    record Request(Function<QueryContext, PreparedSql> statement, List<Expr.Literal> parameters) {
        Outcome execute(Wanted wanted, QueryContext context) {
            PreparedSql prepared = statement.apply(context);
            if (wanted == (prepared.isQuery() ? Wanted.COUNT : Wanted.ROWS)) {
                throw new VateriteException(
                        ErrorCode.INVALID_QUERY,
                        prepared.isQuery()
                                ? "the statement gives rows; run it with execute or executeQuery"
                                : "the statement gives no rows; run it with execute or executeUpdate");
            }
            return prepared.execute(parameters, context);
        }
    }

    VateriteStatement(VateriteConnection owner) {
        super(owner);
        this.owner = owner;
    }

    VateriteConnection owner() {
        return owner;
    }

    Request request(String sql) throws SQLException {
        Checks.present(sql, "the SQL");
        return new Request(context -> owner.session().prepareToRun(sql, context), List.of());
    }

    /** Returns whether there are rows. */
    boolean run(Request request, Wanted wanted) throws SQLException {
        return run(context -> request.execute(wanted, context));
    }

    boolean run(Function<QueryContext, Outcome> work) throws SQLException {
        int timeout = getQueryTimeout();
        long mostRows = maxRowCount == 0 ? Long.MAX_VALUE : maxRowCount;
        discardResult();
        Run run = owner.newRun();
        latest = run;
        if (ended) {
            run.context().cancel();
        }
        if (timeout > 0) {
            run.context().timeOutAfter(Duration.ofSeconds(timeout));
        }
        try {
            run.start(work, mostRows);
            count = run.updateCount();
            result = run.rows() == null ? null : VateriteResultSet.of(this, run);
            return run.rows() != null;
        } catch (RuntimeException | OutOfMemoryError e) {
            throw SqlErrors.of(e);
        } finally {
            Reference.reachabilityFence(owner);
        }
    }

    /** The rows of a run that gave some. */
    ResultSet rows() throws SQLException {
        ResultSet rows = result;
        if (rows == null) {
            throw closedError();
        }
        return rows;
    }

    void addBatch(Request request) throws SQLException {
        checkOpen();
        batch.add(request);
    }

    void resultClosed() {
        if (closeOnCompletion) {
            ended = true;
        }
    }

    @Override
    public boolean execute(String sql) throws SQLException {
        return run(request(sql), Wanted.EITHER);
    }

    @Override
    public ResultSet executeQuery(String sql) throws SQLException {
        run(request(sql), Wanted.ROWS);
        return rows();
    }

    @Override
    public long executeLargeUpdate(String sql) throws SQLException {
        run(request(sql), Wanted.COUNT);
        return count;
    }

    @Override
    public void addBatch(String sql) throws SQLException {
        addBatch(request(sql));
    }

    @Override
    public void clearBatch() throws SQLException {
        checkOpen();
        batch.clear();
    }

    /** Stops at the first failure. */
    @Override
    public long[] executeLargeBatch() throws SQLException {
        checkOpen();
        long[] counts = new long[batch.size()];
        int done = 0;
        try {
            for (; done < counts.length; done++) {
                run(batch.get(done), Wanted.COUNT);
                counts[done] = count;
            }
            return counts;
        } catch (SQLException e) {
            throw new BatchUpdateException(e.getMessage(), e.getSQLState(), 0, Arrays.copyOf(counts, done), e);
        } finally {
            batch.clear();
        }
    }

    @Override
    public @Nullable ResultSet getResultSet() throws SQLException {
        checkOpen();
        return result;
    }

    @Override
    public int getUpdateCount() throws SQLException {
        return AvaticaUtils.toSaturatedInt(getLargeUpdateCount());
    }

    @Override
    public long getLargeUpdateCount() throws SQLException {
        checkOpen();
        return count;
    }

    @Override
    public boolean getMoreResults(int current) throws SQLException {
        checkOpen();
        if (current == KEEP_CURRENT_RESULT) {
            throw SqlErrors.unsupported("keeping several results open");
        }
        Checks.require(
                current == CLOSE_CURRENT_RESULT || current == CLOSE_ALL_RESULTS,
                current + " says nothing of the current result");
        discardResult();
        return false;
    }

    @Override
    public ResultSet getGeneratedKeys() throws SQLException {
        checkOpen();
        return owner.listing(context -> new Listing("GENERATED_KEY").outcome());
    }

    @Override
    public @Nullable SQLWarning getWarnings() throws SQLException {
        checkOpen();
        Run run = latest;
        return run == null ? null : run.warnings();
    }

    @Override
    public void clearWarnings() throws SQLException {
        checkOpen();
        Run run = latest;
        if (run != null) {
            run.clearWarnings();
        }
    }

    @Override
    public synchronized void cancel() throws SQLException {
        checkOpen();
        QueryContext context = latestContext();
        if (context != null) {
            context.cancel();
        }
    }

    @Override
    public synchronized void close() throws SQLException {
        ended = true;
        discardResult();
    }

    @Override
    public boolean isClosed() {
        return ended || owner.isClosed();
    }

    /** The {@link QueryContext} of the latest run, which counts its progress, is among what this gives. */
    @Override
    public <T> T unwrap(Class<T> type) throws SQLException {
        return Checks.unwrap(type, this, latestContext());
    }

    @Override
    public boolean isWrapperFor(Class<?> type) {
        return Checks.wraps(type, this, latestContext());
    }

    @Override
    protected void checkOpen() throws SQLException {
        owner.checkOpen();
        if (ended) {
            throw closedError();
        }
    }

    private static SQLException closedError() {
        return SqlErrors.of(ErrorCode.INVALID_STATE, "the statement is closed");
    }

    private @Nullable QueryContext latestContext() {
        Run run = latest;
        return run == null ? null : run.context();
    }

    private void discardResult() throws SQLException {
        VateriteResultSet rows = result;
        result = null;
        count = -1;
        if (rows != null) {
            rows.markClosed();
        }
        Run run = latest;
        if (run != null) {
            try {
                run.close();
            } catch (RuntimeException e) {
                throw SqlErrors.of(e);
            }
        }
    }
}
