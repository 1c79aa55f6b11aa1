package dev.vaterite.runtime.parquet.column;

import dev.vaterite.runtime.parquet.page.LeafReader;
import dev.vaterite.runtime.parquet.schema.Nesting;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.VariantVectorBuilder;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.Variant;
import java.util.Arrays;

/**
 * Reads a whole VARIANT column. A variant that is there, but has neither a value nor a typed value, is a variant null.
 *
 * @param witness a leaf below, whose levels tell where the variant is SQL NULL
 */
record VariantRootReader(Nesting nesting, LeafReader witness, ColumnReader content) implements ColumnReader {
    @Override
    public Vector read(Selection chosen, int slots) {
        Vector values = content.read(chosen, slots);
        boolean[] empty = values.nulls();
        if (empty == null) {
            return values;
        }
        boolean[] absent = Slots.nulls(nesting, witness, chosen, slots);
        int count = chosen.count();
        boolean[] sqlNulls = absent == null ? new boolean[count] : absent;
        if (Arrays.equals(empty, 0, count, sqlNulls, 0, count)) {
            return values;
        }
        VariantVectorBuilder filled = new VariantVectorBuilder(count);
        for (int row = 0; row < count; row++) {
            if (empty[row] && !sqlNulls[row]) {
                filled.appendVariant(Variant.NULL);
            } else {
                filled.append(values, row);
            }
        }
        return filled.build();
    }
}
