package dev.vaterite.runtime.vector;

import dev.vaterite.runtime.type.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Decimals of more than 18 digits, as the two halves of a two's-complement unscaled value. */
public final class Int128Vector extends FlatVector {
    private final long[] high;
    private final long[] low;

    public Int128Vector(DataType type, int size, long[] high, long[] low, boolean @Nullable [] nulls) {
        super(type, size, nulls);
        this.high = high;
        this.low = low;
    }

    public long[] high() {
        return high;
    }

    public long[] low() {
        return low;
    }

    public BigDecimal decimal(int row) {
        if (high[row] == low[row] >> 63) {
            return BigDecimal.valueOf(low[row], type.scale());
        }
        byte[] unscaled =
                ByteBuffer.allocate(16).putLong(high[row]).putLong(low[row]).array();
        return new BigDecimal(new BigInteger(unscaled), type.scale());
    }

    @Override
    public Int128Vector gather(int[] positions, int count) {
        return new Int128Vector(
                type,
                count,
                Gather.longs(high, positions, count),
                Gather.longs(low, positions, count),
                gatherNulls(positions, count));
    }

    @Override
    Int128Vector withNulls(boolean @Nullable [] replacement) {
        return new Int128Vector(type, size, high, low, replacement);
    }

    @Override
    public long retainedBytes() {
        return 17L * low.length;
    }
}
