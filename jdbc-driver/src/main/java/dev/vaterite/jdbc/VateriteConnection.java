package dev.vaterite.jdbc;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.sql.Session;
import dev.vaterite.variant.ErrorCode;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.Executor;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.AvaticaFactory;
import org.apache.calcite.avatica.AvaticaStatement;
import org.apache.calcite.avatica.UnregisteredDriver;

/** One session. */
final class VateriteConnection extends AvaticaConnection {
    private final Session session;

    VateriteConnection(UnregisteredDriver driver, AvaticaFactory factory, String url, Session session) {
        super(driver, factory, url, new Properties());
        this.session = session;
    }

    Session session() {
        return session;
    }

    @Override
    public VateritePreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
            throws SQLException {
        checkOpen();
        return SqlErrors.guard(() -> {
            try (QueryContext context = new QueryContext(session.settings())) {
                return new VateritePreparedStatement(this, sql, session.prepare(sql, context), holdability);
            }
        });
    }

    @Override
    public void abort(Executor executor) throws SQLException {
        close();
    }

    @Override
    public synchronized void close() throws SQLException {
        if (!isClosed()) {
            try (session) {
                for (AvaticaStatement statement : List.copyOf(statementMap.values())) {
                    statement.close();
                }
            } finally {
                super.close();
            }
        }
    }

    @Override
    protected void checkOpen() throws SQLException {
        if (isClosed()) {
            throw SqlErrors.of(ErrorCode.CLOSED, "the connection is closed");
        }
    }
}
