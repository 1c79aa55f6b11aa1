package dev.vaterite.runtime.parquet.page;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.Vector;

/** Reads DELTA_LENGTH_BYTE_ARRAY: all the lengths, then all the bytes. */
final class DeltaLengthDecoder implements ValueDecoder {
    private final DataType type;
    private final DeltaIntegerDecoder sizes;
    private final PageBytes input;
    private long[] decoded = {};

    DeltaLengthDecoder(DataType type, PageBytes input) {
        this.type = type;
        this.sizes = DeltaIntegerDecoder.ofLengths(input);
        this.input = input;
    }

    @Override
    public Vector read(Presence slots, IntArrays arrays) {
        int[] offsets = arrays.take(slots.capacity());
        int[] lengths = arrays.take(slots.capacity());
        slice(slots.count(), offsets, lengths);
        return slots.spread(type, input.data, offsets, lengths, arrays);
    }

    @Override
    public void skip(int count) {
        slice(count, new int[count], new int[count]);
    }

    private void slice(int count, int[] offsets, int[] lengths) {
        if (decoded.length < count) {
            decoded = new long[count];
        }
        sizes.read(decoded, count);
        long position = input.position;
        int signs = 0;
        for (int i = 0; i < count; i++) {
            int length = (int) decoded[i];
            offsets[i] = (int) position;
            lengths[i] = length;
            position += length;
            signs |= length;
        }
        input.take(signs < 0 ? signs : position - input.position);
    }
}
