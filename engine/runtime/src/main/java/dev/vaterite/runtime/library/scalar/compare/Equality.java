package dev.vaterite.runtime.library.scalar.compare;

import dev.vaterite.runtime.function.Kernel;
import dev.vaterite.runtime.function.PerDictionary;
import dev.vaterite.runtime.vector.ArrayVector;
import dev.vaterite.runtime.vector.BooleanVector;
import dev.vaterite.runtime.vector.Vector;

/** Equality of two vectors of one type, for functions that search. */
public final class Equality {
    private Equality() {}

    /** The rows in which both have a value, and it is the same. */
    public static boolean[] of(Vector left, Vector right) {
        Kernel kernel = new PerDictionary((pair, size) -> SameTypeComparison.compare(Relation.EQUAL, pair[0], pair[1]));
        BooleanVector equal =
                kernel.apply(new Vector[] {left, right}, left.size()).asBooleans();
        boolean[] nulls = equal.nulls();
        if (nulls == null) {
            return equal.values();
        }
        boolean[] values = equal.values();
        boolean[] results = new boolean[left.size()];
        for (int row = 0; row < results.length; row++) {
            results[row] = values[row] & !nulls[row];
        }
        return results;
    }

    /** For each array, the position from 1 of its first element that is a hit; or 0. */
    public static long[] firstHits(ArrayVector packed, boolean[] hits) {
        int[] offsets = packed.offsets();
        int[] lengths = packed.lengths();
        long[] found = new long[packed.size()];
        for (int row = 0; row < found.length; row++) {
            int first = 0;
            for (int i = lengths[row]; i > 0; i--) {
                first = hits[offsets[row] + i - 1] ? i : first;
            }
            found[row] = first;
        }
        return found;
    }
}
