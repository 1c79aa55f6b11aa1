package dev.vaterite.runtime.hash;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Storage;
import dev.vaterite.runtime.vector.DictionaryVector;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.runtime.vector.VectorBuilder;
import org.jspecify.annotations.Nullable;

/** Numbers the values of a key column that has no fixed width: strings, variants, arrays, maps and rows. */
final class InternedColumn {
    /** Values that repeat at least this often come out as a dictionary. */
    private static final int ROWS_PER_ENTRY = 4;

    private final DataType type;
    private final BytesTable table = new BytesTable();

    /** The first value seen for each id, where the table holds only an encoding that cannot be undone. */
    private final @Nullable VectorBuilder originals;

    private @Nullable Vector all;

    InternedColumn(DataType type) {
        this.type = type;
        this.originals = type.storage() == Storage.BYTES ? null : VectorBuilder.of(type, 16);
    }

    int size() {
        return table.size;
    }

    long retainedBytes() {
        return table.retainedBytes() + (originals == null ? 0 : originals.retainedBytes());
    }

    void number(Vector values, boolean add, Scratch scratch, int[] ids) {
        table.number(originals == null ? values.asBytes() : KeyEncoder.encode(values), add, scratch, ids);
        for (int row = 0; originals != null && originals.size() < table.size; row++) {
            if (ids[row] == originals.size()) {
                originals.append(values, row);
            }
        }
    }

    synchronized Vector values(int[] ids, int count) {
        if (originals == null && table.size > count / ROWS_PER_ENTRY) {
            return table.keys(type, ids, count);
        }
        if (all == null || all.size() != table.size) {
            all = originals == null ? table.keys(type, Selection.run(0, table.size), table.size) : originals.build();
        }
        return table.size > count / ROWS_PER_ENTRY ? all.gather(ids, count) : new DictionaryVector(count, ids, all);
    }
}
