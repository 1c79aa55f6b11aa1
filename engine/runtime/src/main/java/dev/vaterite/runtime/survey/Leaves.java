package dev.vaterite.runtime.survey;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.DictionaryVector;
import dev.vaterite.runtime.vector.FlatVector;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.ShreddedVector;
import dev.vaterite.runtime.vector.VariantVector;
import dev.vaterite.runtime.vector.Vector;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Tallies the typed scalars of a shredded path. A dictionary's entries are looked at once for each batch. */
final class Leaves {
    private Leaves() {}

    static void add(Tally tally, Vector scalars) {
        if (scalars instanceof DictionaryVector coded && coded.dictionary().size() < coded.size()) {
            int[] uses = new int[coded.dictionary().size()];
            int[] ids = coded.ids();
            for (int row = 0; row < coded.size(); row++) {
                uses[ids[row]]++;
            }
            int[] used =
                    IntStream.range(0, uses.length).filter(id -> uses[id] > 0).toArray();
            add(tally, coded.dictionary().gather(used, used.length).flat(), entry -> uses[used[entry]]);
        } else {
            add(tally, scalars.flat(), row -> 1);
        }
    }

    private static void add(Tally tally, FlatVector scalars, IntUnaryOperator times) {
        DataType type = scalars.type();
        if (scalars instanceof BytesVector strings && type.is(Kind.VARCHAR)) {
            for (int row = 0; row < strings.size(); row++) {
                if (!strings.isNull(row)) {
                    tally.addString(
                            strings.data(), strings.offsets()[row], strings.lengths()[row], times.applyAsInt(row));
                }
            }
        } else if (scalars instanceof LongVector numbers && type.kind().isNumber()) {
            for (int row = 0; row < numbers.size(); row++) {
                if (!numbers.isNull(row)) {
                    tally.addDecimal(numbers.values()[row], type.scale(), times.applyAsInt(row));
                }
            }
        } else {
            VariantVector encoded = new ShreddedVector(scalars, null).flat();
            for (int row = 0; row < encoded.size(); row++) {
                if (!encoded.isNull(row)) {
                    tally.addScalar(encoded.data(), encoded.position(row), encoded.limit(row), times.applyAsInt(row));
                }
            }
        }
    }
}
