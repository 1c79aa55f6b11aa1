package dev.vaterite.runtime.parquet.column;

import dev.vaterite.runtime.parquet.page.LeafReader;
import dev.vaterite.runtime.parquet.schema.Nesting;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.ShreddedVector;
import dev.vaterite.runtime.vector.Vector;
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
        if (absent != null && Arrays.equals(empty, 0, count, absent, 0, count)) {
            return values;
        }
        return ShreddedVector.orVariantNull(values).nullWhere(absent);
    }
}
