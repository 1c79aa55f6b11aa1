package dev.vaterite.jdbc;

import dev.vaterite.variant.ErrorCode;
import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.JDBCType;
import java.sql.NClob;
import java.sql.PreparedStatement;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.Calendar;
import org.jspecify.annotations.Nullable;

/** JDBC's many setters, each in terms of {@code setObject}. */
abstract sealed class SetterOverloads extends VateriteStatement implements PreparedStatement
        permits VateritePreparedStatement {
    SetterOverloads(VateriteConnection owner) {
        super(owner);
    }

    /** The calendar is that of a date, time or timestamp from {@code java.sql}. */
    abstract void set(int index, @Nullable Object value, @Nullable Calendar calendar) throws SQLException;

    @Override
    public void setObject(int index, @Nullable Object value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setObject(int index, @Nullable Object value, int type, int scaleOrLength) throws SQLException {
        setObject(
                index,
                JdbcTypes.isDecimal(type)
                                && decimal(value) instanceof BigDecimal number
                                && scaleOrLength >= 0
                                && scaleOrLength < number.scale()
                        ? number.setScale(scaleOrLength, RoundingMode.HALF_UP)
                        : value,
                type);
    }

    @Override
    public void setObject(int index, @Nullable Object value, SQLType type) throws SQLException {
        setObject(index, value, code(type));
    }

    @Override
    public void setObject(int index, @Nullable Object value, SQLType type, int scaleOrLength) throws SQLException {
        setObject(index, value, code(type), scaleOrLength);
    }

    @Override
    public void setNull(int index, int type) throws SQLException {
        setObject(index, null);
    }

    @Override
    public void setNull(int index, int type, String typeName) throws SQLException {
        setObject(index, null);
    }

    @Override
    public void setBoolean(int index, boolean value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setByte(int index, byte value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setShort(int index, short value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setInt(int index, int value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setLong(int index, long value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setFloat(int index, float value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setDouble(int index, double value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setBigDecimal(int index, @Nullable BigDecimal value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setString(int index, @Nullable String value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setNString(int index, @Nullable String value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setBytes(int index, byte @Nullable [] value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setArray(int index, @Nullable Array value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setURL(int index, @Nullable URL value) throws SQLException {
        setObject(index, value == null ? null : value.toString());
    }

    @Override
    public void setDate(int index, @Nullable Date value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setTime(int index, @Nullable Time value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setTimestamp(int index, @Nullable Timestamp value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setDate(int index, @Nullable Date value, @Nullable Calendar calendar) throws SQLException {
        set(index, value, calendar);
    }

    @Override
    public void setTime(int index, @Nullable Time value, @Nullable Calendar calendar) throws SQLException {
        set(index, value, calendar);
    }

    @Override
    public void setTimestamp(int index, @Nullable Timestamp value, @Nullable Calendar calendar) throws SQLException {
        set(index, value, calendar);
    }

    @Override
    public void setBinaryStream(int index, @Nullable InputStream value) throws SQLException {
        setBinaryStream(index, value, Long.MAX_VALUE);
    }

    @Override
    public void setBinaryStream(int index, @Nullable InputStream value, int length) throws SQLException {
        setBinaryStream(index, value, (long) length);
    }

    @Override
    public void setBinaryStream(int index, @Nullable InputStream value, long length) throws SQLException {
        setObject(index, StreamedValues.bytes(value, length));
    }

    @Override
    public void setAsciiStream(int index, @Nullable InputStream value) throws SQLException {
        setAsciiStream(index, value, Long.MAX_VALUE);
    }

    @Override
    public void setAsciiStream(int index, @Nullable InputStream value, int length) throws SQLException {
        setAsciiStream(index, value, (long) length);
    }

    @Override
    public void setAsciiStream(int index, @Nullable InputStream value, long length) throws SQLException {
        byte[] bytes = StreamedValues.bytes(value, length);
        setObject(index, bytes == null ? null : new String(bytes, StandardCharsets.US_ASCII));
    }

    @Override
    public void setCharacterStream(int index, @Nullable Reader value) throws SQLException {
        setCharacterStream(index, value, Long.MAX_VALUE);
    }

    @Override
    public void setCharacterStream(int index, @Nullable Reader value, int length) throws SQLException {
        setCharacterStream(index, value, (long) length);
    }

    @Override
    public void setCharacterStream(int index, @Nullable Reader value, long length) throws SQLException {
        setObject(index, StreamedValues.text(value, length));
    }

    @Override
    public void setNCharacterStream(int index, @Nullable Reader value) throws SQLException {
        setCharacterStream(index, value);
    }

    @Override
    public void setNCharacterStream(int index, @Nullable Reader value, long length) throws SQLException {
        setCharacterStream(index, value, length);
    }

    @Override
    public void setBlob(int index, @Nullable Blob value) throws SQLException {
        setBinaryStream(index, value == null ? null : value.getBinaryStream());
    }

    @Override
    public void setBlob(int index, @Nullable InputStream value) throws SQLException {
        setBinaryStream(index, value);
    }

    @Override
    public void setBlob(int index, @Nullable InputStream value, long length) throws SQLException {
        setBinaryStream(index, value, length);
    }

    @Override
    public void setClob(int index, @Nullable Clob value) throws SQLException {
        setCharacterStream(index, value == null ? null : value.getCharacterStream());
    }

    @Override
    public void setClob(int index, @Nullable Reader value) throws SQLException {
        setCharacterStream(index, value);
    }

    @Override
    public void setClob(int index, @Nullable Reader value, long length) throws SQLException {
        setCharacterStream(index, value, length);
    }

    @Override
    public void setNClob(int index, @Nullable NClob value) throws SQLException {
        setClob(index, value);
    }

    @Override
    public void setNClob(int index, @Nullable Reader value) throws SQLException {
        setCharacterStream(index, value);
    }

    @Override
    public void setNClob(int index, @Nullable Reader value, long length) throws SQLException {
        setCharacterStream(index, value, length);
    }

    @Deprecated
    @Override
    public void setUnicodeStream(int index, InputStream value, int length) throws SQLException {
        throw SqlErrors.unsupported("setUnicodeStream");
    }

    @Override
    public void setRef(int index, Ref value) throws SQLException {
        throw SqlErrors.unsupported("REF");
    }

    @Override
    public void setRowId(int index, RowId value) throws SQLException {
        throw SqlErrors.unsupported("ROWID");
    }

    @Override
    public void setSQLXML(int index, SQLXML value) throws SQLException {
        throw SqlErrors.unsupported("SQLXML");
    }

    /** Text as the number that it spells, with all its digits, which a cast to one DECIMAL type could not keep. */
    static @Nullable Object decimal(@Nullable Object value) throws SQLException {
        try {
            return value instanceof String text ? new BigDecimal(text.strip()) : value;
        } catch (NumberFormatException e) {
            throw SqlErrors.of(ErrorCode.INVALID_CAST, "cannot cast '" + value + "' to DECIMAL");
        }
    }

    private static int code(SQLType type) throws SQLException {
        return Checks.present(type, "the type") instanceof JDBCType standard
                ? standard.getVendorTypeNumber()
                : Types.OTHER;
    }
}
