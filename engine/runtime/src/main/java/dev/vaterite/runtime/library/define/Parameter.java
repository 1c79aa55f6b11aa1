package dev.vaterite.runtime.library.define;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import org.jspecify.annotations.Nullable;

/** What one parameter accepts, and the type that it is cast to. NULL and VARIANT are accepted everywhere. */
public enum Parameter {
    TEXT(DataType.VARCHAR),
    /** Any value, as its text. */
    PRINTED(DataType.VARCHAR),
    /** A binary, or a string's UTF-8. */
    BINARY(DataType.VARBINARY),
    INTEGER(DataType.BIGINT),
    /** Any number, as a double. */
    NUMBER(DataType.DOUBLE),
    FLAG(DataType.BOOLEAN),
    /** A date, or the date of a timestamp or string. */
    DAY(DataType.DATE),
    /** Any of the timestamp types as it is; a date or string as a timestamp. */
    MOMENT(DataType.TIMESTAMP),
    /** As {@link #MOMENT}, but a date or time stays as it is. */
    DATETIME(DataType.TIMESTAMP),
    /** As {@link #VARIANT}, but not a string, which would be taken for a scalar and not for the JSON that it holds. */
    DOCUMENT(DataType.VARIANT),
    /** Any value, as a variant. */
    VARIANT(DataType.VARIANT);

    @SuppressWarnings("ImmutableEnumChecker") // A DataType's list cannot change.
    private final DataType usual;

    Parameter(DataType usual) {
        this.usual = usual;
    }

    String description() {
        return switch (this) {
            case PRINTED, VARIANT -> "any value";
            case DOCUMENT -> "a VARIANT, which parse_json makes of text";
            case INTEGER -> "an integer";
            case NUMBER -> "a number";
            case DATETIME -> "a date, time or timestamp";
            default -> usual.toString();
        };
    }

    /** The type that an argument is cast to, or null if it is not accepted. */
    public @Nullable DataType accept(DataType argument) {
        Kind kind = argument.kind();
        if (this == MOMENT && kind.isTimestamp()
                || this == DATETIME && (kind.isTimestamp() || kind == Kind.DATE || kind == Kind.TIME)) {
            return argument;
        }
        boolean accepted = switch (this) {
            case TEXT -> kind == Kind.VARCHAR || kind == Kind.UUID;
            case PRINTED, VARIANT -> true;
            case BINARY -> kind == Kind.VARBINARY || kind == Kind.VARCHAR;
            case INTEGER -> kind.isInteger() || kind == Kind.DECIMAL && argument.scale() == 0;
            case NUMBER -> kind.isNumber();
            case DOCUMENT -> kind != Kind.VARCHAR;
            case FLAG -> kind == Kind.BOOLEAN;
            case DAY, MOMENT, DATETIME -> kind == Kind.DATE || kind == Kind.VARCHAR || kind.isTimestamp();
        };
        return accepted || kind == Kind.NULL || kind == Kind.VARIANT ? usual : null;
    }
}
