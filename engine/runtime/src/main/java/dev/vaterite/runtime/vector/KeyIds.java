package dev.vaterite.runtime.vector;

import dev.vaterite.variant.VariantKey;
import dev.vaterite.variant.VariantKeySet;
import dev.vaterite.variant.VariantMetadata;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The ids that the keys of some paths have in each metadata of a batch. One pass over a metadata resolves them all, so
 * paths into the same column share one of these. One thread uses it at a time.
 */
public final class KeyIds {
    private final Map<VariantKey, Integer> places = new LinkedHashMap<>();
    private @Nullable VariantKeySet keys;
    private VariantMetadata[] table = {};
    private int[] @Nullable [] idsByEntry = new int[0][];

    /** Where a key's id will be in what {@link #in} gives. Keys are added before any is resolved. */
    int add(VariantKey key) {
        return places.computeIfAbsent(key, added -> places.size());
    }

    /** Turns to the metadata table of a batch. */
    void use(VariantMetadata[] metadataTable) {
        if (metadataTable != table) {
            table = metadataTable;
            idsByEntry = new int[table.length][];
        }
    }

    /** What {@link VariantKey#resolve} gives for a key in an entry of the table. */
    int in(int entry, int place) {
        int[] ids = idsByEntry[entry];
        return (ids == null ? resolve(entry) : ids)[place];
    }

    private int[] resolve(int entry) {
        if (keys == null) {
            keys = new VariantKeySet(List.copyOf(places.keySet()));
        }
        int[] ids = new int[keys.size()];
        keys.resolve(table[entry], ids, 0);
        idsByEntry[entry] = ids;
        return ids;
    }
}
