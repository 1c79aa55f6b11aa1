package dev.vaterite.runtime.write;

import dev.vaterite.runtime.vector.ArrayVector;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.VariantVector;
import dev.vaterite.runtime.vector.Vector;
import java.util.Arrays;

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
            case BYTES -> {
                BytesVector slices = vector.asBytes();
                Arrays.setAll(sizes, row -> sizes[row] + Long.BYTES + (slices.isNull(row) ? 0 : slices.lengths()[row]));
            }
            case VARIANT -> {
                VariantVector variants = vector.asVariants();
                add(variants.values(), sizes);
                Arrays.setAll(
                        sizes,
                        row -> sizes[row]
                                + (variants.isNull(row)
                                        ? 0
                                        : variants.metadata(row).length()));
            }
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
            default -> Arrays.setAll(sizes, row -> sizes[row] + Long.BYTES);
        }
    }
}
