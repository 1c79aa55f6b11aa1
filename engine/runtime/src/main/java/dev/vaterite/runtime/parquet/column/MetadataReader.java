package dev.vaterite.runtime.parquet.column;

import dev.vaterite.runtime.parquet.page.LeafReader;
import dev.vaterite.runtime.parquet.schema.Nesting;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.DictionaryVector;
import dev.vaterite.runtime.vector.Gather;
import dev.vaterite.runtime.vector.KeyIds;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.VariantVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.VariantMetadata;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives the values of one VARIANT column their keys. The metadata leaf is read only when this is asked to. */
final class MetadataReader {
    private final LeafReader leaf;
    private final KeyIds keyIds = new KeyIds();
    private @Nullable Vector tableSource;
    private VariantMetadata[] table = {};
    private int[] ids = {};

    MetadataReader(LeafReader leaf) {
        this.leaf = leaf;
    }

    /** What the paths into this column share. */
    KeyIds keyIds() {
        return keyIds;
    }

    /** The chosen values of a leaf, each under the metadata of the variant that it is part of. */
    VariantVector attach(BytesVector values, LeafReader source, Selection chosen, int slots) {
        int variants = load();
        Nesting outer = leaf.chunk().leaf().nesting();
        Nesting inner = source.chunk().leaf().nesting();
        int[] slotIds = ids;
        if (inner.repetition() == outer.repetition()) {
            Slots.check(variants, slots, source);
        } else {
            int[] starts = source.levels().starts(outer, inner);
            Slots.check(starts.length - 1, variants, source);
            slotIds = new int[slots];
            for (int variant = 0; variant < variants; variant++) {
                Arrays.fill(slotIds, starts[variant], starts[variant + 1], ids[variant]);
            }
        }
        return new VariantVector(
                values, table, chosen.isAll() ? slotIds : Gather.ints(slotIds, chosen.positions(), chosen.count()));
    }

    /** Brings the table and the ids up to the current batch, and returns its number of variants. */
    private int load() {
        Vector stored = leaf.values();
        if (stored instanceof DictionaryVector coded) {
            if (tableSource != coded.dictionary()) {
                table = open(coded.dictionary().asBytes());
                tableSource = coded.dictionary();
            }
            ids = coded.ids();
        } else if (tableSource != stored) {
            openDistinct(stored.asBytes());
            tableSource = stored;
        }
        return stored.size();
    }

    private static VariantMetadata[] open(BytesVector entries) {
        VariantMetadata[] opened = new VariantMetadata[entries.size()];
        Arrays.setAll(
                opened,
                entry -> entries.isNull(entry)
                        ? VariantMetadata.EMPTY
                        : VariantMetadata.of(entries.data(), entries.offsets()[entry], entries.lengths()[entry]));
        return opened;
    }

    /** Without a dictionary, neighbours that are alike still share an entry, so that keys are resolved once for them. */
    private void openDistinct(BytesVector stored) {
        byte[] data = stored.data();
        List<VariantMetadata> distinct = new ArrayList<>(List.of(VariantMetadata.EMPTY));
        int[] rowIds = new int[stored.size()];
        int lastStart = 0;
        int lastEnd = 0;
        for (int row = 0; row < rowIds.length; row++) {
            if (!stored.isNull(row)) {
                int start = stored.offsets()[row];
                int end = start + stored.lengths()[row];
                if (start == end || !Arrays.equals(data, start, end, data, lastStart, lastEnd)) {
                    distinct.add(VariantMetadata.of(data, start, end - start));
                    lastStart = start;
                    lastEnd = end;
                }
                rowIds[row] = distinct.size() - 1;
            }
        }
        table = distinct.toArray(new VariantMetadata[0]);
        ids = rowIds;
    }
}
