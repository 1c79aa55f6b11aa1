package dev.vaterite.jdbc;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.sql.Outcome;
import dev.vaterite.sql.Session;
import dev.vaterite.sql.parser.SqlText;
import dev.vaterite.sql.result.ParameterValues;
import dev.vaterite.variant.ErrorCode;
import java.lang.ref.Reference;
import java.sql.Array;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLClientInfoException;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Function;
import org.apache.calcite.avatica.AvaticaFactory;
import org.apache.calcite.avatica.AvaticaStatement;
import org.apache.calcite.avatica.InternalProperty;
import org.apache.calcite.avatica.UnregisteredDriver;
import org.apache.calcite.avatica.util.Casing;
import org.jspecify.annotations.Nullable;

/** One session. It has no transactions: each statement takes effect by itself. */
public final class VateriteConnection extends LimitedConnection {
    private final OpenSession open;
    private final boolean alwaysReadOnly;
    private final Properties clientInfo = new Properties();
    private volatile @Nullable SQLWarning warning;

    VateriteConnection(UnregisteredDriver driver, AvaticaFactory factory, String url, Session session) {
        super(driver, factory, url);
        alwaysReadOnly = session.readOnly();
        properties.put(InternalProperty.CASE_SENSITIVE, false);
        properties.put(InternalProperty.UNQUOTED_CASING, Casing.UNCHANGED);

        open = new OpenSession(session);
        open.closeAfter(this);
    }

    Session session() {
        return open.session();
    }

    Run newRun() {
        return open.newRun();
    }

    /** Does work other than running a statement, which closing the connection stops. */
    <T> T work(Function<QueryContext, T> work) throws SQLException {
        checkOpen();
        try {
            return SqlErrors.guard(() -> newRun().only(work));
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    /** Rows that the driver itself makes, under a statement that closes with them. */
    ResultSet listing(Function<QueryContext, Outcome> rows) throws SQLException {
        checkOpen();
        VateriteStatement statement = new VateriteStatement(this);
        statement.closeOnCompletion();
        statement.run(rows);
        return statement.rows();
    }

    @Override
    public AvaticaStatement createStatement(int type, int concurrency, int holdability) throws SQLException {
        warnUnlessPlain(type, concurrency);
        return new VateriteStatement(this);
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
            throws SQLException {
        warnUnlessPlain(type, concurrency);
        Checks.present(sql, "the SQL");
        return new VateritePreparedStatement(this, work(context -> session().prepare(sql, context)));
    }

    /** The engine reads JDBC's escapes itself. */
    @Override
    public String nativeSQL(String sql) throws SQLException {
        checkOpen();
        return sql;
    }

    @Override
    public Array createArrayOf(String typeName, Object[] elements) throws SQLException {
        Checks.present(typeName, "the type name");
        Checks.present(elements, "the array");
        return work(context -> {
            DataType type = SqlText.type(typeName);
            List<@Nullable Object> values = new ArrayList<>();
            for (Object element : elements) {
                values.add(ParameterValues.cast(Parameters.literal(element, type, null), type, context)
                        .value());
            }
            return new VateriteArray(this, type, values);
        });
    }

    /** A pool calls this with false on each new connection, which must neither fail nor undo {@code read_only}. */
    @Override
    public void setReadOnly(boolean readOnly) throws SQLException {
        checkOpen();
        session().setReadOnly(readOnly || alwaysReadOnly);
    }

    @Override
    public boolean isReadOnly() throws SQLException {
        checkOpen();
        return session().readOnly();
    }

    @Override
    public void setSchema(String schema) throws SQLException {
        Checks.present(schema, "the schema");
        work(context -> {
            session().setSchema(schema);
            return schema;
        });
    }

    @Override
    public String getSchema() throws SQLException {
        checkOpen();
        return session().schema();
    }

    @Override
    public void setClientInfo(String name, @Nullable String value) throws SQLClientInfoException {
        checkClientInfo(name);
        if (value == null) {
            clientInfo.remove(name);
        } else {
            clientInfo.setProperty(name, value);
        }
    }

    @Override
    public void setClientInfo(Properties replacement) throws SQLClientInfoException {
        checkClientInfo(replacement);
        clientInfo.clear();
        clientInfo.putAll(replacement);
    }

    @Override
    public @Nullable String getClientInfo(String name) throws SQLException {
        return getClientInfo().getProperty(Checks.present(name, "the name"));
    }

    @Override
    public Properties getClientInfo() throws SQLException {
        checkOpen();
        return (Properties) clientInfo.clone();
    }

    @Override
    public @Nullable SQLWarning getWarnings() throws SQLException {
        checkOpen();
        return warning;
    }

    @Override
    public void clearWarnings() throws SQLException {
        checkOpen();
        warning = null;
    }

    @Override
    public boolean isClosed() {
        return open.isStopped();
    }

    @Override
    public void abort(Executor executor) throws SQLException {
        Checks.present(executor, "the executor");
        open.stop();
        try {
            executor.execute(open::close);
        } catch (RejectedExecutionException e) {
            close();
        }
    }

    @Override
    public void close() throws SQLException {
        try {
            open.close();
        } catch (RuntimeException e) {
            throw SqlErrors.of(e);
        }
    }

    @Override
    public <T> T unwrap(Class<T> type) throws SQLException {
        return Checks.unwrap(type, this, session());
    }

    @Override
    public boolean isWrapperFor(Class<?> type) {
        return Checks.wraps(type, this, session());
    }

    @Override
    protected void checkOpen() throws SQLException {
        if (isClosed()) {
            throw SqlErrors.of(ErrorCode.CLOSED, "the connection is closed");
        }
    }

    private void warnUnlessPlain(int type, int concurrency) throws SQLException {
        checkOpen();
        if (type != ResultSet.TYPE_FORWARD_ONLY || concurrency != ResultSet.CONCUR_READ_ONLY) {
            warning = SqlErrors.warning("result sets are always forward-only and read-only");
        }
    }

    private void checkClientInfo(Object argument) throws SQLClientInfoException {
        try {
            checkOpen();
            Checks.present(argument, "client information");
        } catch (SQLException e) {
            throw new SQLClientInfoException(e.getMessage(), e.getSQLState(), Map.of(), e);
        }
    }
}
