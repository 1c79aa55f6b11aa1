package dev.vaterite.runtime.parquet.page;

import dev.vaterite.runtime.parquet.io.BufferPool;
import dev.vaterite.runtime.parquet.schema.Node;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.LittleEndian;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.parquet.format.Type;

/** Reads PLAIN numbers, and byte arrays of one length. */
final class FixedWidthDecoder implements ValueDecoder {
    private final Type physical;
    private final DataType type;
    private final int width;
    private final PageBytes input;

    FixedWidthDecoder(Node.Leaf leaf, PageBytes input) {
        this.physical = leaf.physical();
        this.type = leaf.storedType();
        this.width = leaf.width();
        this.input = input;
    }

    /** BYTE_STREAM_SPLIT holds every value's first byte, then every second byte, and so on. */
    static FixedWidthDecoder ofSplitStreams(Node.Leaf leaf, PageBytes input) {
        int width = leaf.width();
        int count = input.remaining() / width;
        byte[] joined = BufferPool.allocate(count * width);
        for (int part = 0; part < width && count > 0; part++) {
            int stream = input.take(count);
            for (int i = 0; i < count; i++) {
                joined[i * width + part] = input.data[stream + i];
            }
        }
        return new FixedWidthDecoder(leaf, new PageBytes(joined, 0, count * width));
    }

    @Override
    public Vector read(Presence slots, IntArrays arrays) {
        int count = slots.count();
        int start = input.take((long) count * width);
        byte[] data = input.data;
        return switch (physical) {
            case INT32, INT64 -> slots.spread(type, integers(data, start, count, new long[slots.capacity()]));
            case FLOAT, DOUBLE -> slots.spread(type, floats(data, start, count, new double[slots.capacity()]));
            default -> {
                int[] offsets = arrays.take(slots.capacity());
                int[] lengths = arrays.take(slots.capacity());
                for (int i = 0; i < count; i++) {
                    offsets[i] = start + i * width;
                    lengths[i] = width;
                }
                yield slots.spread(type, data, offsets, lengths, arrays);
            }
        };
    }

    private long[] integers(byte[] data, int start, int count, long[] values) {
        if (width == Long.BYTES) {
            words(data, start, count).asLongBuffer().get(values, 0, count);
        } else {
            for (int i = 0; i < count; i++) {
                values[i] = LittleEndian.getInt(data, start + i * Integer.BYTES);
            }
        }
        return values;
    }

    private double[] floats(byte[] data, int start, int count, double[] values) {
        if (width == Double.BYTES) {
            words(data, start, count).asDoubleBuffer().get(values, 0, count);
        } else {
            for (int i = 0; i < count; i++) {
                values[i] = Float.intBitsToFloat(LittleEndian.getInt(data, start + i * Float.BYTES));
            }
        }
        return values;
    }

    private static ByteBuffer words(byte[] data, int start, int count) {
        return ByteBuffer.wrap(data, start, count * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    }

    @Override
    public void skip(int count) {
        input.take((long) count * width);
    }
}
