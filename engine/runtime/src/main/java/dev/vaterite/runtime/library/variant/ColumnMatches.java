package dev.vaterite.runtime.library.variant;

import dev.vaterite.runtime.library.cast.VariantChildren;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.ArrayVector;
import dev.vaterite.runtime.vector.PathLookup;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.ShreddedVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.VariantPath;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code variant_get} for a constant path of keys, indexes and wildcards over arrays, a column at a time. */
final class ColumnMatches {
    private ColumnMatches() {}

    /** An array of each row's matches; or null if the path has other steps, or a wildcard meets an object. */
    static @Nullable Vector find(Vector variants, VariantPath path) {
        int size = variants.size();
        Vector values = variants;
        int[] rows = Selection.run(0, size);
        for (VariantPath.Step step : path.steps()) {
            if (step instanceof VariantPath.Field || step instanceof VariantPath.Index) {
                Vector found = new PathLookup(VariantPath.of(List.of(step))).apply(values);
                Selection present = Selection.where(found.nulls(), false, found.size());
                values = found.gather(present);
                rows = present.pick(rows);
            } else if (step instanceof VariantPath.Wildcard && !hasObject(values)) {
                ArrayVector arrays = VariantChildren.elements(values);
                values = arrays.elements();
                rows = repeat(rows, arrays);
            } else {
                return null;
            }
        }
        int[] offsets = new int[size];
        int[] lengths = new int[size];
        for (int match = rows.length - 1; match >= 0; match--) {
            offsets[rows[match]] = match;
            lengths[rows[match]]++;
        }
        return ShreddedVector.built(
                new ArrayVector(DataType.array(DataType.VARIANT), size, offsets, lengths, values, variants.nulls()));
    }

    private static boolean hasObject(Vector values) {
        return Selection.where(InspectFunctions.are(LogicalKind.OBJECT, values), true, values.size())
                        .count()
                > 0;
    }

    /** For each element, the row of its array. */
    private static int[] repeat(int[] rows, ArrayVector arrays) {
        int[] repeated = new int[arrays.elements().size()];
        for (int i = 0; i < rows.length; i++) {
            Arrays.fill(repeated, arrays.offsets()[i], arrays.offsets()[i] + arrays.lengths()[i], rows[i]);
        }
        return repeated;
    }
}
