package dev.vaterite.runtime.vector;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.variant.ArrayLengths;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Builds a {@link BytesVector}. */
public final class BytesVectorBuilder extends VectorBuilder {
    private static final long MOST_GUESSED_BYTES = 256 << 10;

    private byte[] data = new byte[0];
    private int used;
    private int[] offsets;
    private int[] lengths;

    public BytesVectorBuilder(DataType type, int capacity) {
        super(type, capacity);
        offsets = new int[capacity];
        lengths = new int[capacity];
    }

    public void appendBytes(byte[] source, int offset, int length) {
        System.arraycopy(source, offset, reserve(length), used, length);
        commit(length);
    }

    public void appendString(String value) {
        byte[] utf8 = value.getBytes(StandardCharsets.UTF_8);
        appendBytes(utf8, 0, utf8.length);
    }

    /** An array with room for this many bytes at {@link #position()}, for writing the next value in place. */
    public byte[] reserve(long length) {
        if (length > data.length - used) {
            data = ArrayLengths.grown(data, used + length, Integer.MAX_VALUE);
        }
        return data;
    }

    public int position() {
        return used;
    }

    /** Appends the value that was written in place. */
    public void commit(int length) {
        int row = extend(1);
        offsets[row] = used;
        lengths[row] = length;
        used += length;
    }

    @Override
    public BytesVector build() {
        return new BytesVector(type, size, data, offsets, lengths, nulls);
    }

    @Override
    public long retainedBytes() {
        return data.length + 9L * offsets.length;
    }

    @Override
    void resize(int rows) {
        offsets = Arrays.copyOf(offsets, rows);
        lengths = Arrays.copyOf(lengths, rows);
    }

    @Override
    void copy(FlatVector source, int from, int to, int count) {
        BytesVector bytes = source.asBytes();
        long total = copyLengths(bytes, from, to, count);
        if (data.length == 0 && 0 < count && count < offsets.length) {
            // Room for the rows still to come, if they are much like these.
            reserve(Math.min(total * offsets.length / count * 9 / 8, MOST_GUESSED_BYTES));
        }
        reserve(total);
        copyBytes(bytes, from, to, count);
    }

    private long copyLengths(BytesVector bytes, int from, int to, int count) {
        long total = 0;
        for (int i = 0; i < count; i++) {
            lengths[to + i] = bytes.isNull(from + i) ? 0 : bytes.lengths()[from + i];
            total += lengths[to + i];
        }
        return total;
    }

    private void copyBytes(BytesVector bytes, int from, int to, int count) {
        int[] sources = bytes.offsets();
        for (int i = 0; i < count; ) {
            // Slices that follow one another go in one copy.
            int start = sources[from + i];
            int length = 0;
            do {
                offsets[to + i] = used + length;
                length += lengths[to + i++];
            } while (i < count && sources[from + i] == start + length);
            System.arraycopy(bytes.data(), start, data, used, length);
            used += length;
        }
    }
}
