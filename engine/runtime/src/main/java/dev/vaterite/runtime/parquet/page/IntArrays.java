package dev.vaterite.runtime.parquet.page;

/**
 * Lends one leaf the arrays for a batch's ids, offsets and lengths, and takes them all back for the next. Reused arrays
 * stay in the processor's cache, where new ones cost more to allocate than to fill.
 */
final class IntArrays {
    /** Numbers are unpacked four at a time, so up to three are written past the last. */
    private static final int PADDING = 3;

    private final int[][] kept = new int[8][0];
    private int lent;

    /** An array with room for this many numbers, and arbitrary contents. */
    int[] take(int count) {
        if (lent == kept.length) {
            return new int[count + PADDING];
        }
        if (kept[lent].length < count + PADDING) {
            kept[lent] = new int[count + (kept[lent].length == 0 ? 0 : count >> 3) + PADDING];
        }
        return kept[lent++];
    }

    void takeBack() {
        lent = 0;
    }
}
