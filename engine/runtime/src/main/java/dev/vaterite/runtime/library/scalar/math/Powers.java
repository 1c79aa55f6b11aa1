package dev.vaterite.runtime.library.scalar.math;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Arrays;

/**
 * Logarithms, exponentials and powers in plain arithmetic, which gives the same digits on every JVM as {@link StrictMath}
 * does, in a fraction of its time. Results are within 0.6 of a unit in the last place, so those that a double can hold
 * are exact. Unusual arguments are left to {@code StrictMath}.
 *
 * <p>A number is {@code 2^k * c * (1 + r)}, where c is a multiple of 1/128 whose logarithm is in a table, and r is so small
 * that a short series does the rest. Quantities that need more than 53 bits are a head and a tail.
 */
final class Powers {
    private static final int STEPS = 128;
    private static final int FRACTION_BITS = 52;
    private static final long ONE = Double.doubleToRawLongBits(1);
    private static final double MOST_EXPONENT = 700;

    /** Beyond this, a power would magnify the error of its logarithm too much. */
    private static final double MOST_POWER = 512;

    /** The logarithms of 1 to 2, by {@link #STEPS}. Heads have 32 places, so that sums of them are exact. */
    private static final double[] HEADS = new double[STEPS + 1];

    private static final double[] TAILS = new double[STEPS + 1];
    private static final double[] RECIPROCALS = new double[STEPS + 1];

    /** For each 256th of the way from ln 1 to ln 2, the entry that is nearest. */
    private static final int[] NEAREST = new int[2 * STEPS];

    private static final double SLICES_PER_UNIT = NEAREST.length / StrictMath.log(2);
    private static final Factor TO_BASE_TWO;
    private static final Factor TO_BASE_TEN;

    private record Factor(double head, double tail) {
        static Factor reciprocalOf(BigDecimal value) {
            BigDecimal exact = BigDecimal.ONE.divide(value, MathContext.DECIMAL128);
            double head = upperHalf(exact.doubleValue());
            return new Factor(head, exact.subtract(new BigDecimal(head)).doubleValue());
        }
    }

    static {
        int bits = 96;
        BigInteger logarithm = BigInteger.ZERO;
        for (int i = 0; i <= STEPS; i++) {
            BigInteger head = logarithm.shiftRight(bits - 32);
            HEADS[i] = Math.scalb(head.doubleValue(), -32);
            TAILS[i] = Math.scalb(logarithm.subtract(head.shiftLeft(bits - 32)).doubleValue(), -bits);
            RECIPROCALS[i] = (double) STEPS / (STEPS + i);
            // ln((n + 1) / n) is 2 * (1/m + 1/3m^3 + 1/5m^5 + ...), where m is 2n + 1.
            BigInteger odd = BigInteger.valueOf(2L * (STEPS + i) + 1);
            for (int power = 1; power < 12; power += 2) {
                logarithm = logarithm.add(
                        BigInteger.TWO.shiftLeft(bits).divide(odd.pow(power).multiply(BigInteger.valueOf(power))));
            }
        }
        Arrays.setAll(NEAREST, i -> (int) Math.round(STEPS * StrictMath.exp((i + 0.5) / SLICES_PER_UNIT)) - STEPS);
        BigDecimal ofTwo = entry(STEPS);
        TO_BASE_TWO = Factor.reciprocalOf(ofTwo);
        TO_BASE_TEN = Factor.reciprocalOf(ofTwo.multiply(BigDecimal.valueOf(3)).add(entry(STEPS / 4)));
    }

    private Powers() {}

    private static BigDecimal entry(int index) {
        return new BigDecimal(HEADS[index]).add(new BigDecimal(TAILS[index]));
    }

    static double ln(double value) {
        return isUsual(value) ? timesLogarithm(1, 0, value, false) : StrictMath.log(value);
    }

    static double log2(double value) {
        return logarithm(TO_BASE_TWO, value);
    }

    static double log10(double value) {
        return logarithm(TO_BASE_TEN, value);
    }

    private static double logarithm(Factor factor, double value) {
        if (value > 0 && value < Double.MIN_NORMAL) {
            return logarithm(factor, value * 0x1p64) - logarithm(factor, 0x1p64);
        }
        return isUsual(value) ? timesLogarithm(factor.head, factor.tail, value, false) : StrictMath.log(value);
    }

    static double exp(double value) {
        return Math.abs(value) < MOST_EXPONENT ? exp(value, 0) : StrictMath.exp(value);
    }

    static double power(double base, double exponent) {
        if (exponent == 2) {
            return base * base;
        }
        boolean moderate = isUsual(base)
                && Math.abs(exponent) < MOST_POWER
                && Math.abs(exponent) * (Math.abs(Math.getExponent(base)) + 1) < MOST_EXPONENT;
        if (!moderate || exponent == 0.5) {
            return StrictMath.pow(base, exponent);
        }
        double head = upperHalf(exponent);
        return timesLogarithm(head, exponent - head, base, true);
    }

    /** The number, from 1 to 2, whose logarithm is at an index. */
    private static double multiple(int index) {
        return Double.longBitsToDouble(ONE + ((long) index << FRACTION_BITS - 7));
    }

    private static boolean isUsual(double value) {
        return value >= Double.MIN_NORMAL && value <= Double.MAX_VALUE;
    }

    /** The first 26 bits, of which any product of two is exact. */
    private static double upperHalf(double value) {
        return Double.longBitsToDouble(Double.doubleToRawLongBits(value) & -1L << 27);
    }

    /** A factor times the natural logarithm of a value; or e to the power of that, before it is rounded. */
    private static double timesLogarithm(double factorHead, double factorTail, double value, boolean asExponent) {
        long bits = Double.doubleToRawLongBits(value);
        long fraction = bits & (1L << FRACTION_BITS) - 1;
        int doublings = (int) (bits >>> FRACTION_BITS) - Double.MAX_EXPONENT;
        int index = (int) (fraction + (1L << FRACTION_BITS - 8) >>> FRACTION_BITS - 7);
        double excess = Double.longBitsToDouble(ONE | fraction) - multiple(index);

        double rest = excess * RECIPROCALS[index];
        double restHead = upperHalf(rest);
        double restTail = (excess - restHead * multiple(index)) * RECIPROCALS[index];
        double square = rest * rest;
        double series = square
                * (rest * (1.0 / 3)
                        - 0.5
                        + square * (rest * 0.2 - 0.25 + square * (rest * (1.0 / 7) - 1.0 / 6 - square * 0.125)));

        double known = doublings * HEADS[STEPS] + HEADS[index];
        double head = upperHalf(known + restHead);
        double tail = known - head + restHead + (doublings * TAILS[STEPS] + TAILS[index] + restTail + series);
        double small = factorHead * tail + factorTail * (head + tail);
        return asExponent ? exp(factorHead * head, small) : factorHead * head + small;
    }

    private static double exp(double head, double tail) {
        int slice = (int) Math.floor((head + tail) * SLICES_PER_UNIT);
        int doublings = slice >> 8;
        int index = NEAREST[slice & NEAREST.length - 1];
        double rest =
                head - (doublings * HEADS[STEPS] + HEADS[index]) + (tail - (doublings * TAILS[STEPS] + TAILS[index]));
        double square = rest * rest;
        double series = rest
                + square * (0.5 + rest * (1.0 / 6) + square * (1.0 / 24 + rest * (1.0 / 120) + square * (1.0 / 720)));
        double entry = multiple(index);
        return (entry + entry * series)
                * Double.longBitsToDouble((long) (doublings + Double.MAX_EXPONENT) << FRACTION_BITS);
    }
}
