package dev.vaterite.runtime.type;

import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Collectors;

/**
 * An SQL type. Every type admits NULL, and strings have no declared length.
 *
 * @param fields a row's members, an array's one element, or a map's key and value
 */
public record DataType(Kind kind, int precision, int scale, List<Field> fields) implements Serializable {
    public static final int MAX_DIGITS = 38;
    public static final int MAX_LONG_DIGITS = 18;

    /** A type that repeats another could double at each level. */
    private static final int MAX_MEMBERS = 100_000;

    public static final DataType NULL = of(Kind.NULL, 0);
    public static final DataType BOOLEAN = of(Kind.BOOLEAN, 0);
    public static final DataType TINYINT = of(Kind.TINYINT, 3);
    public static final DataType SMALLINT = of(Kind.SMALLINT, 5);
    public static final DataType INTEGER = of(Kind.INTEGER, 10);
    public static final DataType BIGINT = of(Kind.BIGINT, 19);
    public static final DataType REAL = of(Kind.REAL, 0);
    public static final DataType DOUBLE = of(Kind.DOUBLE, 0);
    public static final DataType VARCHAR = of(Kind.VARCHAR, 0);
    public static final DataType VARBINARY = of(Kind.VARBINARY, 0);
    public static final DataType UUID = of(Kind.UUID, 0);
    public static final DataType DATE = of(Kind.DATE, 0);
    public static final DataType TIME = of(Kind.TIME, 9);
    public static final DataType TIMESTAMP = of(Kind.TIMESTAMP, 6);
    public static final DataType TIMESTAMP_NANOS = of(Kind.TIMESTAMP, 9);
    public static final DataType TIMESTAMP_TZ = of(Kind.TIMESTAMP_TZ, 6);
    public static final DataType TIMESTAMP_TZ_NANOS = of(Kind.TIMESTAMP_TZ, 9);
    public static final DataType INTERVAL_MONTHS = of(Kind.INTERVAL_MONTHS, 0);
    public static final DataType INTERVAL_MICROS = of(Kind.INTERVAL_MICROS, 0);
    public static final DataType VARIANT = of(Kind.VARIANT, 0);

    public DataType {
        fields = List.copyOf(fields);
        members(fields);
    }

    private static int members(List<Field> fields) {
        int count = 0;
        for (Field field : fields) {
            count += 1 + members(field.type().fields());
            if (count > MAX_MEMBERS) {
                throw new VateriteException(
                        ErrorCode.LIMIT_EXCEEDED, "a file or a type may have " + MAX_MEMBERS + " columns and members");
            }
        }
        return count;
    }

    private static DataType of(Kind kind, int precision) {
        return new DataType(kind, precision, 0, List.of());
    }

    public static DataType decimal(int precision, int scale) {
        if (precision < 1 || precision > MAX_DIGITS || scale < 0 || scale > precision) {
            throw new VateriteException(
                    ErrorCode.INVALID_ARGUMENT,
                    "DECIMAL(" + precision + ", " + scale
                            + ") needs 1 to 38 digits and a scale from 0 to their number");
        }
        return new DataType(Kind.DECIMAL, precision, scale, List.of());
    }

    public static DataType array(DataType element) {
        return new DataType(Kind.ARRAY, 0, 0, List.of(new Field("element", element)));
    }

    public static DataType map(DataType key, DataType value) {
        return new DataType(Kind.MAP, 0, 0, List.of(new Field("key", key), new Field("value", value)));
    }

    public static DataType row(List<Field> members) {
        return new DataType(Kind.ROW, 0, 0, members);
    }

    public Storage storage() {
        return kind == Kind.DECIMAL && precision > MAX_LONG_DIGITS ? Storage.INT128 : kind.storage;
    }

    public boolean is(Kind other) {
        return kind == other;
    }

    /** An array's element, or a map's row of key and value. */
    public DataType element() {
        return kind == Kind.MAP ? row(fields) : fields.get(0).type();
    }

    /** Whether it is a timestamp that counts nanoseconds, not microseconds. */
    public boolean isNanos() {
        return kind.isTimestamp() && precision == 9;
    }

    /** How many of a timestamp's units make a second. */
    public long unitsPerSecond() {
        return precision == 9 ? 1_000_000_000L : 1_000_000L;
    }

    /** The type as SQL spells it. */
    @Override
    public String toString() {
        return switch (kind) {
            case DECIMAL -> "DECIMAL(" + precision + ", " + scale + ")";
            case TIMESTAMP -> precision == 9 ? "TIMESTAMP(9)" : "TIMESTAMP";
            case TIMESTAMP_TZ -> (precision == 9 ? "TIMESTAMP(9)" : "TIMESTAMP") + " WITH TIME ZONE";
            case INTERVAL_MONTHS -> "INTERVAL YEAR TO MONTH";
            case INTERVAL_MICROS -> "INTERVAL DAY TO SECOND";
            case ARRAY -> element() + " ARRAY";
            case MAP -> "MAP<" + fields.get(0).type() + ", " + fields.get(1).type() + ">";
            case ROW -> fields.stream().map(Field::toString).collect(Collectors.joining(", ", "ROW(", ")"));
            default -> kind.name();
        };
    }
}
