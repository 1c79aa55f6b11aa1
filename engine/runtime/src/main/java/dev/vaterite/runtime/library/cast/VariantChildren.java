package dev.vaterite.runtime.library.cast;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.ArrayVector;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.DictionaryVector;
import dev.vaterite.runtime.vector.Interleaving;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.ShreddedVector;
import dev.vaterite.runtime.vector.VariantVector;
import dev.vaterite.runtime.vector.Vector;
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

    /** The elements of each row, packed; NULL for a row that is not an array. */
    public static ArrayVector elements(Vector source) {
        DataType type = DataType.array(DataType.VARIANT);
        Vector variants = DictionaryVector.unwrap(source);
        if (variants instanceof ShreddedVector shredded
                && shredded.typed().type().is(Kind.ARRAY)) {
            VariantVector residual = shredded.residual();
            Vector typed = NestedCasts.open(shredded, type);
            if (residual == null) {
                return typed.asArrays();
            }
            ArrayVector encoded = elements(residual);
            Selection others = Selection.where(encoded.nulls(), false, encoded.size());
            return (others.count() == 0 ? typed : Interleaving.replace(typed, others, encoded.gather(others)))
                    .asArrays()
                    .packed();
        }
        VariantVector encoded = variants.asVariants();
        boolean[] others = new boolean[encoded.size()];
        for (int row = 0; row < others.length; row++) {
            others[row] = encoded.isNull(row) || !VariantBytes.isArray(encoded.data(), encoded.position(row));
        }
        return NestedCasts.openAsArrays(encoded.nullWhere(others).asVariants(), type);
    }
}
