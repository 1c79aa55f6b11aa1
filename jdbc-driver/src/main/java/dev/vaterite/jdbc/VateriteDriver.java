package dev.vaterite.jdbc;

import java.sql.Connection;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.Properties;
import java.util.logging.Logger;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.AvaticaFactory;
import org.apache.calcite.avatica.DriverVersion;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.UnregisteredDriver;
import org.jspecify.annotations.Nullable;

/** Opens {@code jdbc:vaterite:[FOLDER][;name=value]…}. */
public final class VateriteDriver extends UnregisteredDriver {
    static final String PREFIX = "jdbc:vaterite:";
    private static final int MAJOR = 0;
    private static final int MINOR = 1;

    static {
        new VateriteDriver().register();
    }

    /** Service loading calls this; programs go through {@code DriverManager}. */
    public VateriteDriver() {}

    @Override
    public @Nullable Connection connect(String url, @Nullable Properties info) throws SQLException {
        return acceptsURL(url)
                ? factory.newConnection(this, factory, url, info == null ? new Properties() : info)
                : null;
    }

    @Override
    public boolean acceptsURL(String url) throws SQLException {
        return super.acceptsURL(Checks.present(url, "the URL"));
    }

    @Override
    public Logger getParentLogger() {
        return Logger.getLogger(VateriteDriver.class.getPackageName());
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(String url, @Nullable Properties info) {
        return ConnectionUrl.describeProperties(info == null ? new Properties() : info);
    }

    @Override
    public Meta createMeta(AvaticaConnection connection) {
        return new LocalMeta(connection);
    }

    @Override
    protected AvaticaFactory createFactory() {
        return new JdbcFactory();
    }

    @Override
    protected DriverVersion createDriverVersion() {
        String version = MAJOR + "." + MINOR;
        return new DriverVersion(
                "Vaterite JDBC Driver", version, "Vaterite", version, false, MAJOR, MINOR, MAJOR, MINOR);
    }

    @Override
    protected String getConnectStringPrefix() {
        return PREFIX;
    }
}
