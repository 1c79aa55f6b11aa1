package dev.vaterite.runtime.type;

/** Which flat vector holds a type's values. */
public enum Storage {
    BOOLEAN,
    LONG,
    DOUBLE,
    INT128,
    BYTES,
    VARIANT,
    ARRAY,
    ROW
}
