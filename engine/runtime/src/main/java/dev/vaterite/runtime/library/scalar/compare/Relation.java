package dev.vaterite.runtime.library.scalar.compare;

/** A comparison operator, as one of three tests or its negation. */
enum Relation {
    EQUAL,
    NOT_EQUAL,
    LESS,
    GREATER_OR_EQUAL,
    GREATER,
    LESS_OR_EQUAL;

    /** EQUAL, LESS or GREATER. */
    Relation test() {
        return values()[ordinal() & ~1];
    }

    boolean negatesTest() {
        return this != test();
    }

    /** The relation that holds with the operands swapped. */
    Relation mirrored() {
        return switch (this) {
            case EQUAL, NOT_EQUAL -> this;
            case LESS -> GREATER;
            case GREATER -> LESS;
            case LESS_OR_EQUAL -> GREATER_OR_EQUAL;
            case GREATER_OR_EQUAL -> LESS_OR_EQUAL;
        };
    }
}
