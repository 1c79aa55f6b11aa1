package dev.vaterite.runtime.write;

import dev.vaterite.runtime.vector.ArrayVector;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.ShreddedVector;
import dev.vaterite.runtime.vector.VariantVector;
import dev.vaterite.runtime.vector.Vector;

/** About how many bytes each row has. The figure depends on the row alone, and not on the batch that it came in. */
final class RowSizes {
    private RowSizes() {}

    static long[] of(Batch batch) {
        long[] sizes = new long[batch.size()];
        for (Vector column : batch.columns()) {
            add(column, sizes);
        }
        return sizes;
    }

    private static void add(Vector vector, long[] sizes) {
        switch (vector.type().storage()) {
            case BYTES -> addBytes(vector.asBytes(), sizes);
            case VARIANT -> addVariants(vector, sizes);
            case ROW -> {
                for (int member = 0; member < vector.type().fields().size(); member++) {
                    add(vector.asRows().member(member), sizes);
                }
            }
            case ARRAY -> {
                ArrayVector arrays = vector.asArrays().packed();
                long[] elements = new long[arrays.elements().size()];
                add(arrays.elements(), elements);
                for (int row = 0, element = 0; row < sizes.length; row++) {
                    sizes[row] += Long.BYTES;
                    for (int i = 0; i < arrays.lengths()[row]; i++) {
                        sizes[row] += elements[element++];
                    }
                }
            }
            default -> addNumbers(sizes);
        }
    }

    private static void addVariants(Vector vector, long[] sizes) {
        if (vector instanceof ShreddedVector shredded) {
            // A leaf that is NULL throughout a batch may have any encoding, so such rows must count for nothing.
            long[] typed = new long[sizes.length];
            add(shredded.typed(), typed);
            boolean[] nulls = shredded.typed().nulls();
            for (int row = 0; row < sizes.length; row++) {
                sizes[row] += nulls != null && nulls[row] ? 0 : typed[row];
            }
        }
        VariantVector variants = vector instanceof ShreddedVector shredded ? shredded.residual() : vector.asVariants();
        if (variants == null) {
            return;
        }
        int[] lengths = variants.values().lengths();
        for (int row = 0; row < sizes.length; row++) {
            sizes[row] += variants.isNull(row)
                    ? 0
                    : Long.BYTES + lengths[row] + variants.metadata(row).length();
        }
    }

    private static void addBytes(BytesVector slices, long[] sizes) {
        int[] lengths = slices.lengths();
        for (int row = 0; row < sizes.length; row++) {
            sizes[row] += Long.BYTES + (slices.isNull(row) ? 0 : lengths[row]);
        }
    }

    private static void addNumbers(long[] sizes) {
        for (int row = 0; row < sizes.length; row++) {
            sizes[row] += Long.BYTES;
        }
    }
}
