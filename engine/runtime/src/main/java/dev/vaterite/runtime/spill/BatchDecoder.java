package dev.vaterite.runtime.spill;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.ArrayVector;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BooleanVector;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.ConstantVector;
import dev.vaterite.runtime.vector.DictionaryVector;
import dev.vaterite.runtime.vector.DoubleVector;
import dev.vaterite.runtime.vector.Int128Vector;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.RowVector;
import dev.vaterite.runtime.vector.VariantVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.LittleEndian;
import dev.vaterite.variant.VariantMetadata;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads what {@link BatchEncoder} wrote, and trusts it. */
public final class BatchDecoder {
    private final byte[] bytes;
    private int position;

    private BatchDecoder(byte[] bytes) {
        this.bytes = bytes;
    }

    /** The batch at the start of the bytes. It shares no memory with them. */
    public static Batch decode(List<DataType> types, byte[] bytes) {
        BatchDecoder decoder = new BatchDecoder(bytes);
        int size = (int) decoder.readLong();
        return Batch.of(size, decoder.readVectors(types, size));
    }

    private List<Vector> readVectors(List<DataType> types, int size) {
        List<Vector> vectors = new ArrayList<>();
        for (DataType type : types) {
            vectors.add(readVector(type, size));
        }
        return vectors;
    }

    private Vector readVector(DataType type, int size) {
        int form = bytes[position++];
        if (form == BatchEncoder.CONSTANT) {
            return new ConstantVector(readVector(type, 1), size);
        }
        if (form == BatchEncoder.DICTIONARY) {
            Vector dictionary = readVector(type, (int) readLong());
            return new DictionaryVector(size, readInts(size), dictionary);
        }
        boolean[] nulls = form == BatchEncoder.FLAT_WITH_NULLS ? readBits(size) : null;
        return switch (type.storage()) {
            case BOOLEAN -> {
                Vector booleans = new BooleanVector(size, readBits(size), nulls);
                yield type.is(Kind.NULL) ? ConstantVector.ofNull(type, size) : booleans;
            }
            case LONG -> new LongVector(type, size, readLongs(size), nulls);
            case DOUBLE -> new DoubleVector(type, size, readDoubles(size), nulls);
            case INT128 -> new Int128Vector(type, size, readLongs(size), readLongs(size), nulls);
            case BYTES -> readSlices(type, size, nulls);
            case VARIANT -> readVariants(size, nulls);
            case ARRAY -> {
                int[] lengths = readInts(size);
                int[] offsets = offsets(lengths);
                yield new ArrayVector(type, size, offsets, lengths, readVector(type.element(), offsets[size]), nulls);
            }
            case ROW -> new RowVector(type, size, readVectors(Field.types(type.fields()), size), nulls);
        };
    }

    private VariantVector readVariants(int size, boolean @Nullable [] nulls) {
        VariantMetadata[] table = new VariantMetadata[(int) readLong()];
        for (int id = 0; id < table.length; id++) {
            table[id] = VariantMetadata.of(readBytes((int) readLong()));
        }
        int[] ids = readInts(size);
        return new VariantVector(readSlices(DataType.VARBINARY, size, nulls), table, ids);
    }

    private BytesVector readSlices(DataType type, int size, boolean @Nullable [] nulls) {
        int[] lengths = readInts(size);
        int[] offsets = offsets(lengths);
        return new BytesVector(type, size, readBytes(offsets[size]), offsets, lengths, nulls);
    }

    /** Where each slice starts, and then where the last ends. */
    private static int[] offsets(int[] lengths) {
        int[] offsets = new int[lengths.length + 1];
        for (int i = 0; i < lengths.length; i++) {
            offsets[i + 1] = offsets[i] + lengths[i];
        }
        return offsets;
    }

    private byte[] readBytes(int length) {
        position += length;
        return Arrays.copyOfRange(bytes, position - length, position);
    }

    private boolean[] readBits(int size) {
        boolean[] bits = new boolean[size];
        for (int i = 0; i < size; i++) {
            bits[i] = (bytes[position + (i >>> 3)] >> (i & 7) & 1) != 0;
        }
        position += (size + 7) >>> 3;
        return bits;
    }

    private double[] readDoubles(int size) {
        double[] values = new double[size];
        for (int i = 0; i < size; i++) {
            values[i] = Double.longBitsToDouble(readLong());
        }
        return values;
    }

    private int[] readInts(int size) {
        long[] wide = readLongs(size);
        int[] values = new int[size];
        for (int i = 0; i < size; i++) {
            values[i] = (int) wide[i];
        }
        return values;
    }

    private long[] readLongs(int size) {
        long min = readLong();
        int width = bytes[position++];
        long[] values = new long[size];
        for (int i = 0; i < size; i++) {
            values[i] = min + LittleEndian.getPadded(bytes, position + i * width, width);
        }
        position += size * width;
        return values;
    }

    private long readLong() {
        position += Long.BYTES;
        return LittleEndian.getLong(bytes, position - Long.BYTES);
    }
}
