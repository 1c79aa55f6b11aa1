package dev.vaterite.jdbc;

import dev.vaterite.sql.Session;
import dev.vaterite.sql.catalog.Names;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.AvaticaStatement;
import org.apache.calcite.avatica.Meta;

/** What a program can ask of a statement before it runs. */
abstract class StatementOptions extends AvaticaStatement {
    private int timeoutSeconds;
    private boolean poolable = this instanceof PreparedStatement;

    StatementOptions(AvaticaConnection connection) {
        // Avatica would keep every unclosed statement for as long as the connection lives, under its number.
        super(
                connection,
                new Meta.StatementHandle(connection.id, 0, null),
                ResultSet.TYPE_FORWARD_ONLY,
                ResultSet.CONCUR_READ_ONLY,
                ResultSet.HOLD_CURSORS_OVER_COMMIT);
        connection.statementMap.clear();
    }

    @Override
    public void setQueryTimeout(int seconds) throws SQLException {
        checkOpen();
        Checks.notNegative(seconds, "the timeout");
        timeoutSeconds = seconds;
    }

    @Override
    public int getQueryTimeout() throws SQLException {
        checkOpen();
        return timeoutSeconds;
    }

    @Override
    public void setLargeMaxRows(long rows) throws SQLException {
        Checks.notNegative(rows, "the most rows");
        super.setLargeMaxRows(rows);
    }

    @Override
    public void setMaxFieldSize(int bytes) throws SQLException {
        checkOpen();
        if (bytes != 0) {
            throw SqlErrors.unsupported("cutting values short");
        }
    }

    /** Escapes are part of the grammar, so they are always read. */
    @Override
    public void setEscapeProcessing(boolean enable) throws SQLException {
        checkOpen();
    }

    /** JDBC asks for no effect where there are no positioned updates. */
    @Override
    public void setCursorName(String name) throws SQLException {
        checkOpen();
    }

    /** Only a hint. */
    @Override
    public void setFetchDirection(int direction) throws SQLException {
        checkOpen();
        Checks.require(
                direction >= ResultSet.FETCH_FORWARD && direction <= ResultSet.FETCH_UNKNOWN,
                direction + " is not a direction");
    }

    @Override
    public int getFetchDirection() throws SQLException {
        checkOpen();
        return ResultSet.FETCH_FORWARD;
    }

    @Override
    public void setPoolable(boolean wanted) throws SQLException {
        checkOpen();
        poolable = wanted;
    }

    @Override
    public boolean isPoolable() throws SQLException {
        checkOpen();
        return poolable;
    }

    // No statement generates keys, so asking for them changes nothing.
    @Override
    public boolean execute(String sql, int generatedKeys) throws SQLException {
        return execute(sql);
    }

    @Override
    public boolean execute(String sql, int[] keyColumns) throws SQLException {
        return execute(sql);
    }

    @Override
    public boolean execute(String sql, String[] keyColumns) throws SQLException {
        return execute(sql);
    }

    @Override
    public int executeUpdate(String sql, int generatedKeys) throws SQLException {
        return executeUpdate(sql);
    }

    @Override
    public int executeUpdate(String sql, int[] keyColumns) throws SQLException {
        return executeUpdate(sql);
    }

    @Override
    public int executeUpdate(String sql, String[] keyColumns) throws SQLException {
        return executeUpdate(sql);
    }

    @Override
    public long executeLargeUpdate(String sql, int generatedKeys) throws SQLException {
        return executeLargeUpdate(sql);
    }

    @Override
    public long executeLargeUpdate(String sql, int[] keyColumns) throws SQLException {
        return executeLargeUpdate(sql);
    }

    @Override
    public long executeLargeUpdate(String sql, String[] keyColumns) throws SQLException {
        return executeLargeUpdate(sql);
    }

    @Override
    public String enquoteLiteral(String text) throws SQLException {
        return "'" + Checks.present(text, "the text").replace("'", "''") + "'";
    }

    @Override
    public String enquoteNCharLiteral(String text) throws SQLException {
        return enquoteLiteral(text);
    }

    @Override
    public boolean isSimpleIdentifier(String name) throws SQLException {
        return Checks.present(name, "the name").matches("[A-Za-z][A-Za-z0-9_]*")
                && Session.reservedWords().stream().noneMatch(name::equalsIgnoreCase);
    }

    @Override
    public String enquoteIdentifier(String name, boolean always) throws SQLException {
        Checks.require(!Checks.present(name, "the name").isEmpty(), "the name must not be empty");
        boolean quoted = name.matches("\"[^\"]+\"");
        return quoted || (!always && isSimpleIdentifier(name)) ? name : Names.quoted(name);
    }
}
