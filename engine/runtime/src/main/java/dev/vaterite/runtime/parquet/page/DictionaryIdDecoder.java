package dev.vaterite.runtime.parquet.page;

import dev.vaterite.runtime.parquet.io.Failures;
import dev.vaterite.runtime.vector.DictionaryVector;
import dev.vaterite.runtime.vector.Vector;

/** Reads positions in a chunk's dictionary, and keeps them as such. */
final class DictionaryIdDecoder implements ValueDecoder {
    private final HybridDecoder ids;
    private final Dictionary dictionary;

    DictionaryIdDecoder(Dictionary dictionary, PageBytes input) {
        int width = input.readByte();
        this.ids = new HybridDecoder(input, width);
        this.dictionary = dictionary;
    }

    @Override
    public Vector read(Presence slots, IntArrays arrays) {
        int count = slots.count();
        int[] dense = arrays.take(slots.capacity());
        if (ids.read(dense, count, dictionary.size() - 1)) {
            check(dense, count, dictionary.size() - 1);
        }
        return new DictionaryVector(
                slots.size(), slots.spread(dense, dictionary.size(), arrays), dictionary.entries(count < slots.size()));
    }

    private static void check(int[] ids, int count, int last) {
        int signs = 0;
        for (int i = 0; i < count; i++) {
            signs |= last - ids[i] | ids[i];
        }
        if (signs < 0) {
            throw Failures.damaged("a page refers to an entry that its dictionary does not have");
        }
    }

    @Override
    public void skip(int count) {
        ids.skip(count);
    }
}
