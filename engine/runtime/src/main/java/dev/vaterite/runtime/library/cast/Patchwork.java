package dev.vaterite.runtime.library.cast;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Storage;
import dev.vaterite.runtime.vector.ConstantVector;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.Nulls;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.runtime.vector.VectorBuilder;
import java.util.Arrays;
import java.util.List;

/** Joins results that were computed for different rows of one batch. */
public final class Patchwork {
    private Patchwork() {}

    /** One vector from parts, of which the later override the earlier. Rows that are in no part are NULL. */
    public static Vector join(DataType type, int size, List<VariantParts.Part> parts) {
        if (parts.isEmpty()) {
            return ConstantVector.ofNull(type, size);
        }
        if (parts.size() == 1 && parts.get(0).rows().isAll()) {
            return parts.get(0).values();
        }
        if (type.storage() == Storage.LONG) {
            return joinLongs(type, size, parts);
        }
        int[] sources = new int[size];
        Arrays.fill(sources, -1);
        int next = 0;
        for (VariantParts.Part part : parts) {
            int[] rows = part.rows().positions();
            for (int i = 0; i < part.rows().count(); i++) {
                sources[rows[i]] = next++;
            }
        }
        List<Vector> values = parts.stream().map(VariantParts.Part::values).toList();
        return (values.size() == 1 ? values.get(0) : VectorBuilder.concat(type, values)).gatherOrNull(sources, size);
    }

    private static Vector joinLongs(DataType type, int size, List<VariantParts.Part> parts) {
        long[] results = new long[size];
        boolean[] nulls = Nulls.all(size);
        for (VariantParts.Part part : parts) {
            LongVector longs = part.values().asLongs();
            long[] values = longs.values();
            int[] rows = part.rows().positions();
            for (int i = 0; i < longs.size(); i++) {
                results[rows[i]] = values[i];
                nulls[rows[i]] = longs.isNull(i);
            }
        }
        return new LongVector(type, size, results, nulls);
    }
}
