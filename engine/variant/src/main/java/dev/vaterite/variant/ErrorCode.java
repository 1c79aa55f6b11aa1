package dev.vaterite.variant;

/** Why an operation failed, with the SQLSTATE that a JDBC client sees. */
public enum ErrorCode {
    MALFORMED_VARIANT("22000"),
    VARIANT_DUPLICATE_KEY("22030"),
    INVALID_JSON("22032"),
    INVALID_PATH("42601"),
    INVALID_CAST("22018"),
    INVALID_DATETIME("22007"),
    INVALID_ARGUMENT("22023"),
    NUMERIC_OVERFLOW("22003"),
    DIVISION_BY_ZERO("22012"),
    TOO_MANY_ROWS("21000"),
    /** A function that the program added threw an exception, which is the cause. */
    FUNCTION_FAILED("38000"),
    SYNTAX_ERROR("42601"),
    INVALID_QUERY("42000"),
    TYPE_MISMATCH("42804"),
    UNKNOWN_SCHEMA("3F000"),
    UNKNOWN_TABLE("42P01"),
    UNKNOWN_COLUMN("42703"),
    UNKNOWN_FUNCTION("42883"),
    /** Not 0A000, on which connection pools throw the connection away. */
    UNSUPPORTED("42000"),
    ACCESS_DENIED("42501"),
    READ_ONLY("25006"),
    ALREADY_EXISTS("58P02"),
    FILE_NOT_FOUND("58P01"),
    DAMAGED_FILE("XX001"),
    UNSUPPORTED_FILE("58000"),
    IO_ERROR("58030"),
    /** Spark could not start, or gave up on a job. */
    SPARK_FAILED("58000"),
    LIMIT_EXCEEDED("54000"),
    OUT_OF_MEMORY("53200"),
    CANCELLED("57014"),
    TIMEOUT("57014"),
    CLOSED("08003"),
    /** A statement or result is closed, or otherwise unfit for the call. Its connection is still good. */
    INVALID_STATE("55000"),
    NO_CURRENT_ROW("24000"),
    INTERNAL("XX000");

    private final String sqlState;

    ErrorCode(String sqlState) {
        this.sqlState = sqlState;
    }

    /** The five-character SQLSTATE, from the standard or else from PostgreSQL. */
    public String sqlState() {
        return sqlState;
    }
}
