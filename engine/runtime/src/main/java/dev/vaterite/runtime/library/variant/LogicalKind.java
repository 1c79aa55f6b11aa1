package dev.vaterite.runtime.library.variant;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.variant.VariantBytes;

/** The kinds of variant that SQL tells apart, which leave out whatever a writer is free to choose. */
public enum LogicalKind {
    NULL,
    BOOLEAN,
    /** Any whole exact number, however it is stored. */
    INTEGER,
    DECIMAL,
    FLOAT,
    DOUBLE,
    STRING,
    BINARY,
    DATE,
    TIME,
    TIMESTAMP,
    TIMESTAMP_TZ,
    UUID,
    ARRAY,
    OBJECT;

    /** The kind of the value at a checked position. */
    public static LogicalKind of(byte[] bytes, int position) {
        return switch (VariantBytes.type(bytes, position)) {
            case NULL -> NULL;
            case BOOLEAN -> BOOLEAN;
            case INT8, INT16, INT32, INT64 -> INTEGER;
            case DECIMAL4, DECIMAL8 ->
                ofDecimal(VariantBytes.getLong(bytes, position), VariantBytes.scale(bytes, position));
            case DECIMAL16 ->
                VariantBytes.getDecimal(bytes, position).stripTrailingZeros().scale() > 0 ? DECIMAL : INTEGER;
            case FLOAT -> FLOAT;
            case DOUBLE -> DOUBLE;
            case STRING -> STRING;
            case BINARY -> BINARY;
            case DATE -> DATE;
            case TIME -> TIME;
            case TIMESTAMP, TIMESTAMP_NANOS -> TIMESTAMP;
            case TIMESTAMP_TZ, TIMESTAMP_TZ_NANOS -> TIMESTAMP_TZ;
            case UUID -> UUID;
            case ARRAY -> ARRAY;
            case OBJECT -> OBJECT;
        };
    }

    static LogicalKind ofDecimal(long unscaled, int scale) {
        long rest = unscaled;
        for (int digit = 0; digit < scale; digit++, rest /= 10) {
            if (rest % 10 != 0) {
                return DECIMAL;
            }
        }
        return INTEGER;
    }

    /** The kind of the values in a shredded column of this type, though a decimal may be whole. */
    public static LogicalKind ofShredded(DataType typed) {
        return switch (typed.kind()) {
            case BOOLEAN -> BOOLEAN;
            case TINYINT, SMALLINT, INTEGER, BIGINT -> INTEGER;
            case REAL -> FLOAT;
            case DOUBLE -> DOUBLE;
            case VARCHAR -> STRING;
            case VARBINARY -> BINARY;
            case DATE -> DATE;
            case TIME -> TIME;
            case TIMESTAMP -> TIMESTAMP;
            case TIMESTAMP_TZ -> TIMESTAMP_TZ;
            case UUID -> UUID;
            case ARRAY -> ARRAY;
            case ROW -> OBJECT;
            case DECIMAL -> DECIMAL;
            default -> NULL;
        };
    }
}
