package dev.vaterite.runtime.vector;

import dev.vaterite.runtime.type.DataType;
import org.jspecify.annotations.Nullable;

/** A vector with one slot a row. A NULL row's slot holds an arbitrary number, or an arbitrary slice that is in bounds. */
public abstract sealed class FlatVector extends Vector
        permits BooleanVector,
                LongVector,
                DoubleVector,
                Int128Vector,
                BytesVector,
                VariantVector,
                ArrayVector,
                RowVector {
    final boolean @Nullable [] nulls;

    FlatVector(DataType type, int size, boolean @Nullable [] nulls) {
        super(type, size);
        this.nulls = nulls;
    }

    @Override
    public final boolean isNull(int row) {
        return nulls != null && nulls[row];
    }

    @Override
    public final boolean @Nullable [] nulls() {
        return nulls;
    }

    @Override
    public final FlatVector flat() {
        return this;
    }

    @Override
    public abstract FlatVector gather(int[] positions, int count);

    abstract FlatVector withNulls(boolean @Nullable [] replacement);

    final boolean @Nullable [] gatherNulls(int[] positions, int count) {
        return nulls == null ? null : Gather.booleans(nulls, positions, count);
    }
}
