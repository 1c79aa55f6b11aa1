package dev.vaterite.runtime.vector;

import dev.vaterite.runtime.type.DataType;
import java.util.Arrays;

/** Builds a {@link LongVector}. */
public final class LongVectorBuilder extends VectorBuilder {
    private long[] values;

    public LongVectorBuilder(DataType type, int capacity) {
        super(type, capacity);
        values = new long[capacity];
    }

    public void appendLong(long value) {
        int row = extend(1);
        values[row] = value;
    }

    @Override
    public LongVector build() {
        return new LongVector(type, size, values, nulls);
    }

    @Override
    public long retainedBytes() {
        return 9L * values.length;
    }

    @Override
    void resize(int rows) {
        values = Arrays.copyOf(values, rows);
    }

    @Override
    void copy(FlatVector source, int from, int to, int count) {
        System.arraycopy(source.asLongs().values(), from, values, to, count);
    }
}
