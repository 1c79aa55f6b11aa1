package dev.vaterite.runtime.library.cast;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.VariantVector;
import dev.vaterite.variant.VariantBytes;
import java.util.function.IntUnaryOperator;

/** Values inside variants, as slices of the same bytes. */
public final class VariantChildren {
    private VariantChildren() {}

    /** For each row that is not NULL, the value at the checked position that {@code finder} gives, or NULL for -1. */
    public static VariantVector find(VariantVector parents, IntUnaryOperator finder) {
        int size = parents.size();
        int[] offsets = new int[size];
        int[] lengths = new int[size];
        boolean[] nulls = new boolean[size];
        for (int row = 0; row < size; row++) {
            int position = parents.isNull(row) ? -1 : finder.applyAsInt(row);
            nulls[row] = position < 0;
            if (position >= 0) {
                offsets[row] = position;
                lengths[row] = VariantBytes.size(parents.data(), position, parents.limit(row));
            }
        }
        return parents.withValues(new BytesVector(DataType.VARBINARY, size, parents.data(), offsets, lengths, nulls));
    }
}
