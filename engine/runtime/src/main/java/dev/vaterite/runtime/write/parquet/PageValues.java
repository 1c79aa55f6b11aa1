package dev.vaterite.runtime.write.parquet;

import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.DoubleVector;
import dev.vaterite.runtime.vector.FlatVector;
import dev.vaterite.runtime.vector.Int128Vector;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.variant.ByteSink;
import dev.vaterite.variant.LittleEndian;
import java.util.Arrays;
import org.apache.parquet.format.Type;

/** The values of one page, one after another: as PLAIN lays them out, but without lengths and with a byte a boolean. */
final class PageValues {
    private final Type type;
    private final int width;
    private final ByteSink bytes = new ByteSink();
    private int[] offsets = new int[16];
    private int count;

    PageValues(Type type) {
        this.type = type;
        this.width = switch (type) {
            case BOOLEAN -> 1;
            case INT32, FLOAT -> Integer.BYTES;
            case INT64, DOUBLE -> Long.BYTES;
            case FIXED_LEN_BYTE_ARRAY -> 16;
            default -> 0;
        };
    }

    Type type() {
        return type;
    }

    int count() {
        return count;
    }

    byte[] bytes() {
        return bytes.bytes();
    }

    int size() {
        return bytes.size();
    }

    /** Where a value starts, and the one before it ends. */
    int offset(int index) {
        return width == 0 ? offsets[index] : index * width;
    }

    /** An INT32 or INT64, or the bits of a FLOAT or DOUBLE. */
    long number(int index) {
        return width == Long.BYTES
                ? LittleEndian.getLong(bytes.bytes(), index * Long.BYTES)
                : LittleEndian.getInt(bytes.bytes(), index * Integer.BYTES);
    }

    /** Adds as many of the low bytes as the type has. */
    void add(long bits) {
        LittleEndian.putLong(bytes.reserve(Long.BYTES), bytes.size(), bits);
        bytes.setSize(bytes.size() + width);
        count++;
    }

    /** Adds a number of 128 bits, which Parquet stores big-endian. */
    void add(long high, long low) {
        byte[] target = bytes.reserve(width);
        LittleEndian.putLong(target, bytes.size(), Long.reverseBytes(high));
        LittleEndian.putLong(target, bytes.size() + Long.BYTES, Long.reverseBytes(low));
        bytes.setSize(bytes.size() + width);
        count++;
    }

    void add(byte[] source, int offset, int length) {
        bytes.append(source, offset, length);
        if (++count == offsets.length) {
            offsets = Arrays.copyOf(offsets, 2 * count);
        }
        offsets[count] = bytes.size();
    }

    /** Adds some rows of a vector that has no NULL. */
    void addRange(FlatVector vector, int from, int to) {
        if (vector instanceof BytesVector slices) {
            for (int row = from; row < to; row++) {
                add(slices.data(), slices.offsets()[row], slices.lengths()[row]);
            }
        } else if (vector instanceof LongVector longs) {
            for (int row = from; row < to; row++) {
                add(longs.values()[row]);
            }
        } else if (vector instanceof DoubleVector doubles) {
            for (int row = from; row < to; row++) {
                double value = doubles.values()[row];
                add(type == Type.FLOAT ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value));
            }
        } else if (vector instanceof Int128Vector decimals) {
            for (int row = from; row < to; row++) {
                add(decimals.high()[row], decimals.low()[row]);
            }
        } else {
            boolean[] truths = vector.asBooleans().values();
            for (int row = from; row < to; row++) {
                add(truths[row] ? 1 : 0);
            }
        }
    }

    void clear() {
        bytes.clear();
        count = 0;
    }
}
