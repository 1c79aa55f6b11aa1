package dev.vaterite.runtime.vector;

import dev.vaterite.runtime.type.DataType;
import org.jspecify.annotations.Nullable;

/** REAL and DOUBLE values. */
public final class DoubleVector extends FlatVector {
    private final double[] values;

    public DoubleVector(DataType type, int size, double[] values, boolean @Nullable [] nulls) {
        super(type, size, nulls);
        this.values = values;
    }

    public double[] values() {
        return values;
    }

    @Override
    public DoubleVector gather(int[] positions, int count) {
        return new DoubleVector(type, count, Gather.doubles(values, positions, count), gatherNulls(positions, count));
    }

    @Override
    DoubleVector withNulls(boolean @Nullable [] replacement) {
        return new DoubleVector(type, size, values, replacement);
    }

    @Override
    public long retainedBytes() {
        return 9L * values.length;
    }
}
