package dev.vaterite.runtime.hash;

import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Open addressing from hashes to dense ids. A slot holds the high half of its key's hash and then its id plus one, so
 * most misses, and all growing, never touch a key.
 */
abstract class Slots {
    /** Unpredictable, so that no file can hold keys chosen to collide. No result depends on it. */
    static final long SEED = ThreadLocalRandom.current().nextLong();

    static final int ABSENT = -1;

    private static final long TAG = 0xFFFF_FFFF_0000_0000L;
    private static final int SPARSE_SLOTS = 1 << 12;
    private static final int CACHED_SLOTS = 1 << 15;
    private static final int MOST_SLOTS = 1 << 30;

    long[] slots = new long[256];
    int shift = Long.SIZE - 8;
    int size;

    static boolean hasTag(long slot, long hash) {
        return ((slot ^ hash) & TAG) == 0;
    }

    static int id(long slot) {
        return (int) slot - 1;
    }

    /** Gives the next id to a key, in the empty slot that its probe ended at. */
    final int claim(int index, long hash) {
        slots[index] = hash & TAG | ++size;
        // A small table is kept sparse, since it costs little and every collision is a mispredicted branch.
        if (size > slots.length >> (slots.length <= SPARSE_SLOTS ? 3 : 1)) {
            grow();
        }
        return size - 1;
    }

    /**
     * For each hash, the id in its first slot if that has its tag, or else -1. Most keys that are present are there. With no
     * branch in the loop, its cache misses overlap.
     */
    final void guess(long[] hashes, int count, int[] ids) {
        for (int row = 0; row < count; row++) {
            long slot = slots[(int) (hashes[row] >>> shift)];
            ids[row] = id(slot) | (int) (-((slot ^ hashes[row]) >>> Integer.SIZE) >> 63);
        }
    }

    /** Whether the table has outgrown the cache. */
    final boolean isLarge() {
        return slots.length > CACHED_SLOTS;
    }

    private void grow() {
        if (slots.length == MOST_SLOTS) {
            throw new VateriteException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "one hash table would pass " + size + " keys; lower memory_limit so that it spills");
        }
        long[] old = slots;
        int bits = old.length <= SPARSE_SLOTS ? 2 : 1;
        slots = new long[old.length << bits];
        shift -= bits;
        int mask = slots.length - 1;
        for (long slot : old) {
            if (slot != 0) {
                int index = (int) (slot >>> shift);
                while (slots[index] != 0) {
                    index = index + 1 & mask;
                }
                slots[index] = slot;
            }
        }
    }
}
