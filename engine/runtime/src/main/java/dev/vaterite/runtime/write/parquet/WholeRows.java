package dev.vaterite.runtime.write.parquet;

import dev.vaterite.runtime.library.variant.Children;
import dev.vaterite.runtime.vector.ArrayVector;
import dev.vaterite.runtime.vector.ConstantVector;
import dev.vaterite.runtime.vector.DictionaryVector;
import dev.vaterite.runtime.vector.FlatVector;
import dev.vaterite.runtime.vector.RowVector;
import dev.vaterite.runtime.vector.ShreddedVector;
import dev.vaterite.runtime.vector.VariantVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.runtime.write.shredding.Shredding;
import java.util.Map;

/**
 * Finds the rows of shredded variants that must be put together before they are written. The others can go from leaf to
 * leaf, since no array or object of theirs is encoded now or will be, and so they need no dictionary of their own.
 */
final class WholeRows {
    private WholeRows() {}

    static boolean[] of(Vector source, Shredding target) {
        Vector variants = DictionaryVector.unwrap(source);
        boolean[] whole = new boolean[variants.size()];
        if (variants instanceof ConstantVector && (whole.length == 0 || variants.isNull(0))) {
            return whole;
        }
        VariantVector encoded =
                variants instanceof ShreddedVector shredded ? shredded.residual() : variants.asVariants();
        for (int row = 0; encoded != null && row < whole.length; row++) {
            whole[row] = Children.isContainer(encoded, row);
        }
        if (variants instanceof ShreddedVector shredded
                && shredded.typed().type().kind().isNested()) {
            FlatVector typed = shredded.typed().flat();
            if (typed instanceof RowVector objects && target instanceof Shredding.Fields object) {
                markFields(objects, object.fields(), whole);
            } else if (typed instanceof ArrayVector arrays && target instanceof Shredding.Elements array) {
                markElements(arrays.packed(), array.element(), whole);
            } else {
                markPresent(typed, whole);
            }
        }
        return whole;
    }

    private static void markFields(RowVector objects, Map<String, Shredding> targets, boolean[] whole) {
        for (int i = 0; i < objects.members().size(); i++) {
            Shredding target = targets.get(objects.type().fields().get(i).name());
            if (target == null) {
                markPresent(objects.member(i), whole);
            } else {
                mark(of(objects.member(i), target), false, whole);
            }
        }
    }

    private static void markElements(ArrayVector arrays, Shredding target, boolean[] whole) {
        boolean[] elements = of(arrays.elements(), target);
        for (int row = 0, element = 0; row < whole.length; row++) {
            for (int left = arrays.lengths()[row]; left > 0; left--) {
                whole[row] |= elements[element++];
            }
        }
    }

    private static void markPresent(Vector values, boolean[] whole) {
        boolean[] nulls = values.nulls();
        mark(nulls == null ? new boolean[whole.length] : nulls, true, whole);
    }

    private static void mark(boolean[] marks, boolean inverted, boolean[] whole) {
        for (int row = 0; row < whole.length; row++) {
            whole[row] |= marks[row] ^ inverted;
        }
    }
}
