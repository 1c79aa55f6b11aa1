package dev.vaterite.runtime.parquet.page;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.Vector;

/** Reads DELTA_LENGTH_BYTE_ARRAY: all the lengths, then all the bytes. */
final class DeltaLengthDecoder implements ValueDecoder {
    private final DataType type;
    private final DeltaIntegerDecoder sizes;
    private final PageBytes input;

    DeltaLengthDecoder(DataType type, PageBytes input) {
        this.type = type;
        this.sizes = DeltaIntegerDecoder.ofLengths(input);
        this.input = input;
    }

    @Override
    public Vector read(Presence slots, IntArrays arrays) {
        int[] offsets = arrays.take(slots.capacity());
        int[] lengths = arrays.take(slots.capacity());
        for (int i = 0; i < slots.count(); i++) {
            lengths[i] = (int) sizes.next();
            offsets[i] = input.take(lengths[i]);
        }
        return slots.spread(type, input.data, offsets, lengths, arrays);
    }

    @Override
    public void skip(int count) {
        for (int i = 0; i < count; i++) {
            input.take(sizes.next());
        }
    }
}
