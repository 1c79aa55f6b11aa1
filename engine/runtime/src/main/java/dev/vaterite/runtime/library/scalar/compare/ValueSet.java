package dev.vaterite.runtime.library.scalar.compare;

import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.FlatVector;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ByteHash;
import java.util.concurrent.ThreadLocalRandom;

/** A hash set of the values of one vector. */
final class ValueSet {
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    private final long seed = ThreadLocalRandom.current().nextLong();
    private final FlatVector items;

    /** An item's row plus one, or 0. At most a quarter are in use, so that most misses end at once. */
    private final int[] slots;

    private final int shift;

    ValueSet(Vector values) {
        items = SameTypeComparison.comparable(values);
        slots = new int[Integer.highestOneBit(items.size() + 2) << 3];
        shift = Long.numberOfLeadingZeros(slots.length - 1);
        for (int row = 0; row < items.size(); row++) {
            if (!items.isNull(row)) {
                slots[slot(items, row)] = row + 1;
            }
        }
    }

    /** For each value, whether it is in the set, which NULL never is. */
    boolean[] contains(Vector values) {
        FlatVector keys = SameTypeComparison.comparable(values);
        boolean[] found = new boolean[keys.size()];
        for (int row = 0; row < found.length; row++) {
            found[row] = !keys.isNull(row) && slots[slot(keys, row)] != 0;
        }
        return found;
    }

    /** The slot that holds a key, or the empty one where it would be. */
    private int slot(FlatVector keys, int row) {
        if (keys instanceof LongVector longs) {
            long key = longs.values()[row];
            long[] stored = ((LongVector) items).values();
            int slot = (int) ((key ^ seed) * MULTIPLIER >>> shift);
            while (slots[slot] != 0 && stored[slots[slot] - 1] != key) {
                slot = slot + 1 & slots.length - 1;
            }
            return slot;
        }
        BytesVector bytes = (BytesVector) keys;
        int slot = (int) (ByteHash.of(bytes.data(), bytes.offsets()[row], bytes.lengths()[row], seed) >>> shift);
        while (slots[slot] != 0 && bytes.compare(row, (BytesVector) items, slots[slot] - 1) != 0) {
            slot = slot + 1 & slots.length - 1;
        }
        return slot;
    }
}
