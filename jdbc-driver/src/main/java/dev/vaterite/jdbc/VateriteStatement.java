package dev.vaterite.jdbc;

import dev.vaterite.sql.Session;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.List;
import org.apache.calcite.avatica.AvaticaStatement;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;

/** Runs SQL text. */
final class VateriteStatement extends AvaticaStatement {
    private final Session session;
    private final Execution execution;

    VateriteStatement(VateriteConnection connection, Meta.@Nullable StatementHandle handle, int holdability) {
        super(connection, handle, ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY, holdability);
        session = connection.session();
        execution = new Execution(connection);
    }

    @Override
    public boolean execute(String sql) throws SQLException {
        checkOpen();
        return execution.run(this, context -> session.prepare(sql, context), List.of());
    }

    @Override
    public ResultSet executeQuery(String sql) throws SQLException {
        execute(sql);
        return execution.requireRows();
    }

    @Override
    public long executeLargeUpdate(String sql) throws SQLException {
        execute(sql);
        return execution.requireUpdateCount();
    }

    @Override
    public @Nullable ResultSet getResultSet() throws SQLException {
        checkOpen();
        return execution.rows();
    }

    @Override
    public int getUpdateCount() throws SQLException {
        return (int) Math.min(Integer.MAX_VALUE, getLargeUpdateCount());
    }

    @Override
    public long getLargeUpdateCount() throws SQLException {
        checkOpen();
        return execution.updateCount();
    }

    @Override
    public boolean getMoreResults(int current) throws SQLException {
        checkOpen();
        execution.discard();
        return false;
    }

    @Override
    public @Nullable SQLWarning getWarnings() throws SQLException {
        checkOpen();
        return execution.warnings();
    }

    @Override
    public void clearWarnings() throws SQLException {
        checkOpen();
        execution.clearWarnings();
    }

    @Override
    public synchronized void cancel() throws SQLException {
        checkOpen();
        execution.cancel();
    }

    @Override
    protected void close_() {
        execution.cancel();
        execution.discard();
        super.close_();
    }
}
