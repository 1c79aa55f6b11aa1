package dev.vaterite.runtime.library.number;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.type.Storage;
import dev.vaterite.runtime.vector.FlatVector;
import dev.vaterite.runtime.vector.Int128Vector;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Integers or decimals of either width, read and written as 128-bit unscaled values. */
public final class ExactColumn {
    private final DataType type;
    private final long @Nullable [] high;
    private final long[] low;
    private final long least;
    private final long greatest;

    private ExactColumn(DataType type, long @Nullable [] high, long[] low) {
        this.type = type;
        this.high = high;
        this.low = low;
        this.least = least(type);
        this.greatest = greatest(type);
    }

    /** A view for reading. */
    public static ExactColumn of(Vector numbers) {
        return numbers.flat() instanceof Int128Vector wide
                ? new ExactColumn(wide.type(), wide.high(), wide.low())
                : new ExactColumn(numbers.type(), null, numbers.asLongs().values());
    }

    /** Zeros, for writing. */
    public static ExactColumn allocate(DataType type, int size) {
        return new ExactColumn(type, type.storage() == Storage.INT128 ? new long[size] : null, new long[size]);
    }

    /** The greatest unscaled value of a type that is stored in a long. */
    public static long greatest(DataType type) {
        return switch (type.kind()) {
            case TINYINT -> Byte.MAX_VALUE;
            case SMALLINT -> Short.MAX_VALUE;
            case INTEGER, DATE, INTERVAL_MONTHS -> Integer.MAX_VALUE;
            case DECIMAL -> Int128.tenTo(type.precision()) - 1;
            default -> Long.MAX_VALUE;
        };
    }

    /** The least unscaled value of a type that is stored in a long. */
    public static long least(DataType type) {
        return type.is(Kind.DECIMAL) ? -greatest(type) : ~greatest(type);
    }

    public Int128 read(int row, Int128 into) {
        return high == null ? into.set(low[row]) : into.set(high[row], low[row]);
    }

    /** Stores a value, and tells whether it fits the type. */
    public boolean write(int row, Int128 value) {
        low[row] = value.low();
        if (high == null) {
            return value.isLong() && value.low() >= least && value.low() <= greatest;
        }
        high[row] = value.high();
        return value.fits(type.precision());
    }

    public FlatVector toVector(int size, boolean @Nullable [] nulls) {
        return high == null ? new LongVector(type, size, low, nulls) : new Int128Vector(type, size, high, low, nulls);
    }
}
