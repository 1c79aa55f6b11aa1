package dev.vaterite.runtime.hash;

import dev.vaterite.runtime.sort.KeyEncoder;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Storage;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.runtime.vector.VectorBuilder;
import org.jspecify.annotations.Nullable;

/** Numbers the values of a key column that has no fixed width: strings, variants, arrays, maps and rows. */
final class InternedColumn {
    private final DataType type;
    private final BytesTable table = new BytesTable();

    /** The first value seen for each id, where the table holds only an encoding that cannot be undone. */
    private final @Nullable VectorBuilder originals;

    private @Nullable Vector builtOriginals;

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
        if (originals == null) {
            return table.keys(type, ids, count);
        }
        if (builtOriginals == null || builtOriginals.size() != originals.size()) {
            builtOriginals = originals.build();
        }
        return builtOriginals.gather(ids, count);
    }
}
