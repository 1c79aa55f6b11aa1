package dev.vaterite.runtime.window;

import dev.vaterite.runtime.vector.Vector;

/** Reads sorted rows by position. One thread's. The vectors are owned, not borrowed. */
@FunctionalInterface
interface RowReader {
    /** One column at the first {@code count} positions, of which there is at least one. */
    Vector gather(int column, int[] positions, int count);
}
