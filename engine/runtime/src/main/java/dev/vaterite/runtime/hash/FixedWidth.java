package dev.vaterite.runtime.hash;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.BooleanVectorBuilder;
import dev.vaterite.runtime.vector.DoubleVector;
import dev.vaterite.runtime.vector.FlatVector;
import dev.vaterite.runtime.vector.Int128Vector;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.Vector;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Values of fixed width as longs that are equal exactly when the values are, and back. */
final class FixedWidth {
    private FixedWidth() {}

    /** The longs that a value takes; 0 if its width varies. */
    static int words(DataType type) {
        return switch (type.storage()) {
            case BOOLEAN, LONG, DOUBLE -> 1;
            case INT128 -> 2;
            default -> 0;
        };
    }

    /** One of each row's words, 0 where it is NULL. The array may be the vector's own. */
    static long[] word(FlatVector vector, int index) {
        int size = vector.size();
        long[] words;
        if (vector instanceof LongVector longs) {
            words = longs.values();
        } else if (vector instanceof Int128Vector wide) {
            words = index == 0 ? wide.high() : wide.low();
        } else if (vector instanceof DoubleVector doubles) {
            words = new long[size];
            // Adding zero makes -0.0 into 0.0, and doubleToLongBits has one NaN.
            Arrays.setAll(words, row -> Double.doubleToLongBits(doubles.values()[row] + 0.0));
        } else {
            boolean[] truths = vector.asBooleans().values();
            words = new long[size];
            Arrays.setAll(words, row -> truths[row] ? 1 : 0);
        }
        boolean[] nulls = vector.nulls();
        if (nulls == null) {
            return words;
        }
        long[] masked = new long[size];
        for (int row = 0; row < size; row++) {
            masked[row] = nulls[row] ? 0 : words[row];
        }
        return masked;
    }

    static Vector vector(DataType type, int size, IntFunction<long[]> word, boolean @Nullable [] nulls) {
        long[] first = word.apply(0);
        return switch (type.storage()) {
            case LONG -> new LongVector(type, size, first, nulls);
            case INT128 -> new Int128Vector(type, size, first, word.apply(1), nulls);
            case DOUBLE ->
                new DoubleVector(
                        type,
                        size,
                        Arrays.stream(first)
                                .mapToDouble(Double::longBitsToDouble)
                                .toArray(),
                        nulls);
            default -> {
                BooleanVectorBuilder truths = new BooleanVectorBuilder(type, size);
                Arrays.stream(first).forEach(bit -> truths.appendBoolean(bit != 0));
                yield truths.build().nullWhere(nulls);
            }
        };
    }
}
