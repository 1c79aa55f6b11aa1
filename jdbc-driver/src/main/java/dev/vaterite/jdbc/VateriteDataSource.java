package dev.vaterite.jdbc;

import dev.vaterite.variant.ErrorCode;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.ConnectionBuilder;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.ShardingKeyBuilder;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Opens connections to one URL, which carries any properties. It keeps no pool. */
public final class VateriteDataSource implements DataSource {
    private volatile String url = VateriteDriver.PREFIX;
    private volatile @Nullable PrintWriter logWriter;
    private volatile int loginTimeout;

    /** A source for the working directory, until {@link #setUrl} says otherwise. */
    public VateriteDataSource() {}

    /** A source for {@code jdbc:vaterite:[FOLDER][;name=value]…}. */
    public VateriteDataSource(String url) {
        this.url = url;
    }

    public String getUrl() {
        return url;
    }

    public void setUrl(String url) {
        this.url = url;
    }

    @Override
    public Connection getConnection() throws SQLException {
        Connection connection = new VateriteDriver().connect(url, null);
        if (connection == null) {
            throw SqlErrors.of(ErrorCode.INVALID_ARGUMENT, "the URL must start with " + VateriteDriver.PREFIX);
        }
        return connection;
    }

    /** There are no users, so both arguments are ignored. */
    @Override
    public Connection getConnection(String user, String password) throws SQLException {
        return getConnection();
    }

    @Override
    public @Nullable PrintWriter getLogWriter() {
        return logWriter;
    }

    @Override
    public void setLogWriter(@Nullable PrintWriter writer) {
        logWriter = writer;
    }

    @Override
    public int getLoginTimeout() {
        return loginTimeout;
    }

    @Override
    public void setLoginTimeout(int seconds) {
        loginTimeout = seconds;
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw SqlErrors.unsupported("logging");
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
    public ConnectionBuilder createConnectionBuilder() throws SQLException {
        throw SqlErrors.unsupported("connection builders");
    }

    @Override
    public ShardingKeyBuilder createShardingKeyBuilder() throws SQLException {
        throw SqlErrors.unsupported("sharding");
    }
}
