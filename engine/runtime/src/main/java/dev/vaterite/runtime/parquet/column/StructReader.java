package dev.vaterite.runtime.parquet.column;

import dev.vaterite.runtime.parquet.page.LeafReader;
import dev.vaterite.runtime.parquet.schema.Nesting;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.RowVector;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.Vector;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads structs, map entries and shredded objects.
 *
 * @param witness a leaf below, whose levels tell where the struct is NULL
 */
record StructReader(DataType type, Nesting nesting, LeafReader witness, List<ColumnReader> members)
        implements ColumnReader {
    @Override
    public Vector read(Selection chosen, int slots) {
        List<Vector> vectors = new ArrayList<>(members.size());
        for (ColumnReader member : members) {
            vectors.add(member.read(chosen, slots));
        }
        return new RowVector(type, chosen.count(), vectors, Slots.nulls(nesting, witness, chosen, slots));
    }
}
