package dev.vaterite.runtime.hash;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Storage;
import dev.vaterite.runtime.vector.FlatVector;
import dev.vaterite.runtime.vector.Int128Vector;
import dev.vaterite.runtime.vector.Vector;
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
        long[] words =
                vector instanceof Int128Vector wide ? (index == 0 ? wide.high() : wide.low()) : OrderedLongs.of(vector);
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
        return type.storage() == Storage.INT128
                ? new Int128Vector(type, size, word.apply(0), word.apply(1), nulls)
                : OrderedLongs.toVector(type, word.apply(0), nulls);
    }
}
