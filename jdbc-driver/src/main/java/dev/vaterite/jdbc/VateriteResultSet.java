package dev.vaterite.jdbc;

import dev.vaterite.sql.result.RowReader;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import org.apache.calcite.avatica.AvaticaResultSet;
import org.apache.calcite.avatica.AvaticaResultSetMetaData;
import org.apache.calcite.avatica.AvaticaStatement;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;

/** Rows that stream from the engine. */
final class VateriteResultSet extends AvaticaResultSet {
    private final RowReader rows;
    private boolean discarded;

    private VateriteResultSet(AvaticaStatement statement, Meta.Signature signature, RowReader rows)
            throws SQLException {
        super(
                statement,
                null,
                signature,
                new AvaticaResultSetMetaData(statement, null, signature),
                TimeZone.getDefault(),
                null);
        this.rows = rows;
    }

    static VateriteResultSet of(AvaticaStatement statement, RowReader rows, ZoneId sessionZone) throws SQLException {
        Meta.Signature signature = JdbcTypes.signature("", rows.columns(), List.of());
        VateriteResultSet result = new VateriteResultSet(statement, signature, rows);
        result.execute2(new RowCursor(rows, sessionZone), signature.columns);
        return result;
    }

    /** Closes it without closing a statement that closes on completion. */
    void discard() {
        discarded = true;
        rows.close();
    }

    @Override
    public boolean isClosed() throws SQLException {
        return discarded || super.isClosed();
    }

    @Override
    public boolean isLast() throws SQLException {
        return getRow() > 0 && !SqlErrors.guard(rows::hasNext);
    }

    @Override
    public @Nullable Object getObject(int column) throws SQLException {
        return getObject(column, Map.of());
    }
}
