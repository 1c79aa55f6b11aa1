package dev.vaterite.runtime.spill;

import dev.vaterite.runtime.vector.ArrayVector;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.ConstantVector;
import dev.vaterite.runtime.vector.DictionaryVector;
import dev.vaterite.runtime.vector.FlatVector;
import dev.vaterite.runtime.vector.LongRange;
import dev.vaterite.runtime.vector.VariantVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ByteSink;
import dev.vaterite.variant.LittleEndian;
import dev.vaterite.variant.VariantMetadata;
import java.util.Arrays;

/**
 * Writes a batch as bytes for {@link BatchDecoder}, which must be told the types. It is not a format to store.
 *
 * <p>A batch is its row count and its columns. A column starts with a byte that names its form. Truth values take a bit
 * each. Integers are their minimum, a width in bytes, and each one's distance from the minimum in that width.
 */
public final class BatchEncoder {
    static final int FLAT = 0;
    static final int FLAT_WITH_NULLS = 1;
    static final int CONSTANT = 2;
    static final int DICTIONARY = 3;

    private final ByteSink out;

    private BatchEncoder(ByteSink out) {
        this.out = out;
    }

    /** Appends the batch. */
    public static void encode(Batch batch, ByteSink out) {
        BatchEncoder encoder = new BatchEncoder(out);
        encoder.writeLong(batch.size());
        for (Vector column : batch.columns()) {
            encoder.writeVector(column);
        }
    }

    private void writeVector(Vector vector) {
        if (vector instanceof ConstantVector constant) {
            out.append(CONSTANT);
            writeVector(constant.value());
        } else if (vector instanceof DictionaryVector coded
                && coded.dictionary().size() <= coded.size() / 2) {
            out.append(DICTIONARY);
            writeLong(coded.dictionary().size());
            writeVector(coded.dictionary());
            writeInts(coded.ids(), coded.size());
        } else {
            FlatVector flat = vector.flat();
            boolean[] nulls = flat.nulls();
            out.append(nulls == null ? FLAT : FLAT_WITH_NULLS);
            if (nulls != null) {
                writeBits(nulls, flat.size());
            }
            writeValues(flat, flat.size());
        }
    }

    private void writeValues(FlatVector vector, int size) {
        switch (vector.type().storage()) {
            case BOOLEAN -> writeBits(vector.asBooleans().values(), size);
            case LONG -> writeLongs(vector.asLongs().values(), size);
            case DOUBLE -> {
                double[] values = vector.asDoubles().values();
                for (int row = 0; row < size; row++) {
                    writeLong(Double.doubleToRawLongBits(values[row]));
                }
            }
            case INT128 -> {
                writeLongs(vector.asInt128s().high(), size);
                writeLongs(vector.asInt128s().low(), size);
            }
            case BYTES -> writeBytes(vector.asBytes());
            case VARIANT -> writeVariants(vector.asVariants());
            case ARRAY -> {
                ArrayVector arrays = vector.asArrays().packed();
                writeInts(arrays.lengths(), size);
                writeVector(arrays.elements());
            }
            case ROW -> {
                for (int member = 0; member < vector.type().fields().size(); member++) {
                    writeVector(vector.asRows().member(member));
                }
            }
        }
    }

    private void writeVariants(VariantVector variants) {
        // The copy has each metadata that is in use once, and no other.
        VariantVector compact = variants.copy().asVariants();
        writeLong(compact.metadataTable().length);
        for (VariantMetadata metadata : compact.metadataTable()) {
            writeLong(metadata.length());
            out.append(metadata.bytes(), metadata.offset(), metadata.length());
        }
        long[] ids = new long[compact.size()];
        Arrays.setAll(ids, compact::metadataId);
        writeLongs(ids, ids.length);
        writeBytes(compact.values());
    }

    private void writeBytes(BytesVector bytes) {
        long[] lengths = new long[bytes.size()];
        long total = 0;
        for (int row = 0; row < lengths.length; row++) {
            lengths[row] = bytes.isNull(row) ? 0 : bytes.lengths()[row];
            total += lengths[row];
        }
        writeLongs(lengths, lengths.length);
        out.reserve(total);
        for (int row = 0; row < lengths.length; row++) {
            out.append(bytes.data(), bytes.offsets()[row], (int) lengths[row]);
        }
    }

    private void writeBits(boolean[] bits, int size) {
        for (int from = 0; from < size; from += Byte.SIZE) {
            int packed = 0;
            for (int bit = Math.min(Byte.SIZE, size - from) - 1; bit >= 0; bit--) {
                packed = packed << 1 | (bits[from + bit] ? 1 : 0);
            }
            out.append(packed);
        }
    }

    private void writeInts(int[] values, int size) {
        long[] widened = new long[size];
        for (int i = 0; i < size; i++) {
            widened[i] = values[i];
        }
        writeLongs(widened, size);
    }

    private void writeLongs(long[] values, int size) {
        LongRange range = LongRange.of(values, null, 0, size);
        long min = range.min();
        int width = (range.bits() + Byte.SIZE - 1) / Byte.SIZE;
        writeLong(min);
        out.append(width);
        byte[] bytes = out.reserve((long) width * size + Long.BYTES);
        int position = out.size();
        for (int i = 0; i < size; i++) {
            LittleEndian.putLong(bytes, position, values[i] - min);
            position += width;
        }
        out.setSize(position);
    }

    private void writeLong(long value) {
        LittleEndian.putLong(out.reserve(Long.BYTES), out.size(), value);
        out.setSize(out.size() + Long.BYTES);
    }
}
