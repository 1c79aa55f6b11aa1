package dev.vaterite.runtime.vector;

import dev.vaterite.runtime.type.DataType;
import org.jspecify.annotations.Nullable;

/** Integers, decimals of up to 18 digits, dates, times, timestamps and intervals. */
public final class LongVector extends FlatVector {
    private final long[] values;

    public LongVector(DataType type, int size, long[] values, boolean @Nullable [] nulls) {
        super(type, size, nulls);
        this.values = values;
    }

    public long[] values() {
        return values;
    }

    @Override
    public LongVector gather(int[] positions, int count) {
        return new LongVector(type, count, Gather.longs(values, positions, count), gatherNulls(positions, count));
    }

    @Override
    public Vector copy() {
        return values.length <= 2 * size ? this : super.copy();
    }

    @Override
    LongVector withNulls(boolean @Nullable [] replacement) {
        return new LongVector(type, size, values, replacement);
    }

    @Override
    public long retainedBytes() {
        return 9L * values.length;
    }
}
