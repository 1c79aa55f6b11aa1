package dev.vaterite.runtime.parquet.column;

import dev.vaterite.runtime.parquet.page.LeafReader;
import dev.vaterite.runtime.parquet.schema.Node;
import dev.vaterite.runtime.vector.ArrayVector;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.Vector;

/**
 * Reads lists, maps and shredded arrays, with the elements of the chosen ones only.
 *
 * @param witness a leaf below, whose levels tell where each list starts
 */
record ListReader(Node.Repeated node, LeafReader witness, ColumnReader element) implements ColumnReader {
    @Override
    public Vector read(Selection chosen, int slots) {
        int[] starts = witness.levels().starts(node.nesting(), node.elementNesting());
        Slots.check(starts.length - 1, slots, witness);
        int count = chosen.count();
        int total = starts[slots];
        int[] offsets = starts;
        int[] lengths = new int[count];
        Selection elements = Selection.all(total);
        if (chosen.isAll()) {
            for (int i = 0; i < count; i++) {
                lengths[i] = starts[i + 1] - starts[i];
            }
        } else {
            int[] lists = chosen.positions();
            int[] positions = new int[total];
            int kept = 0;
            offsets = new int[count];
            for (int i = 0; i < count; i++) {
                offsets[i] = kept;
                for (int position = starts[lists[i]]; position < starts[lists[i] + 1]; position++) {
                    positions[kept++] = position;
                }
                lengths[i] = kept - offsets[i];
            }
            elements = Selection.of(positions, kept, total);
        }
        return new ArrayVector(
                node.type(),
                count,
                offsets,
                lengths,
                element.read(elements, total),
                Slots.nulls(node.nesting(), witness, chosen, slots));
    }
}
