package dev.vaterite.jdbc;

import dev.vaterite.sql.result.ColumnReader;
import dev.vaterite.sql.result.RowReader;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.List;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.util.ArrayImpl;
import org.apache.calcite.avatica.util.Cursor;
import org.jspecify.annotations.Nullable;

/** The engine's rows as an Avatica cursor, whose accessors read straight from batches. */
final class RowCursor implements Cursor {
    private final RowReader rows;
    private final VateriteConnection connection;
    private final ZoneId sessionZone;
    private @Nullable ColumnReader lastRead;

    RowCursor(RowReader rows, VateriteConnection connection, ZoneId sessionZone) {
        this.rows = rows;
        this.connection = connection;
        this.sessionZone = sessionZone;
    }

    /** Any other position has an accessor too, since Avatica's own error for it would lack an SQLSTATE. */
    @Override
    public List<Accessor> createAccessors(List<ColumnMetaData> unused, Calendar calendar, ArrayImpl.Factory arrays) {
        Accessor[] accessors = new Accessor[rows.columns().size()];
        Arrays.setAll(accessors, position -> new ColumnAccessor(this, position + 1));
        return new AbstractList<>() {
            @Override
            public Accessor get(int position) {
                return position >= 0 && position < accessors.length
                        ? accessors[position]
                        : new ColumnAccessor(RowCursor.this, position + 1);
            }

            @Override
            public int size() {
                return accessors.length;
            }
        };
    }

    @Override
    public boolean next() throws SQLException {
        try {
            return rows.next();
        } catch (RuntimeException | OutOfMemoryError e) {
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

    /** A column, which becomes the one that {@link #wasNull} speaks of. */
    ColumnReader read(int column) throws SQLException {
        ColumnReader reader = rows.column(Checks.position(column, rows.columns().size(), "column"));
        lastRead = reader;
        return reader;
    }

    VateriteConnection connection() {
        return connection;
    }

    ZoneId sessionZone() {
        return sessionZone;
    }
}
