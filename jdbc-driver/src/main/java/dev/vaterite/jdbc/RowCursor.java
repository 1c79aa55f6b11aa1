package dev.vaterite.jdbc;

import dev.vaterite.sql.result.ColumnReader;
import dev.vaterite.sql.result.RowReader;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.Calendar;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.util.ArrayImpl;
import org.apache.calcite.avatica.util.Cursor;
import org.jspecify.annotations.Nullable;

/** The engine's rows as an Avatica cursor. */
final class RowCursor implements Cursor {
    private final RowReader rows;
    private final ZoneId sessionZone;
    private @Nullable ColumnReader lastRead;

    RowCursor(RowReader rows, ZoneId sessionZone) {
        this.rows = rows;
        this.sessionZone = sessionZone;
    }

    @Override
    public List<Accessor> createAccessors(List<ColumnMetaData> columns, Calendar calendar, ArrayImpl.Factory arrays) {
        return IntStream.range(0, columns.size())
                .<Accessor>mapToObj(index -> new ColumnAccessor(this, rows.column(index), sessionZone))
                .toList();
    }

    @Override
    public boolean next() throws SQLException {
        try {
            return rows.next();
        } catch (RuntimeException e) {
            throw SqlErrors.of(e);
        }
    }

    @Override
    public boolean wasNull() {
        return lastRead != null && lastRead.wasNull();
    }

    @Override
    public void close() {
        rows.close();
    }

    /** Notes the column that {@link #wasNull} speaks of. */
    ColumnReader reading(ColumnReader column) {
        lastRead = column;
        return column;
    }
}
