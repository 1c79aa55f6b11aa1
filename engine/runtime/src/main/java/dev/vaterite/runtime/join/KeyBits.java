package dev.vaterite.runtime.join;

import dev.vaterite.runtime.vector.LongRange;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.Selection;
import org.jspecify.annotations.Nullable;

/** A bit for each of some integers: its distance from the least if they lie close enough, and otherwise its hash. */
final class KeyBits {
    private static final int ALWAYS_AFFORDABLE_BITS = 1 << 23;
    private static final int EXACT_BITS_PER_KEY = 128;
    private static final int MOST_BITS_PER_KEY = 1 << 12;
    private static final int HASHED_BITS_PER_KEY = 16;
    private static final int LEAST_HASHED_BITS = 1 << 14;
    private static final int MOST_BITS = 1 << 30;
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    /** The last word is empty, and stands for all that is out of range. */
    final long[] words;

    private final long min;
    private final long multiplier;
    private final int shift;

    /** {@code range} is that of the keys, and is not empty. */
    KeyBits(LongVector keys, LongRange range) {
        boolean exact = isExact(range, keys.size());
        long bits = exact
                ? range.count()
                : Long.highestOneBit(Math.min(MOST_BITS, LEAST_HASHED_BITS + 2L * HASHED_BITS_PER_KEY * keys.size()));
        this.words = new long[(int) (bits / Long.SIZE) + 2];
        this.min = range.min();
        this.multiplier = exact ? 1 : MULTIPLIER;
        this.shift = exact ? 0 : Long.numberOfLeadingZeros(bits) + 1;
        add(keys.values(), keys.nulls(), keys.size());
    }

    /** Whether this many keys in this range would each have a bit that no other value has. */
    static boolean isExact(LongRange range, int keys) {
        return range.count() <= Math.min(MOST_BITS, ALWAYS_AFFORDABLE_BITS + (long) EXACT_BITS_PER_KEY * keys)
                && range.count() <= (long) MOST_BITS_PER_KEY * keys;
    }

    private void add(long[] values, boolean @Nullable [] nulls, int size) {
        for (int row = 0; row < size; row++) {
            if (nulls == null || !nulls[row]) {
                long position = position(values[row]);
                words[word(position)] |= 1L << position;
            }
        }
    }

    long position(long value) {
        return (value - min) * multiplier >>> shift;
    }

    int word(long position) {
        long word = position >>> 6;
        return word < words.length ? (int) word : words.length - 1;
    }

    /** The rows whose values may be among the keys. A NULL may or may not be. */
    Selection select(long[] values, int size) {
        int[] rows = new int[size];
        int count = 0;
        for (int row = 0; row < size; row++) {
            long position = position(values[row]);
            rows[count] = row;
            count += (int) (words[word(position)] >>> position) & 1;
        }
        return Selection.of(rows, count, size);
    }
}
