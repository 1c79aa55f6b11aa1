package dev.vaterite.runtime.join;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.hash.KeyTable;
import dev.vaterite.runtime.spill.MemoryShare;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.LongRange;
import dev.vaterite.runtime.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Numbers the distinct keys of the right side from 0, in order of appearance. Once filled, many threads may search it. */
sealed interface KeyIndex permits KeyIndex.Keyless, KeyIndex.Hashed, IntegerIndex, IntegerHashIndex, PackedIndex {
    /** Sets each row's id, or -1 for a key that is absent. One thread's. */
    @FunctionalInterface
    interface Finder {
        void find(Vector[] keys, int size, int[] ids);
    }

    /**
     * An empty index that suits these keys. If it is large for their number, its memory has been claimed.
     *
     * @param ranges those of the keys that are stored as integers, and empty for the others
     */
    static KeyIndex suiting(Vector[] keys, LongRange[] ranges, int size, MemoryShare memory) {
        if (keys.length == 0) {
            return new Keyless();
        }
        KeyIndex index = null;
        if (keys.length == 1) {
            index = forIntegers(ranges[0], size, memory);
        } else if (PackedIndex.suits(keys, ranges, size)) {
            KeyIndex inner = forIntegers(PackedIndex.range(ranges), size, memory);
            index = inner == null ? null : new PackedIndex(ranges, inner);
        }
        return index == null
                ? new Hashed(new KeyTable(Arrays.stream(keys).map(Vector::type).toList()))
                : index;
    }

    private static @Nullable KeyIndex forIntegers(LongRange range, int rows, MemoryShare memory) {
        if (range.isEmpty()) {
            return null;
        }
        if (KeyBits.isExact(range, rows) && memory.tryAdd(IntegerIndex.bytesFor(range, rows))) {
            return new IntegerIndex(range);
        }
        return memory.tryAdd(IntegerHashIndex.bytesFor(rows)) ? new IntegerHashIndex() : null;
    }

    /** Takes all the keys, of which the first {@code size} count, and gives each row's id. */
    int[] fill(Vector[] keys, int size, QueryContext context);

    Finder newFinder();

    int size();

    long retainedBytes();

    /** Gives the rows that are NULL one id. */
    static void markNulls(boolean @Nullable [] nulls, int size, int id, int[] ids) {
        for (int row = 0; nulls != null && row < size; row++) {
            ids[row] = nulls[row] ? id : ids[row];
        }
    }

    /** Every row matches every other. */
    record Keyless() implements KeyIndex {
        @Override
        public int[] fill(Vector[] keys, int size, QueryContext context) {
            return new int[size];
        }

        @Override
        public Finder newFinder() {
            return (keys, size, ids) -> Arrays.fill(ids, 0, size, 0);
        }

        @Override
        public int size() {
            return 1;
        }

        @Override
        public long retainedBytes() {
            return 0;
        }
    }

    record Hashed(KeyTable table) implements KeyIndex {
        @Override
        public int[] fill(Vector[] keys, int size, QueryContext context) {
            Batch rows = Batch.of(keys[0].size(), keys);
            int[] ids = new int[size];
            int[] some = new int[Math.min(size, Batch.ROWS)];
            for (int from = 0; from < size; from += Batch.ROWS) {
                context.checkCancelled();
                int count = Math.min(Batch.ROWS, size - from);
                table.insert(rows.slice(from, count).columns(), count, some);
                System.arraycopy(some, 0, ids, from, count);
            }
            return ids;
        }

        @Override
        public Finder newFinder() {
            return table.newProbe()::find;
        }

        @Override
        public int size() {
            return table.size();
        }

        @Override
        public long retainedBytes() {
            return table.retainedBytes();
        }
    }
}
