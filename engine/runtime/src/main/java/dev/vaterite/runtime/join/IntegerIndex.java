package dev.vaterite.runtime.join;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.vector.LongRange;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.Vector;
import org.jspecify.annotations.Nullable;

/**
 * Finds one integer key without hashing. Keys that fill their range index an array by their distance from the least. Sparser
 * ones index it by their rank, which is a count of the bits before theirs, so that the index stays small enough for the cache.
 */
final class IntegerIndex implements KeyIndex {
    private static final int MOST_SLOTS_PER_KEY = 8;
    private static final int ALWAYS_AFFORDABLE_SLOTS = 1 << 14;

    private final LongRange range;
    private final long min;
    private @Nullable KeyBits bits;
    /** How many bits are set before each word. */
    private int[] ranks = {};
    /** One more than each key's id. The last slot stays 0, for every absent key. */
    private int[] slots = {};

    private int nullId = -1;
    private int count;

    /** For keys that {@link KeyBits#isExact} holds for. */
    IntegerIndex(LongRange range) {
        this.range = range;
        this.min = range.min();
    }

    static long bytesFor(LongRange range, int keys) {
        return isDense(range, keys) ? Integer.BYTES * range.count() : range.count() / 5 + (long) Integer.BYTES * keys;
    }

    private static boolean isDense(LongRange range, int keys) {
        return range.count() <= ALWAYS_AFFORDABLE_SLOTS + (long) MOST_SLOTS_PER_KEY * keys;
    }

    private static int[] ranks(long[] words) {
        int[] ranks = new int[words.length];
        for (int word = 1; word < words.length; word++) {
            ranks[word] = ranks[word - 1] + Long.bitCount(words[word - 1]);
        }
        return ranks;
    }

    @Override
    public int[] fill(Vector[] keys, int size, QueryContext context) {
        LongVector key = keys[0].asLongs();
        if (!isDense(range, size)) {
            bits = new KeyBits(key, range);
            ranks = ranks(bits.words);
        }
        slots = new int[1 + (bits == null ? (int) range.count() : ranks[ranks.length - 1])];
        int[] ids = new int[size];
        locate(key.values(), size, ids);
        context.checkCancelled();
        number(key.nulls(), size, ids);
        return ids;
    }

    private void number(boolean @Nullable [] nulls, int size, int[] ids) {
        for (int row = 0; row < size; row++) {
            if (nulls != null && nulls[row]) {
                nullId = nullId < 0 ? count++ : nullId;
                ids[row] = nullId;
            } else {
                int slot = ids[row];
                slots[slot] = slots[slot] == 0 ? ++count : slots[slot];
                ids[row] = slots[slot] - 1;
            }
        }
    }

    @Override
    public Finder newFinder() {
        return (keys, size, ids) -> {
            LongVector key = keys[0].asLongs();
            locate(key.values(), size, ids);
            readSlots(ids, size);
            KeyIndex.markNulls(key.nulls(), size, nullId, ids);
        };
    }

    private void locate(long[] values, int size, int[] places) {
        if (bits == null) {
            locateByDistance(values, size, places);
        } else {
            locateByRank(bits, values, size, places);
        }
    }

    private void locateByDistance(long[] values, int size, int[] places) {
        int absent = slots.length - 1;
        for (int row = 0; row < size; row++) {
            long distance = values[row] - min;
            places[row] = distance >= 0 && distance < absent ? (int) distance : absent;
        }
    }

    private void locateByRank(KeyBits present, long[] values, int size, int[] places) {
        int absent = slots.length - 1;
        for (int row = 0; row < size; row++) {
            long distance = values[row] - min;
            int word = present.word(distance);
            // The key's own bit becomes the sign, with those before it below.
            long upToKey = present.words[word] << ~distance;
            int found = (int) (upToKey >> 63);
            places[row] = (ranks[word] + Long.bitCount(upToKey) - 1) & found | absent & ~found;
        }
    }

    private void readSlots(int[] places, int size) {
        for (int row = 0; row < size; row++) {
            places[row] = slots[places[row]] - 1;
        }
    }

    @Override
    public int size() {
        return count;
    }

    @Override
    public long retainedBytes() {
        return (long) Integer.BYTES * slots.length + (long) (Integer.BYTES + Long.BYTES) * ranks.length;
    }
}
