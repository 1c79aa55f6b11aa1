package dev.vaterite.jdbc;

import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.List;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.MetaImpl;
import org.apache.calcite.avatica.QueryState;
import org.apache.calcite.avatica.remote.TypedValue;

/**
 * Keeps a connection's auto-commit flag. The rest of Avatica's interface is a wire protocol, whose
 * frames box every value and stop at milliseconds, so statements call the engine directly and never come here.
 */
final class LocalMeta extends MetaImpl {
    LocalMeta(AvaticaConnection connection) {
        super(connection);
    }

    static VateriteException notServed() {
        return new VateriteException(
                ErrorCode.UNSUPPORTED, "an embedded connection does not serve Avatica's wire protocol");
    }

    @Override
    public void closeStatement(StatementHandle handle) {}

    // Each statement takes effect by itself, so there is never anything to commit or undo.
    @Override
    public void commit(ConnectionHandle handle) {}

    @Override
    public void rollback(ConnectionHandle handle) {}

    @Override
    public StatementHandle prepare(ConnectionHandle handle, String sql, long maxRows) {
        throw notServed();
    }

    @Deprecated
    @Override
    public ExecuteResult prepareAndExecute(StatementHandle handle, String sql, long maxRows, PrepareCallback callback) {
        throw notServed();
    }

    @Override
    public ExecuteResult prepareAndExecute(
            StatementHandle handle, String sql, long maxRows, int frameRows, PrepareCallback callback) {
        throw notServed();
    }

    @Override
    public ExecuteBatchResult prepareAndExecuteBatch(StatementHandle handle, List<String> statements) {
        throw notServed();
    }

    @Override
    public ExecuteBatchResult executeBatch(StatementHandle handle, List<List<TypedValue>> parameters) {
        throw notServed();
    }

    @Override
    public Frame fetch(StatementHandle handle, long offset, int frameRows) {
        throw notServed();
    }

    @Deprecated
    @Override
    public ExecuteResult execute(StatementHandle handle, List<TypedValue> parameters, long maxRows) {
        throw notServed();
    }

    @Override
    public ExecuteResult execute(StatementHandle handle, List<TypedValue> parameters, int frameRows) {
        throw notServed();
    }

    @Override
    public boolean syncResults(StatementHandle handle, QueryState state, long offset) {
        throw notServed();
    }
}
