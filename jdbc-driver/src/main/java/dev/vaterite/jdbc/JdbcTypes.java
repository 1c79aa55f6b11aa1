package dev.vaterite.jdbc;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * How each SQL type looks to a JDBC client. Spark's JDBC source fails on OTHER, ARRAY and TIMESTAMP_WITH_TIMEZONE, so
 * those are never reported: the type's name tells them apart.
 */
final class JdbcTypes {
    /** Strings have no declared length, and some clients need a positive one. */
    private static final int UNBOUNDED = Integer.MAX_VALUE;

    /** Shells pad each value to its column's display size. */
    private static final int USUAL_WIDTH = 80;

    private JdbcTypes() {}

    /**
     * @param code a constant of {@link Types}
     * @param javaClass what {@code getObject} gives
     */
    record JdbcType(int code, Class<?> javaClass, int precision, int displaySize) {}

    static JdbcType of(DataType type) {
        int digits = type.precision();
        return switch (type.kind()) {
            case BOOLEAN -> new JdbcType(Types.BOOLEAN, Boolean.class, 1, 5);
            case TINYINT -> new JdbcType(Types.TINYINT, Integer.class, digits, digits + 1);
            case SMALLINT -> new JdbcType(Types.SMALLINT, Integer.class, digits, digits + 1);
            case INTEGER -> new JdbcType(Types.INTEGER, Integer.class, digits, digits + 1);
            case BIGINT -> new JdbcType(Types.BIGINT, Long.class, digits, digits + 1);
            case DECIMAL -> new JdbcType(Types.DECIMAL, BigDecimal.class, digits, digits + 3);
            case REAL -> new JdbcType(Types.REAL, Float.class, 9, 15);
            case DOUBLE -> new JdbcType(Types.DOUBLE, Double.class, 17, 24);
            case VARBINARY -> new JdbcType(Types.VARBINARY, byte[].class, UNBOUNDED, USUAL_WIDTH);
            case DATE -> new JdbcType(Types.DATE, Date.class, 10, 10);
            case TIME -> new JdbcType(Types.TIME, Time.class, 9 + digits, 9 + digits);
            case TIMESTAMP -> new JdbcType(Types.TIMESTAMP, Timestamp.class, 20 + digits, 20 + digits);
            case TIMESTAMP_TZ -> new JdbcType(Types.TIMESTAMP, Timestamp.class, 26 + digits, 26 + digits);
            case UUID -> new JdbcType(Types.VARCHAR, String.class, 36, 36);
            case NULL, VARCHAR, INTERVAL_MONTHS, INTERVAL_MICROS, VARIANT, ARRAY, MAP, ROW ->
                new JdbcType(Types.VARCHAR, String.class, UNBOUNDED, USUAL_WIDTH);
        };
    }

    /** Without a precision, which JDBC gives apart. */
    static String name(DataType type) {
        return switch (type.kind()) {
            case NULL -> "VARCHAR";
            case DECIMAL, TIMESTAMP -> type.kind().name();
            case TIMESTAMP_TZ -> DataType.TIMESTAMP_TZ.toString();
            default -> type.toString();
        };
    }

    static int scale(DataType type) {
        return type.kind().isTimestamp() || type.is(Kind.TIME) ? type.precision() : type.scale();
    }

    static boolean isCaseSensitive(DataType type) {
        return type.is(Kind.VARCHAR) || type.is(Kind.VARIANT) || type.kind().isNested();
    }

    static boolean isDecimal(int code) {
        return code == Types.DECIMAL || code == Types.NUMERIC;
    }

    /** The type to which a parameter is cast when a program names a constant of {@link Types} for it. */
    static DataType conversion(DataType given, int code) {
        DataType named = ofCode(code);
        // A DECIMAL would need a scale, and the value knows its own best.
        if (named == null || named.is(Kind.DECIMAL) || named.is(given.kind()) || given.is(Kind.NULL)) {
            return given;
        }
        return of(given).code() == code ? given : named;
    }

    static @Nullable DataType ofCode(int code) {
        return switch (code) {
            case Types.DECIMAL, Types.NUMERIC -> DataType.decimal(DataType.MAX_DIGITS, 0);
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY -> DataType.VARBINARY;
            case Types.BOOLEAN, Types.BIT -> DataType.BOOLEAN;
            case Types.TINYINT -> DataType.TINYINT;
            case Types.SMALLINT -> DataType.SMALLINT;
            case Types.INTEGER -> DataType.INTEGER;
            case Types.BIGINT -> DataType.BIGINT;
            case Types.REAL -> DataType.REAL;
            case Types.FLOAT, Types.DOUBLE -> DataType.DOUBLE;
            case Types.CHAR, Types.VARCHAR, Types.LONGVARCHAR, Types.NCHAR, Types.NVARCHAR -> DataType.VARCHAR;
            case Types.DATE -> DataType.DATE;
            case Types.TIME -> DataType.TIME;
            case Types.TIMESTAMP -> DataType.TIMESTAMP;
            case Types.TIMESTAMP_WITH_TIMEZONE -> DataType.TIMESTAMP_TZ;
            default -> null;
        };
    }
}
