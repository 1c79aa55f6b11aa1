package dev.vaterite.runtime.vector;

import dev.vaterite.runtime.type.DataType;
import java.util.Arrays;

/** Builds a {@link DoubleVector}. */
public final class DoubleVectorBuilder extends VectorBuilder {
    private double[] values;

    public DoubleVectorBuilder(DataType type, int capacity) {
        super(type, capacity);
        values = new double[capacity];
    }

    public void appendDouble(double value) {
        int row = extend(1);
        values[row] = value;
    }

    @Override
    public DoubleVector build() {
        return new DoubleVector(type, size, values, nulls);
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
        System.arraycopy(source.asDoubles().values(), from, values, to, count);
    }
}
