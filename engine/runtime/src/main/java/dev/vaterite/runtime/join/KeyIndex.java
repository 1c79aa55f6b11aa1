package dev.vaterite.runtime.join;

import dev.vaterite.runtime.hash.KeyTable;
import dev.vaterite.runtime.plan.JoinKey;
import dev.vaterite.runtime.spill.MemoryShare;
import dev.vaterite.runtime.type.Storage;
import dev.vaterite.runtime.vector.LongRange;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.Vector;
import java.util.Arrays;
import java.util.List;

/** Numbers the distinct keys of the right side from 0, in order of appearance. Once filled, many threads may search it. */
sealed interface KeyIndex {
    /** Sets each row's id, or -1 for a key that is absent. One thread's. */
    @FunctionalInterface
    interface Finder {
        void find(Vector[] keys, int size, int[] ids);
    }

    /** An empty index that suits these keys. If it is large for their number, its memory has been claimed. */
    static KeyIndex suiting(List<JoinKey> conditions, Vector[] keys, int size, MemoryShare memory) {
        if (keys.length == 0) {
            return new Keyless();
        }
        if (keys.length == 1
                && keys[0].type().storage() == Storage.LONG
                && !conditions.get(0).nullsMatch()) {
            LongRange range = LongRange.of(keys[0].asLongs());
            long slots = range.count();
            // An array is faster than hashing even when mostly empty, as it is after a filter on the right side.
            if (slots > 0
                    && slots <= Math.min(Integer.MAX_VALUE / 8, 64L * size + (1 << 16))
                    && memory.tryAdd(slots * Integer.BYTES)) {
                return new Dense(range.min(), (int) slots);
            }
        }
        return new Hashed(new KeyTable(Arrays.stream(keys).map(Vector::type).toList()));
    }

    void insert(Vector[] keys, int size, int[] ids);

    Finder newFinder();

    int size();

    long retainedBytes();

    /** Every row matches every other. */
    record Keyless() implements KeyIndex {
        @Override
        public void insert(Vector[] keys, int size, int[] ids) {
            Arrays.fill(ids, 0, size, 0);
        }

        @Override
        public Finder newFinder() {
            return this::insert;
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
        public void insert(Vector[] keys, int size, int[] ids) {
            table.insert(keys, size, ids);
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

    /** One integer key in a narrow range. Each NULL gets an id that nothing finds, and finds an arbitrary one. */
    final class Dense implements KeyIndex {
        private final long min;
        /** One more than each key's id, so that 0 is an absent key. */
        private final int[] slots;

        private int count;

        Dense(long min, int slots) {
            this.min = min;
            this.slots = new int[slots];
        }

        @Override
        public void insert(Vector[] keys, int size, int[] ids) {
            LongVector key = keys[0].asLongs();
            long[] values = key.values();
            for (int row = 0; row < size; row++) {
                if (key.isNull(row)) {
                    ids[row] = count++;
                    continue;
                }
                int slot = (int) (values[row] - min);
                if (slots[slot] == 0) {
                    slots[slot] = ++count;
                }
                ids[row] = slots[slot] - 1;
            }
        }

        @Override
        public Finder newFinder() {
            return (keys, size, ids) -> {
                long[] values = keys[0].asLongs().values();
                for (int row = 0; row < size; row++) {
                    long slot = values[row] - min;
                    ids[row] = slot >= 0 && slot < slots.length ? slots[(int) slot] - 1 : -1;
                }
            };
        }

        @Override
        public int size() {
            return count;
        }

        @Override
        public long retainedBytes() {
            return (long) Integer.BYTES * slots.length;
        }
    }
}
