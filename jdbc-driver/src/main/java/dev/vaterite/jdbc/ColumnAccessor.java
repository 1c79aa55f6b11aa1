package dev.vaterite.jdbc;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.sql.result.JavaObjects;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.Ref;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Struct;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Calendar;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.calcite.avatica.util.Cursor;
import org.joou.UByte;
import org.joou.UInteger;
import org.joou.ULong;
import org.joou.UShort;
import org.jspecify.annotations.Nullable;

/** JDBC's getters for one column. Each is SQL's cast to the getter's type, so a value that does not fit is an error. */
final class ColumnAccessor implements Cursor.Accessor {
    private final RowCursor cursor;
    private final int column;

    /** Columns are numbered from 1. */
    ColumnAccessor(RowCursor cursor, int column) {
        this.cursor = cursor;
        this.column = column;
    }

    @Override
    public boolean wasNull() {
        return cursor.wasNull();
    }

    @Override
    public @Nullable String getString() throws SQLException {
        try {
            return cursor.read(column).text();
        } catch (RuntimeException | OutOfMemoryError e) {
            throw SqlErrors.of(e);
        }
    }

    @Override
    public boolean getBoolean() throws SQLException {
        return Objects.requireNonNullElse(getObject(Boolean.class), false);
    }

    @Override
    public byte getByte() throws SQLException {
        return (byte) whole(DataType.TINYINT);
    }

    @Override
    public short getShort() throws SQLException {
        return (short) whole(DataType.SMALLINT);
    }

    @Override
    public int getInt() throws SQLException {
        return (int) whole(DataType.INTEGER);
    }

    @Override
    public long getLong() throws SQLException {
        return whole(DataType.BIGINT);
    }

    @Override
    public float getFloat() throws SQLException {
        return (float) floating(DataType.REAL);
    }

    @Override
    public double getDouble() throws SQLException {
        return floating(DataType.DOUBLE);
    }

    @Override
    public @Nullable BigDecimal getBigDecimal() throws SQLException {
        return getObject(BigDecimal.class);
    }

    @Override
    public @Nullable BigDecimal getBigDecimal(int scale) throws SQLException {
        BigDecimal value = getBigDecimal();
        return value == null ? null : SqlErrors.guard(() -> value.setScale(scale, RoundingMode.HALF_UP));
    }

    @Override
    public byte @Nullable [] getBytes() throws SQLException {
        return getObject(byte[].class);
    }

    @Override
    public @Nullable Date getDate(@Nullable Calendar calendar) throws SQLException {
        LocalDate date = getObject(LocalDate.class);
        return date == null ? null : LegacyTimes.date(date, calendar);
    }

    @Override
    public @Nullable Time getTime(@Nullable Calendar calendar) throws SQLException {
        LocalTime time = getObject(LocalTime.class);
        return time == null ? null : LegacyTimes.time(time, calendar);
    }

    @Override
    public @Nullable Timestamp getTimestamp(@Nullable Calendar calendar) throws SQLException {
        if (type().is(Kind.TIME)) {
            LocalTime time = getObject(LocalTime.class);
            return time == null ? null : LegacyTimes.timestamp(time.atDate(LocalDate.EPOCH), calendar);
        }
        if (type().is(Kind.TIMESTAMP_TZ)) {
            Instant instant = getObject(Instant.class);
            return instant == null ? null : Timestamp.from(instant);
        }
        LocalDateTime time = getObject(LocalDateTime.class);
        return time == null ? null : LegacyTimes.timestamp(time, calendar);
    }

    @Override
    public @Nullable Object getObject() throws SQLException {
        return getObject(JdbcTypes.of(type()).javaClass());
    }

    @Override
    public @Nullable Object getObject(Map<String, Class<?>> typeMap) throws SQLException {
        return getObject();
    }

    @Override
    public <T> @Nullable T getObject(Class<T> type) throws SQLException {
        if (Checks.present(type, "the class") == Object.class) {
            return type.cast(getObject());
        } else if (type == Array.class) {
            return type.cast(getArray());
        } else if (type == Date.class) {
            return type.cast(getDate(null));
        } else if (type == Time.class) {
            return type.cast(getTime(null));
        } else if (type == Timestamp.class) {
            return type.cast(getTimestamp(null));
        }
        try {
            return JavaObjects.read(cursor.read(column), type, cursor.sessionZone());
        } catch (RuntimeException | OutOfMemoryError e) {
            throw SqlErrors.of(e);
        }
    }

    @Override
    public @Nullable String getNString() throws SQLException {
        return getString();
    }

    @Override
    public @Nullable Reader getCharacterStream() throws SQLException {
        String text = getString();
        return text == null ? null : new StringReader(text);
    }

    @Override
    public @Nullable Reader getNCharacterStream() throws SQLException {
        return getCharacterStream();
    }

    @Override
    public @Nullable InputStream getBinaryStream() throws SQLException {
        byte[] bytes = getBytes();
        return bytes == null ? null : new ByteArrayInputStream(bytes);
    }

    @Override
    public @Nullable InputStream getAsciiStream() throws SQLException {
        String text = getString();
        return text == null ? null : new ByteArrayInputStream(text.getBytes(StandardCharsets.US_ASCII));
    }

    @Override
    public InputStream getUnicodeStream() throws SQLException {
        throw SqlErrors.unsupported("getUnicodeStream");
    }

    @Override
    public UByte getUByte() throws SQLException {
        throw SqlErrors.unsupported("getUByte");
    }

    @Override
    public UShort getUShort() throws SQLException {
        throw SqlErrors.unsupported("getUShort");
    }

    @Override
    public UInteger getUInt() throws SQLException {
        throw SqlErrors.unsupported("getUInt");
    }

    @Override
    public ULong getULong() throws SQLException {
        throw SqlErrors.unsupported("getULong");
    }

    @Override
    public Ref getRef() throws SQLException {
        throw SqlErrors.unsupported("getRef");
    }

    @Override
    public Blob getBlob() throws SQLException {
        throw SqlErrors.unsupported("getBlob");
    }

    @Override
    public Clob getClob() throws SQLException {
        throw SqlErrors.unsupported("getClob");
    }

    @Override
    public NClob getNClob() throws SQLException {
        throw SqlErrors.unsupported("getNClob");
    }

    @Override
    public @Nullable Array getArray() throws SQLException {
        DataType arrayType = type().is(Kind.ARRAY) ? type() : DataType.array(DataType.VARIANT);
        try {
            return cursor.read(column).as(arrayType) instanceof List<?> elements
                    ? new VateriteArray(cursor.connection(), arrayType.element(), elements)
                    : null;
        } catch (RuntimeException | OutOfMemoryError e) {
            throw SqlErrors.of(e);
        }
    }

    @Override
    public Struct getStruct() throws SQLException {
        throw SqlErrors.unsupported("getStruct");
    }

    @Override
    public URL getURL() throws SQLException {
        throw SqlErrors.unsupported("getURL");
    }

    @Override
    public SQLXML getSQLXML() throws SQLException {
        throw SqlErrors.unsupported("getSQLXML");
    }

    private DataType type() throws SQLException {
        return cursor.read(column).field().type();
    }

    private long whole(DataType type) throws SQLException {
        try {
            return cursor.read(column).asLong(type);
        } catch (RuntimeException | OutOfMemoryError e) {
            throw SqlErrors.of(e);
        }
    }

    private double floating(DataType type) throws SQLException {
        try {
            return cursor.read(column).asDouble(type);
        } catch (RuntimeException | OutOfMemoryError e) {
            throw SqlErrors.of(e);
        }
    }
}
