package dev.vaterite.runtime.parquet.page;

import dev.vaterite.runtime.vector.BooleanVector;
import dev.vaterite.runtime.vector.Vector;

/** Reads booleans, PLAIN or RLE. */
final class BooleanDecoder implements ValueDecoder {
    private final HybridDecoder bits;

    BooleanDecoder(HybridDecoder bits) {
        this.bits = bits;
    }

    @Override
    public Vector read(Presence slots, IntArrays arrays) {
        int[] dense = arrays.take(slots.capacity());
        bits.read(dense, slots.count(), 1);
        int[] spread = slots.spread(dense, 0, arrays);
        boolean[] values = new boolean[slots.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = spread[i] != 0;
        }
        return new BooleanVector(values.length, values, slots.nulls());
    }

    @Override
    public void skip(int count) {
        bits.skip(count);
    }
}
