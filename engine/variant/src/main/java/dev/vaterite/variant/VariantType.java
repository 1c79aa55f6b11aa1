package dev.vaterite.variant;

/** The physical kinds of value. Short and long strings are one kind, as are true and false. */
public enum VariantType {
    NULL,
    BOOLEAN,
    INT8,
    INT16,
    INT32,
    INT64,
    DOUBLE,
    DECIMAL4,
    DECIMAL8,
    DECIMAL16,
    /** Days since 1970-01-01. */
    DATE,
    /** An instant, in microseconds since 1970 in UTC. */
    TIMESTAMP_TZ,
    /** A date and time in no zone, in microseconds since 1970. */
    TIMESTAMP,
    FLOAT,
    BINARY,
    STRING,
    /** Microseconds since midnight. */
    TIME,
    TIMESTAMP_TZ_NANOS,
    TIMESTAMP_NANOS,
    UUID,
    OBJECT,
    ARRAY;

    /** Whether this is INT8, INT16, INT32 or INT64. */
    public boolean isInteger() {
        return ordinal() >= INT8.ordinal() && ordinal() <= INT64.ordinal();
    }

    /** Whether this is DECIMAL4, DECIMAL8 or DECIMAL16. */
    public boolean isDecimal() {
        return ordinal() >= DECIMAL4.ordinal() && ordinal() <= DECIMAL16.ordinal();
    }

    /** Whether this is an integer, a decimal, a float or a double. */
    public boolean isNumber() {
        return ordinal() >= INT8.ordinal() && ordinal() <= DECIMAL16.ordinal() || this == FLOAT;
    }

    /** Whether this is one of the four timestamp kinds. */
    public boolean isTimestamp() {
        return this == TIMESTAMP || this == TIMESTAMP_TZ || this == TIMESTAMP_NANOS || this == TIMESTAMP_TZ_NANOS;
    }

    /** Whether this is OBJECT or ARRAY. */
    public boolean isContainer() {
        return this == OBJECT || this == ARRAY;
    }
}
