package dev.vaterite.variant;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.math.MathContext;

/** The decimal that a float or double stands for: the shortest one that reads back as the same number. */
public final class ShortestDecimal {
    /** Ten to the powers 0 to 18. */
    static final long[] POWERS_OF_TEN = new long[19];

    static {
        POWERS_OF_TEN[0] = 1;
        for (int i = 1; i < POWERS_OF_TEN.length; i++) {
            POWERS_OF_TEN[i] = 10 * POWERS_OF_TEN[i - 1];
        }
    }

    private ShortestDecimal() {}

    /** The decimal, without trailing zeros. NaN and the infinities are an {@link ErrorCode#INVALID_CAST}. */
    public static BigDecimal of(double value) {
        int scale = quickScale(value);
        if (scale >= 0) {
            return BigDecimal.valueOf(unscaled(value, scale), scale).stripTrailingZeros();
        }
        BigDecimal decimal = parse(value, NumberOutput.toString(value, true));
        // Jackson writes at least two digits, which is one too many for the very smallest numbers.
        if (Math.abs(value) < Double.MIN_NORMAL && oneDigit(decimal).doubleValue() == value) {
            return oneDigit(decimal);
        }
        return decimal;
    }

    /** The decimal, without trailing zeros. NaN and the infinities are an {@link ErrorCode#INVALID_CAST}. */
    public static BigDecimal of(float value) {
        BigDecimal decimal = parse(value, NumberOutput.toString(value, true));
        if (Math.abs(value) < Float.MIN_NORMAL && oneDigit(decimal).floatValue() == value) {
            return oneDigit(decimal);
        }
        return decimal;
    }

    /** The double with the same decimal as a float: 0.1 for 0.1f. */
    public static double widen(float value) {
        if (Math.abs(value) >= 1e-3f && Math.abs(value) < 1e6f) {
            // At most one decimal of six digits reads as the float, and the product with it is exact.
            for (int scale = 6 - digitCount((long) value); ; scale++) {
                double nearest = (double) unscaled(value, scale) / (double) POWERS_OF_TEN[scale];
                if ((float) nearest == value) {
                    return nearest;
                }
            }
        }
        return Float.isFinite(value) && value != 0 ? of(value).doubleValue() : value;
    }

    private static BigDecimal parse(double value, String text) {
        if (!Double.isFinite(value)) {
            throw new VateriteException(ErrorCode.INVALID_CAST, text + " has no decimal value");
        }
        return new BigDecimal(text).stripTrailingZeros();
    }

    private static BigDecimal oneDigit(BigDecimal decimal) {
        return decimal.round(new MathContext(1)).stripTrailingZeros();
    }

    /**
     * A scale at which {@link #unscaled} gives the decimal, perhaps with trailing zeros; or -1. No two decimals of 15
     * digits read as the same double, so one that reads back has the shortest one's value.
     */
    public static int quickScale(double value) {
        if (!(Math.abs(value) < 1e15)) {
            return -1;
        }
        int scale = 15 - digitCount((long) value);
        return (double) unscaled(value, scale) / (double) POWERS_OF_TEN[scale] == value ? scale : -1;
    }

    /** The digits of the decimal at its {@link #quickScale}. */
    public static long unscaled(double value, int scale) {
        return (long) Math.rint(value * (double) POWERS_OF_TEN[scale]);
    }

    /** The number of digits, of which zero has none. */
    static int digitCount(long value) {
        if (value == Long.MIN_VALUE) {
            return 19;
        }
        long magnitude = Math.abs(value);
        // 1233 / 4096 is just under the logarithm of 2.
        int estimate = (Long.SIZE - Long.numberOfLeadingZeros(magnitude)) * 1233 >> 12;
        return magnitude >= POWERS_OF_TEN[estimate] ? estimate + 1 : estimate;
    }
}
