package dev.vaterite.jdbc;

import dev.vaterite.sql.result.RowReader;
import dev.vaterite.variant.ErrorCode;
import java.lang.ref.Reference;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Rows that stream from the engine, forward only. */
public final class VateriteResultSet extends LabelledResultSet {
    private final VateriteStatement owner;
    private final Run run;
    private final RowReader rows;
    private final ResultColumns columns;
    private volatile boolean ended;

    private VateriteResultSet(VateriteStatement owner, Run run, RowReader rows, ResultColumns columns)
            throws SQLException {
        super(owner, columns);
        this.owner = owner;
        this.run = run;
        this.rows = rows;
        this.columns = columns;
    }

    static VateriteResultSet of(VateriteStatement owner, Run run) throws SQLException {
        RowReader rows = Objects.requireNonNull(run.rows());
        VateriteResultSet result = new VateriteResultSet(owner, run, rows, new ResultColumns(rows.columns()));
        result.execute2(new RowCursor(rows, owner.owner(), run.context().zone()), List.of());
        run.closeAfter(result);
        return result;
    }

    /** For when the statement moves on, which does not count as the program's closing the result. */
    void markClosed() {
        ended = true;
    }

    @Override
    public boolean next() throws SQLException {
        try {
            return super.next();
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    @Override
    public boolean isBeforeFirst() throws SQLException {
        return super.isBeforeFirst() && hasNext();
    }

    @Override
    public boolean isAfterLast() throws SQLException {
        return super.isAfterLast() && !super.isBeforeFirst();
    }

    @Override
    public boolean isLast() throws SQLException {
        return getRow() != 0 && !hasNext();
    }

    @Override
    public int findColumn(String label) throws SQLException {
        checkOpen();
        return columns.find(label);
    }

    @Override
    public @Nullable Object getObject(int column) throws SQLException {
        return getObject(column, Map.of());
    }

    @Override
    public @Nullable SQLWarning getWarnings() throws SQLException {
        checkOpen();
        return run.warnings();
    }

    @Override
    public void clearWarnings() throws SQLException {
        checkOpen();
        run.clearWarnings();
    }

    @Override
    public void close() {
        if (!ended) {
            ended = true;
            run.close();
            owner.resultClosed();
        }
    }

    @Override
    public boolean isClosed() {
        return ended || owner.isClosed();
    }

    @Override
    public <T> T unwrap(Class<T> type) throws SQLException {
        return Checks.unwrap(type, this);
    }

    @Override
    public boolean isWrapperFor(Class<?> type) {
        return Checks.wraps(type, this);
    }

    @Override
    protected void checkOpen() throws SQLException {
        if (isClosed()) {
            owner.owner().checkOpen();
            throw SqlErrors.of(ErrorCode.INVALID_STATE, "the result set is closed");
        }
    }

    private boolean hasNext() throws SQLException {
        try {
            return SqlErrors.guard(rows::hasNext);
        } finally {
            Reference.reachabilityFence(this);
        }
    }
}
