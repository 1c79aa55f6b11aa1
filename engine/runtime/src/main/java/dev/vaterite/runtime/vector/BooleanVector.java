package dev.vaterite.runtime.vector;

import dev.vaterite.runtime.type.DataType;
import org.jspecify.annotations.Nullable;

/** Truth values. */
public final class BooleanVector extends FlatVector {
    private final boolean[] values;

    public BooleanVector(int size, boolean[] values, boolean @Nullable [] nulls) {
        this(DataType.BOOLEAN, size, values, nulls);
    }

    BooleanVector(DataType type, int size, boolean[] values, boolean @Nullable [] nulls) {
        super(type, size, nulls);
        this.values = values;
    }

    public boolean[] values() {
        return values;
    }

    @Override
    public BooleanVector gather(int[] positions, int count) {
        return new BooleanVector(type, count, Gather.booleans(values, positions, count), gatherNulls(positions, count));
    }

    @Override
    BooleanVector withNulls(boolean @Nullable [] replacement) {
        return new BooleanVector(type, size, values, replacement);
    }

    @Override
    public long retainedBytes() {
        return 2L * values.length;
    }
}
