package dev.vaterite.jdbc;

import java.sql.Blob;
import java.sql.CallableStatement;
import java.sql.Clob;
import java.sql.Connection;
import java.sql.NClob;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Savepoint;
import java.sql.ShardingKey;
import java.sql.Struct;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.Executor;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.AvaticaFactory;
import org.apache.calcite.avatica.UnregisteredDriver;

/** The parts of {@link Connection} for which a folder of files has no use: each is refused, or harmlessly accepted. */
abstract class LimitedConnection extends AvaticaConnection {
    LimitedConnection(UnregisteredDriver driver, AvaticaFactory factory, String url) {
        super(driver, factory, url, new Properties());
    }

    @Override
    public void setCatalog(String catalog) throws SQLException {
        checkOpen();
    }

    /** Tools ask for a level whatever the metadata says, so any is accepted. The level stays TRANSACTION_NONE. */
    @Override
    public void setTransactionIsolation(int level) throws SQLException {
        checkOpen();
        Checks.require(
                Set.of(
                                TRANSACTION_NONE,
                                TRANSACTION_READ_UNCOMMITTED,
                                TRANSACTION_READ_COMMITTED,
                                TRANSACTION_REPEATABLE_READ,
                                TRANSACTION_SERIALIZABLE)
                        .contains(level),
                level + " is not an isolation level");
    }

    /** Results always outlast a commit. */
    @Override
    public void setHoldability(int holdability) throws SQLException {
        checkOpen();
        Checks.require(
                holdability == ResultSet.HOLD_CURSORS_OVER_COMMIT || holdability == ResultSet.CLOSE_CURSORS_AT_COMMIT,
                holdability + " is not a holdability");
    }

    @Override
    public boolean isValid(int seconds) throws SQLException {
        Checks.notNegative(seconds, "the timeout");
        return !isClosed();
    }

    @Override
    public void setNetworkTimeout(Executor executor, int milliseconds) throws SQLException {
        Checks.notNegative(milliseconds, "the timeout");
        super.setNetworkTimeout(executor, milliseconds);
    }

    @Override
    public Map<String, Class<?>> getTypeMap() throws SQLException {
        checkOpen();
        return new HashMap<>();
    }

    @Override
    public void setTypeMap(Map<String, Class<?>> types) throws SQLException {
        checkOpen();
        if (!Checks.present(types, "the type map").isEmpty()) {
            throw SqlErrors.unsupported("user-defined types");
        }
    }

    // No statement generates keys, so asking for them changes nothing.
    @Override
    public PreparedStatement prepareStatement(String sql, int generatedKeys) throws SQLException {
        return prepareStatement(sql);
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int[] keyColumns) throws SQLException {
        return prepareStatement(sql);
    }

    @Override
    public PreparedStatement prepareStatement(String sql, String[] keyColumns) throws SQLException {
        return prepareStatement(sql);
    }

    @Override
    public CallableStatement prepareCall(String sql) throws SQLException {
        throw SqlErrors.unsupported("stored procedures");
    }

    @Override
    public CallableStatement prepareCall(String sql, int type, int concurrency) throws SQLException {
        return prepareCall(sql);
    }

    @Override
    public CallableStatement prepareCall(String sql, int type, int concurrency, int holdability) throws SQLException {
        return prepareCall(sql);
    }

    @Override
    public Savepoint setSavepoint() throws SQLException {
        throw SqlErrors.unsupported("savepoints");
    }

    @Override
    public Savepoint setSavepoint(String name) throws SQLException {
        throw SqlErrors.unsupported("savepoints");
    }

    @Override
    public void rollback(Savepoint savepoint) throws SQLException {
        throw SqlErrors.unsupported("savepoints");
    }

    @Override
    public void releaseSavepoint(Savepoint savepoint) throws SQLException {
        throw SqlErrors.unsupported("savepoints");
    }

    @Override
    public Clob createClob() throws SQLException {
        throw SqlErrors.unsupported("CLOB");
    }

    @Override
    public Blob createBlob() throws SQLException {
        throw SqlErrors.unsupported("BLOB");
    }

    @Override
    public NClob createNClob() throws SQLException {
        throw SqlErrors.unsupported("NCLOB");
    }

    @Override
    public SQLXML createSQLXML() throws SQLException {
        throw SqlErrors.unsupported("SQLXML");
    }

    @Override
    public Struct createStruct(String typeName, Object[] attributes) throws SQLException {
        throw SqlErrors.unsupported("user-defined types");
    }

    @Override
    public void setShardingKey(ShardingKey key) throws SQLException {
        throw SqlErrors.unsupported("sharding");
    }

    @Override
    public void setShardingKey(ShardingKey key, ShardingKey superKey) throws SQLException {
        throw SqlErrors.unsupported("sharding");
    }

    @Override
    public boolean setShardingKeyIfValid(ShardingKey key, int seconds) throws SQLException {
        throw SqlErrors.unsupported("sharding");
    }

    @Override
    public boolean setShardingKeyIfValid(ShardingKey key, ShardingKey superKey, int seconds) throws SQLException {
        throw SqlErrors.unsupported("sharding");
    }
}
