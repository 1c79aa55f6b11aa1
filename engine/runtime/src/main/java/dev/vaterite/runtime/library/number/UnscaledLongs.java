package dev.vaterite.runtime.library.number;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Storage;
import dev.vaterite.runtime.vector.FlatVector;
import dev.vaterite.runtime.vector.Int128Vector;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.Vector;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * Loops over exact numbers whose unscaled values fit longs, as nearly all do whatever their type. Each gives null where
 * some value does not fit, which may be one under a NULL, and the caller then goes row by row in 128 bits. The arrays that
 * callers give are never changed.
 */
public final class UnscaledLongs {
    /** The doubles near this one are 1 apart, so adding to its bits converts a long, sooner than the processor does. */
    private static final double UNIT_SPACED = 0x1.8p52;

    private static final long MOST_OFFSET = (1L << 51) - 1;

    private UnscaledLongs() {}

    public static long @Nullable [] of(Vector numbers) {
        if (!(numbers.flat() instanceof Int128Vector wide)) {
            return numbers.asLongs().values();
        }
        long[] high = wide.high();
        long[] low = wide.low();
        int size = wide.size();
        long beyond = 0;
        for (int row = 0; row < size; row++) {
            beyond |= high[row] ^ low[row] >> 63;
        }
        return beyond == 0 ? low : null;
    }

    /** The values times a power of ten, or for a negative one divided and rounded. */
    public static long @Nullable [] shift(long @Nullable [] values, int size, int digits, RoundingMode mode) {
        if (values == null || Math.abs(digits) > DataType.MAX_LONG_DIGITS) {
            return null;
        }
        if (digits == 0) {
            return values;
        }
        long unit = Int128.tenTo(Math.abs(digits));
        if (!within(
                values, size, -Long.MAX_VALUE / (digits > 0 ? unit : 2), Long.MAX_VALUE / (digits > 0 ? unit : 2))) {
            return null;
        }
        return digits > 0 ? multiply(values, size, unit) : divide(values, size, unit, mode);
    }

    public static long[] multiply(long[] values, int size, long factor) {
        long[] results = new long[size];
        for (int row = 0; row < size; row++) {
            results[row] = values[row] * factor;
        }
        return results;
    }

    /** Rounding is adding something to the magnitude before it is cut, and what to add depends on the sign. */
    private static long @Nullable [] divide(long[] values, int size, long unit, RoundingMode mode) {
        if (mode == RoundingMode.HALF_EVEN) {
            return null;
        }
        long half = mode == RoundingMode.HALF_UP ? unit / 2 : 0;
        long above = mode == RoundingMode.CEILING ? unit - 1 : half;
        long below = mode == RoundingMode.FLOOR ? unit - 1 : half;
        Divisor divisor = new Divisor(unit);
        long[] results = new long[size];
        for (int row = 0; row < size; row++) {
            long sign = values[row] >> 63;
            long magnitude = (values[row] ^ sign) - sign;
            results[row] = (divisor.into(magnitude + above + (sign & below - above)) ^ sign) - sign;
        }
        return results;
    }

    public static boolean within(long[] values, int size, long least, long greatest) {
        long outside = 0;
        long span = greatest - least;
        for (int row = 0; row < size; row++) {
            long distance = values[row] - least;
            // The top bit is the borrow of the unsigned subtraction span - distance.
            outside |= ~span & distance | ~(span ^ distance) & span - distance;
        }
        return outside >= 0;
    }

    /** The values as a vector of an exact type. */
    public static @Nullable FlatVector toVector(
            DataType type, long @Nullable [] values, int size, boolean @Nullable [] nulls) {
        if (values == null) {
            return null;
        }
        if (type.storage() == Storage.LONG) {
            return within(values, size, ExactColumn.least(type), ExactColumn.greatest(type))
                    ? new LongVector(type, size, values, nulls)
                    : null;
        }
        long[] high = new long[size];
        for (int row = 0; row < size; row++) {
            high[row] = values[row] >> 63;
        }
        return new Int128Vector(type, size, high, values, nulls);
    }

    /** The nearest doubles to the decimals that have these unscaled values. */
    public static double @Nullable [] toDoubles(long @Nullable [] values, int size, int scale) {
        // A quotient of two exact doubles is correctly rounded.
        if (values == null || scale > DataType.MAX_LONG_DIGITS || !within(values, size, -MOST_OFFSET, MOST_OFFSET)) {
            return null;
        }
        double[] results = new double[size];
        for (int row = 0; row < size; row++) {
            results[row] = Double.longBitsToDouble(Double.doubleToRawLongBits(UNIT_SPACED) + values[row]) - UNIT_SPACED;
        }
        return scale == 0 ? results : divide(results, (double) Int128.tenTo(scale));
    }

    private static double[] divide(double[] results, double unit) {
        for (int row = 0; row < results.length; row++) {
            results[row] /= unit;
        }
        return results;
    }
}
