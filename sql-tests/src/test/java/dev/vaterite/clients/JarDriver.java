package dev.vaterite.clients;

import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;
import java.util.logging.Logger;

/**
 * Leads clients that ask {@link DriverManager} to the {@link BuiltJar}. Its URLs have a prefix of their own, since the
 * unpackaged driver is registered too.
 */
public final class JarDriver implements Driver {
    static final String PREFIX = "jdbc:built:";

    static {
        try {
            DriverManager.registerDriver(new JarDriver());
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public Connection connect(String url, Properties info) throws SQLException {
        return acceptsURL(url) ? BuiltJar.driver().connect(url.replace(PREFIX, "jdbc:vaterite:"), info) : null;
    }

    @Override
    public boolean acceptsURL(String url) {
        return url.startsWith(PREFIX);
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(String url, Properties info) throws SQLException {
        return BuiltJar.driver().getPropertyInfo(url, info);
    }

    @Override
    public int getMajorVersion() {
        return BuiltJar.driver().getMajorVersion();
    }

    @Override
    public int getMinorVersion() {
        return BuiltJar.driver().getMinorVersion();
    }

    @Override
    public boolean jdbcCompliant() {
        return BuiltJar.driver().jdbcCompliant();
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        return BuiltJar.driver().getParentLogger();
    }
}
