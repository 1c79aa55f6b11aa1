package dev.vaterite.runtime.join;

import dev.vaterite.runtime.hash.KeyTable;
import dev.vaterite.runtime.spill.MemoryShare;
import dev.vaterite.runtime.vector.LongRange;
import dev.vaterite.runtime.vector.Vector;
import java.util.Arrays;

/** Numbers the distinct keys of the right side from 0, in order of appearance. Once filled, many threads may search it. */
sealed interface KeyIndex permits KeyIndex.Keyless, KeyIndex.Hashed, IntegerIndex {
    /** Sets each row's id, or -1 for a key that is absent. One thread's. */
    @FunctionalInterface
    interface Finder {
        void find(Vector[] keys, int size, int[] ids);
    }

    /**
     * An empty index that suits these keys. If it is large for their number, its memory has been claimed.
     *
     * @param ranges those of the keys that are stored as integers
     */
    static KeyIndex suiting(Vector[] keys, LongRange[] ranges, MemoryShare memory) {
        if (keys.length == 0) {
            return new Keyless();
        }
        long bytes = keys.length == 1 ? IntegerIndex.bytesFor(ranges[0], keys[0].size()) : -1;
        if (bytes >= 0 && memory.tryAdd(bytes)) {
            return new IntegerIndex(keys[0].asLongs(), ranges[0]);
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
}
