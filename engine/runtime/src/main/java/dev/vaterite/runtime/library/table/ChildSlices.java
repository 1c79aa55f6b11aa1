package dev.vaterite.runtime.library.table;

import dev.vaterite.runtime.library.variant.Children;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.BytesVectorBuilder;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.VariantVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ChildCursor;

/** Values within encoded variants, as slices of the same bytes, and their keys. */
final class ChildSlices {
    private static final int ELEMENT = -1;

    private final VariantVector source;
    private final int[] parents;
    private final int[] offsets;
    private final int[] lengths;

    private final int[] keyIds;
    private int size;

    /** {@code parents} says which row of the source each child lies in, by the time that a column is asked for. */
    ChildSlices(VariantVector source, int[] parents) {
        this.source = source;
        this.parents = parents;
        offsets = new int[parents.length];
        lengths = new int[parents.length];
        keyIds = new int[parents.length];
    }

    void add(ChildCursor child, boolean isField) {
        offsets[size] = child.position();
        lengths[size] = child.limit() - child.position();
        keyIds[size++] = isField ? child.keyId() : ELEMENT;
    }

    Vector keys(Selection rows) {
        BytesVectorBuilder keys = new BytesVectorBuilder(DataType.VARCHAR, rows.count());
        int[] wanted = rows.positions();
        for (int i = 0; i < rows.count(); i++) {
            if (keyIds[wanted[i]] == ELEMENT) {
                keys.appendNull();
            } else {
                Children.appendKey(source.metadata(parents[wanted[i]]), keyIds[wanted[i]], keys);
            }
        }
        return keys.build();
    }

    Vector values(Selection rows) {
        return source.gather(parents, size)
                .withValues(new BytesVector(DataType.VARBINARY, size, source.data(), offsets, lengths, null))
                .gather(rows);
    }
}
