package dev.vaterite.runtime.parquet.column;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.ConstantVector;
import dev.vaterite.runtime.vector.DictionaryVector;
import dev.vaterite.runtime.vector.ShreddedVector;
import dev.vaterite.runtime.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One dictionary for a typed leaf and the {@code value} beside it, when each has its own. A path whose type drifts is then
 * cast or compared once for each distinct value, like any other.
 */
final class JoinedDictionary {
    private @Nullable Vector typedSource;
    private @Nullable Vector restSource;
    private Vector entries = ConstantVector.ofNull(DataType.VARIANT, 1);

    // Each source entry's place among the joined ones, where the first is NULL.
    private int[] typedPlaces = {};
    private int[] restPlaces = {};

    /** The variants; or null if the dictionaries are too large to pay, or some row is in both parts. */
    @Nullable
    DictionaryVector join(DictionaryVector typed, DictionaryVector rest) {
        if (typed.dictionary().size() + rest.dictionary().size() > Batch.ROWS) {
            return null;
        }
        if (typed.dictionary() != typedSource || rest.dictionary() != restSource) {
            build(typed.dictionary(), rest.dictionary());
        }
        int[] ids = new int[typed.size()];
        return combine(typed.ids(), rest.ids(), ids) ? new DictionaryVector(ids.length, ids, entries) : null;
    }

    private boolean combine(int[] typedIds, int[] restIds, int[] ids) {
        int both = 0;
        for (int row = 0; row < ids.length; row++) {
            int typed = typedPlaces[typedIds[row]];
            int rest = restPlaces[restIds[row]];
            ids[row] = typed + rest;
            both |= typed * rest;
        }
        return both == 0;
    }

    private void build(Vector typed, Vector rest) {
        int size = 1 + typed.size() + rest.size();
        entries = new ShreddedVector(
                spread(typed, 1, size), spread(rest, 1 + typed.size(), size).asVariants());
        typedPlaces = places(typed, 1);
        restPlaces = places(rest, 1 + typed.size());
        typedSource = typed;
        restSource = rest;
    }

    private static Vector spread(Vector source, int first, int size) {
        int[] positions = new int[size];
        Arrays.setAll(positions, place -> place - first < source.size() ? place - first : -1);
        return source.gatherOrNull(positions, size);
    }

    private static int[] places(Vector source, int first) {
        int[] places = new int[source.size()];
        Arrays.setAll(places, entry -> source.isNull(entry) ? 0 : first + entry);
        return places;
    }
}
