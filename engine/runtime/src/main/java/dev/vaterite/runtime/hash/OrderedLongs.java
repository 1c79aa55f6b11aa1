package dev.vaterite.runtime.hash;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Storage;
import dev.vaterite.runtime.vector.BooleanVectorBuilder;
import dev.vaterite.runtime.vector.DoubleVector;
import dev.vaterite.runtime.vector.FlatVector;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Values of fixed width as longs whose signed order is theirs. Zero has no sign, and NaN is the largest double. */
public final class OrderedLongs {
    private OrderedLongs() {}

    public static boolean canHold(DataType type) {
        return type.storage() == Storage.LONG || type.storage() == Storage.DOUBLE || type.storage() == Storage.BOOLEAN;
    }

    /** An array that may be the vector's own. */
    public static long[] of(FlatVector vector) {
        if (vector instanceof LongVector longs) {
            return longs.values();
        }
        long[] ordered = new long[vector.size()];
        if (vector instanceof DoubleVector doubles) {
            double[] values = doubles.values();
            for (int row = 0; row < ordered.length; row++) {
                ordered[row] = KeyEncoder.orderedBits(values[row]);
            }
        } else {
            boolean[] values = vector.asBooleans().values();
            for (int row = 0; row < ordered.length; row++) {
                ordered[row] = values[row] ? 1 : 0;
            }
        }
        return ordered;
    }

    public static Vector toVector(DataType type, long[] ordered, boolean @Nullable [] nulls) {
        if (type.storage() == Storage.LONG) {
            return new LongVector(type, ordered.length, ordered, nulls);
        }
        if (type.storage() == Storage.DOUBLE) {
            double[] values = new double[ordered.length];
            Arrays.setAll(values, row -> Double.longBitsToDouble(ordered[row] ^ ordered[row] >> 63 >>> 1));
            return new DoubleVector(type, values.length, values, nulls);
        }
        BooleanVectorBuilder values = new BooleanVectorBuilder(type, ordered.length);
        for (long value : ordered) {
            values.appendBoolean(value != 0);
        }
        return values.build().nullWhere(nulls);
    }
}
