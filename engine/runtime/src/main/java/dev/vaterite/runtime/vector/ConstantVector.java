package dev.vaterite.runtime.vector;

import dev.vaterite.runtime.type.DataType;
import org.jspecify.annotations.Nullable;

/** One value, repeated. */
public final class ConstantVector extends Vector {
    private final FlatVector value;
    private @Nullable FlatVector flat;

    /** Repeats the first row of {@code value}. */
    public ConstantVector(Vector value, int size) {
        super(value.type, size);
        this.value = value.slice(0, 1).flat();
    }

    public static ConstantVector ofNull(DataType type, int size) {
        VectorBuilder builder = VectorBuilder.of(type, 1);
        builder.appendNull();
        return new ConstantVector(builder.build(), size);
    }

    /** The value, as a vector of one row. It is the same object at every size. */
    public FlatVector value() {
        return value;
    }

    @Override
    public boolean isNull(int row) {
        return value.isNull(0);
    }

    @Override
    public boolean @Nullable [] nulls() {
        return value.isNull(0) ? Nulls.all(size) : null;
    }

    @Override
    public FlatVector flat() {
        if (flat == null) {
            flat = (value.isNull(0) ? value : value.withNulls(null)).gather(new int[size], size);
        }
        return flat;
    }

    @Override
    public ConstantVector gather(int[] positions, int count) {
        return new ConstantVector(value, count);
    }

    @Override
    public Vector copy() {
        return new ConstantVector(value.copy(), size);
    }

    @Override
    public long retainedBytes() {
        return value.retainedBytes();
    }
}
