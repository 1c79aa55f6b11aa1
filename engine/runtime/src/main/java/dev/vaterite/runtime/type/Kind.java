package dev.vaterite.runtime.type;

/** A family of SQL types. */
public enum Kind {
    /** The type of a bare NULL, which casts to any other. */
    NULL(Storage.BOOLEAN),
    BOOLEAN(Storage.BOOLEAN),
    TINYINT(Storage.LONG),
    SMALLINT(Storage.LONG),
    INTEGER(Storage.LONG),
    BIGINT(Storage.LONG),
    /** The unscaled value: a long up to 18 digits, 128 bits beyond. */
    DECIMAL(Storage.LONG),
    /** A float, widened exactly. */
    REAL(Storage.DOUBLE),
    DOUBLE(Storage.DOUBLE),
    /** UTF-8. */
    VARCHAR(Storage.BYTES),
    VARBINARY(Storage.BYTES),
    /** Sixteen bytes, most significant first. */
    UUID(Storage.BYTES),
    /** Days since 1970. */
    DATE(Storage.LONG),
    /** Nanoseconds since midnight. */
    TIME(Storage.LONG),
    /** Microseconds since 1970 at precision 6, nanoseconds at precision 9. */
    TIMESTAMP(Storage.LONG),
    /** An instant, in the units of {@link #TIMESTAMP}. */
    TIMESTAMP_TZ(Storage.LONG),
    INTERVAL_MONTHS(Storage.LONG),
    INTERVAL_MICROS(Storage.LONG),
    VARIANT(Storage.VARIANT),
    ARRAY(Storage.ARRAY),
    /** An array of rows of key and value. */
    MAP(Storage.ARRAY),
    ROW(Storage.ROW);

    final Storage storage;

    Kind(Storage storage) {
        this.storage = storage;
    }

    public boolean isInteger() {
        return this == TINYINT || this == SMALLINT || this == INTEGER || this == BIGINT;
    }

    public boolean isFloatingPoint() {
        return this == REAL || this == DOUBLE;
    }

    public boolean isNumber() {
        return isInteger() || isFloatingPoint() || this == DECIMAL;
    }

    public boolean isTimestamp() {
        return this == TIMESTAMP || this == TIMESTAMP_TZ;
    }

    public boolean isNested() {
        return this == ARRAY || this == MAP || this == ROW;
    }
}
