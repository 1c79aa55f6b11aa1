package dev.vaterite.runtime.vector;

import dev.vaterite.runtime.type.DataType;
import java.util.Arrays;

/** Builds a {@link BooleanVector}. */
public final class BooleanVectorBuilder extends VectorBuilder {
    private boolean[] values;

    public BooleanVectorBuilder(DataType type, int capacity) {
        super(type, capacity);
        values = new boolean[capacity];
    }

    public void appendBoolean(boolean value) {
        int row = extend(1);
        values[row] = value;
    }

    @Override
    public BooleanVector build() {
        return new BooleanVector(type, size, values, nulls);
    }

    @Override
    public long retainedBytes() {
        return 2L * values.length;
    }

    @Override
    void resize(int rows) {
        values = Arrays.copyOf(values, rows);
    }

    @Override
    void copy(FlatVector source, int from, int to, int count) {
        System.arraycopy(source.asBooleans().values(), from, values, to, count);
    }
}
