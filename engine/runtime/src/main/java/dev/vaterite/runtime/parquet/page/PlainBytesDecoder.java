package dev.vaterite.runtime.parquet.page;

import dev.vaterite.runtime.parquet.io.Failures;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.LittleEndian;
import java.util.Arrays;

/** Reads PLAIN byte arrays, each after its length, as slices of the page. */
final class PlainBytesDecoder implements ValueDecoder {
    private final DataType type;
    private final PageBytes input;

    PlainBytesDecoder(DataType type, PageBytes input) {
        this.type = type;
        this.input = input;
    }

    @Override
    public Vector read(Presence slots, IntArrays arrays) {
        int count = slots.count();
        int[] offsets = arrays.take(slots.capacity());
        int[] lengths = arrays.take(slots.capacity());
        int alike = readAlike(offsets, lengths, count);
        byte[] data = input.data;
        int end = input.end;
        int position = input.position;
        for (int i = alike; i < count; i++) {
            int length = LittleEndian.getInt(data, position);
            position += Integer.BYTES;
            if (length < 0 || length > end - position) {
                throw Failures.pageEndsEarly();
            }
            offsets[i] = position;
            lengths[i] = length;
            position += length;
        }
        input.position = position;
        return slots.spread(type, data, offsets, lengths, arrays);
    }

    /**
     * Reads values for as long as they have the first one's length, as ids and dates do, and returns how many. Here no
     * load waits for the one before it.
     */
    private int readAlike(int[] offsets, int[] lengths, int count) {
        byte[] data = input.data;
        int position = input.position;
        int length = LittleEndian.getInt(data, position);
        int stride = length + Integer.BYTES;
        int most = stride < Integer.BYTES ? 0 : Math.min(count, input.remaining() / stride);
        int alike = 0;
        for (; alike < most && LittleEndian.getInt(data, position) == length; alike++, position += stride) {
            offsets[alike] = position + Integer.BYTES;
        }
        Arrays.fill(lengths, 0, alike, length);
        input.position = position;
        return alike;
    }

    @Override
    public void skip(int count) {
        for (int i = 0; i < count; i++) {
            input.take(LittleEndian.getInt(input.data, input.take(Integer.BYTES)));
        }
    }
}
