package dev.vaterite.jdbc;

import java.sql.ResultSetMetaData;
import java.sql.RowId;
import java.sql.SQLException;
import org.apache.calcite.avatica.AvaticaStatement;

/** Refuses every move but to the next row. */
abstract class ForwardOnlyResultSet extends LabelledUpdates {
    ForwardOnlyResultSet(AvaticaStatement statement, ResultSetMetaData columns) throws SQLException {
        super(statement, columns);
    }

    private static SQLException forwardOnly() {
        return SqlErrors.unsupported("scrolling; read a result set with next()");
    }

    @Override
    public void beforeFirst() throws SQLException {
        throw forwardOnly();
    }

    @Override
    public void afterLast() throws SQLException {
        throw forwardOnly();
    }

    @Override
    public boolean first() throws SQLException {
        throw forwardOnly();
    }

    @Override
    public boolean last() throws SQLException {
        throw forwardOnly();
    }

    @Override
    public boolean absolute(int row) throws SQLException {
        throw forwardOnly();
    }

    @Override
    public boolean relative(int rows) throws SQLException {
        throw forwardOnly();
    }

    @Override
    public boolean previous() throws SQLException {
        throw forwardOnly();
    }

    @Override
    public void setFetchDirection(int direction) throws SQLException {
        checkOpen();
        if (direction != FETCH_FORWARD) {
            throw forwardOnly();
        }
    }

    @Override
    public String getCursorName() throws SQLException {
        throw SqlErrors.unsupported("named cursors");
    }

    @Override
    public RowId getRowId(int column) throws SQLException {
        throw SqlErrors.unsupported("ROWID");
    }
}
