package dev.vaterite.runtime.hash;

import dev.vaterite.runtime.vector.LongRange;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.Vector;
import java.util.function.BiConsumer;

/** Numbers integers through an array while they stay in a narrow range, asking the table behind it about new ones only. */
final class IntegerIds implements BiConsumer<Vector, int[]> {
    private static final int MOST_SLOTS = 1 << 20;
    private static final int MOST_SLOTS_PER_ROW = 32;

    private final BiConsumer<Vector, int[]> table;
    private LongRange seen = LongRange.EMPTY;
    private long rows;
    private long first;
    /** One more than the id of each value from {@link #first} on, or 0. */
    private int[] slots = {};

    private int[] missed = {};
    private int[] found = {};

    IntegerIds(BiConsumer<Vector, int[]> table) {
        this.table = table;
    }

    @Override
    public void accept(Vector vector, int[] ids) {
        LongVector longs = vector.asLongs();
        if (!cover(longs)) {
            table.accept(longs, ids);
            return;
        }
        long[] values = longs.values();
        int count = 0;
        for (int row = 0; row < longs.size(); row++) {
            int id = longs.isNull(row) ? -1 : slots[(int) (values[row] - first)] - 1;
            ids[row] = id;
            missed[count] = row;
            count += id >>> 31;
        }
        if (count > 0) {
            table.accept(longs.gather(missed, count), found);
        }
        for (int i = 0; i < count; i++) {
            ids[missed[i]] = found[i];
            if (!longs.isNull(missed[i])) {
                slots[(int) (values[missed[i]] - first)] = found[i] + 1;
            }
        }
    }

    long retainedBytes() {
        return 4L * slots.length;
    }

    /** Makes the arrays fit a batch, unless the values lie too far apart. */
    private boolean cover(LongVector longs) {
        if (seen.count() > MOST_SLOTS) {
            slots = new int[0];
            return false;
        }
        seen = seen.union(LongRange.of(longs));
        rows += longs.size();
        if (seen.isEmpty() || seen.count() > Math.min(MOST_SLOTS, MOST_SLOTS_PER_ROW * rows)) {
            return false;
        }
        if (Long.compareUnsigned(seen.min() - first, slots.length) >= 0
                || Long.compareUnsigned(seen.max() - first, slots.length) >= 0) {
            // Room on both sides keeps growth rare. Distances are right even where the start wraps around.
            int margin = (int) seen.count() / 4;
            int[] wider = new int[(int) seen.count() + 2 * margin + slots.length];
            long start = seen.min() - margin - slots.length / 2;
            for (int slot = 0; slot < slots.length; slot++) {
                if (slots[slot] != 0) {
                    wider[(int) (first + slot - start)] = slots[slot];
                }
            }
            slots = wider;
            first = start;
        }
        if (missed.length < longs.size()) {
            missed = new int[longs.size()];
            found = new int[longs.size()];
        }
        return true;
    }
}
