package dev.vaterite.runtime.vector;

import dev.vaterite.runtime.type.DataType;
import java.math.BigInteger;
import java.util.Arrays;

/** Builds an {@link Int128Vector}. */
public final class Int128VectorBuilder extends VectorBuilder {
    private long[] high;
    private long[] low;

    public Int128VectorBuilder(DataType type, int capacity) {
        super(type, capacity);
        high = new long[capacity];
        low = new long[capacity];
    }

    public void appendInt128(long highHalf, long lowHalf) {
        int row = extend(1);
        high[row] = highHalf;
        low[row] = lowHalf;
    }

    /** Appends an unscaled value that is known to fit. */
    public void appendUnscaled(BigInteger unscaled) {
        appendInt128(unscaled.shiftRight(Long.SIZE).longValue(), unscaled.longValue());
    }

    @Override
    public Int128Vector build() {
        return new Int128Vector(type, size, high, low, nulls);
    }

    @Override
    public long retainedBytes() {
        return 17L * low.length;
    }

    @Override
    void resize(int rows) {
        high = Arrays.copyOf(high, rows);
        low = Arrays.copyOf(low, rows);
    }

    @Override
    void copy(FlatVector source, int from, int to, int count) {
        System.arraycopy(source.asInt128s().high(), from, high, to, count);
        System.arraycopy(source.asInt128s().low(), from, low, to, count);
    }
}
