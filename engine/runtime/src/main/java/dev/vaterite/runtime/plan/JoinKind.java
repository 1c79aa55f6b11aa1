package dev.vaterite.runtime.plan;

/** What a join gives. The right side is the one held in memory, so most kinds have a mirror image. */
public enum JoinKind {
    INNER,
    LEFT,
    RIGHT,
    FULL,
    /** Left rows that have a match. */
    SEMI,
    /** Left rows that have none. */
    ANTI,
    /** Right rows that have a match. */
    RIGHT_SEMI,
    /** Right rows that have none. */
    RIGHT_ANTI,
    /** Each left row and a BOOLEAN: whether it has a match. */
    MARK;

    /** Whether a left row without a match gives output. */
    public boolean keepsUnmatchedLeft() {
        return this == LEFT || this == FULL || this == ANTI || this == MARK;
    }

    /** Whether a right row without a match gives output. */
    public boolean keepsUnmatchedRight() {
        return this == RIGHT || this == FULL || this == RIGHT_ANTI;
    }

    /** Whether it must remember which right rows have had a match. */
    public boolean marksRight() {
        return keepsUnmatchedRight() || this == RIGHT_SEMI;
    }

    public boolean outputsLeft() {
        return this != RIGHT_SEMI && this != RIGHT_ANTI;
    }

    public boolean outputsRight() {
        return this != SEMI && this != ANTI && this != MARK;
    }
}
