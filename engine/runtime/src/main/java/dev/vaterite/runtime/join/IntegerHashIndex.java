package dev.vaterite.runtime.join;

import dev.vaterite.runtime.context.Parallel;
import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.Vector;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Finds one integer key by hashing. The table is sized once, and is in regions that threads fill side by side, each passing
 * over the keys that belong to the others. A slot is a key and then its id plus one, so a search touches one cache line.
 */
final class IntegerHashIndex implements KeyIndex {
    private static final int SLOTS_PER_ROW = 2;
    /** With this many rows each, chance cannot fill a region. */
    private static final int LEAST_REGION_ROWS = 1 << 14;

    private static final int MOST_REGIONS = 16;
    /** A region's length is a multiple of this, so that few steps of a search need a division to tell that it goes on. */
    private static final int BLOCK = 256;

    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    /** Unpredictable, so that no file can hold keys chosen to collide. No result depends on it. */
    private final long seed = ThreadLocalRandom.current().nextLong() | 1;

    private long[] slots = {};
    private int regionLength;
    private int nullId = -1;
    private int count;

    static long bytesFor(int rows) {
        return 2L * Long.BYTES * SLOTS_PER_ROW * rows;
    }

    @Override
    public int[] fill(Vector[] keys, int size, QueryContext context) {
        int regions = Math.max(
                1,
                Math.min(
                        size / LEAST_REGION_ROWS,
                        Math.min(MOST_REGIONS, context.settings().threads())));
        regionLength = (2 * SLOTS_PER_ROW * (size / regions) / BLOCK + 1) * BLOCK;
        slots = new long[regions * regionLength];
        LongVector key = keys[0].asLongs();
        int[] ids = new int[size];
        Parallel.run(
                context,
                regions,
                () -> ids,
                (firstRows, region) -> fillRegion(key, region * regionLength, firstRows, context));
        numberFirstRows(key.nulls(), ids);
        if (count < size) {
            renumberSlots(ids);
        }
        return ids;
    }

    /** Notes for each row the first that has its key, which for now serves as the id. */
    private void fillRegion(LongVector key, int start, int[] firstRows, QueryContext context) {
        int[] rows = new int[Batch.ROWS];
        int[] homes = new int[Batch.ROWS + 1];
        for (int from = 0; from < firstRows.length; from += Batch.ROWS) {
            context.checkCancelled();
            int own = choose(key.values(), from, Math.min(firstRows.length, from + Batch.ROWS), start, rows, homes);
            homes[Batch.ROWS] = prefetch(homes, own);
            insert(key, rows, homes, own, firstRows);
        }
    }

    private int choose(long[] values, int from, int to, int start, int[] rows, int[] homes) {
        int own = 0;
        for (int row = from; row < to; row++) {
            int home = home(values[row]);
            rows[own] = row;
            homes[own] = home;
            own += ~(home - start | start + regionLength - 1 - home) >>> 31;
        }
        return own;
    }

    private void insert(LongVector key, int[] rows, int[] homes, int own, int[] firstRows) {
        long[] values = key.values();
        for (int i = 0; i < own; i++) {
            int row = rows[i];
            if (!key.isNull(row)) {
                int slot = search(values[row], homes[i]);
                if (slots[slot + 1] == 0) {
                    slots[slot] = values[row];
                    slots[slot + 1] = row + 1L;
                }
                firstRows[row] = (int) slots[slot + 1] - 1;
            }
        }
    }

    private void numberFirstRows(boolean @Nullable [] nulls, int[] ids) {
        for (int row = 0; row < ids.length; row++) {
            if (nulls != null && nulls[row]) {
                nullId = nullId < 0 ? count++ : nullId;
                ids[row] = nullId;
            } else {
                ids[row] = ids[row] == row ? count++ : ids[ids[row]];
            }
        }
    }

    private void renumberSlots(int[] ids) {
        for (int slot = 1; slot < slots.length; slot += 2) {
            slots[slot] = slots[slot] == 0 ? 0 : ids[(int) slots[slot] - 1] + 1L;
        }
    }

    private int home(long value) {
        long mixed = value * seed;
        return (int) (((mixed ^ mixed >>> 32) * MULTIPLIER >>> 32) * slots.length >>> 32) & -2;
    }

    /** The slot that has a key, or the empty one where it belongs. */
    private int search(long value, int home) {
        int slot = home;
        while (slots[slot] != value && slots[slot + 1] != 0) {
            slot += 2;
            slot -= (slot & BLOCK - 1) == 0 && slot % regionLength == 0 ? regionLength : 0;
        }
        return slot;
    }

    /** Loads some slots in one tight loop, so that their cache misses overlap. The caller keeps the result. */
    private int prefetch(int[] homes, int size) {
        long seen = 0;
        for (int i = 0; i < size; i++) {
            seen += slots[homes[i]];
        }
        return (int) seen;
    }

    @Override
    public Finder newFinder() {
        int[] prefetched = new int[1];
        return (keys, size, ids) -> {
            LongVector key = keys[0].asLongs();
            locate(key.values(), size, ids);
            prefetched[0] = prefetch(ids, size);
            readIds(key.values(), size, ids);
            KeyIndex.markNulls(key.nulls(), size, nullId, ids);
        };
    }

    private void locate(long[] values, int size, int[] homes) {
        for (int row = 0; row < size; row++) {
            homes[row] = home(values[row]);
        }
    }

    private void readIds(long[] values, int size, int[] homes) {
        for (int row = 0; row < size; row++) {
            homes[row] = (int) slots[search(values[row], homes[row]) + 1] - 1;
        }
    }

    @Override
    public int size() {
        return count;
    }

    @Override
    public long retainedBytes() {
        return (long) Long.BYTES * slots.length;
    }
}
