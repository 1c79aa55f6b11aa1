package dev.vaterite.runtime.vector;

import org.jspecify.annotations.Nullable;

/** The least and greatest of some longs. */
public record LongRange(long min, long max) {
    public static final LongRange EMPTY = new LongRange(Long.MAX_VALUE, Long.MIN_VALUE);

    /** Of the values that are not NULL. */
    public static LongRange of(LongVector vector) {
        return of(vector.values(), vector.nulls, 0, vector.size);
    }

    public static LongRange of(long[] values, boolean @Nullable [] nulls, int from, int to) {
        long min = EMPTY.min;
        long max = EMPTY.max;
        for (int i = from; i < to; i++) {
            if (nulls == null || !nulls[i]) {
                min = Math.min(min, values[i]);
                max = Math.max(max, values[i]);
            }
        }
        return new LongRange(min, max);
    }

    public boolean isEmpty() {
        return min > max;
    }

    public LongRange union(LongRange other) {
        return new LongRange(Math.min(min, other.min), Math.max(max, other.max));
    }

    /** The bits that a distance from the minimum needs. */
    public int bits() {
        return isEmpty() ? 0 : Long.SIZE - Long.numberOfLeadingZeros(max - min);
    }

    /** How many longs lie within it, or {@code Long.MAX_VALUE} for that many or more. */
    public long count() {
        if (isEmpty()) {
            return 0;
        }
        return max - min + 1 > 0 ? max - min + 1 : Long.MAX_VALUE;
    }
}
