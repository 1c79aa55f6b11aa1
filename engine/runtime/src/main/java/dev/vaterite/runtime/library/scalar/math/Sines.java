package dev.vaterite.runtime.library.scalar.math;

import java.math.BigDecimal;

/**
 * Sines and cosines in plain arithmetic, for the same reason as {@link Powers}: on Java 17 each call of {@link StrictMath}
 * leaves the JVM. An angle is a number of quarter turns and a rest, for which a Taylor series is short.
 */
final class Sines {
    private static final BigDecimal QUARTER_TURN = new BigDecimal("1.57079632679489661923132169163975144");

    /** It has 30 bits, so its product with the quarter turns of any usual angle is exact. */
    private static final double HEAD = Math.scalb(Math.floor(Math.scalb(Math.PI, 28)), -29);

    private static final double TAIL =
            QUARTER_TURN.subtract(new BigDecimal(HEAD)).doubleValue();

    /** A rest below this share of the angle has lost too many digits to cancellation. Large angles have no other. */
    private static final double LEAST_REST = 0x1p-23;

    private Sines() {}

    static double sin(double angle) {
        return sine(angle, 0);
    }

    static double cos(double angle) {
        return sine(angle, 1);
    }

    private static double sine(double angle, int quartersAhead) {
        double quarters = Math.rint(angle * (2 / Math.PI));
        double rough = angle - quarters * HEAD;
        double rest = rough - quarters * TAIL;
        if (!(Math.abs(rest) > LEAST_REST * Math.abs(angle) && Math.abs(rest) < 0.8)) {
            return quartersAhead == 0 ? StrictMath.sin(angle) : StrictMath.cos(angle);
        }
        double lost = rough - rest - quarters * TAIL;
        int quadrant = (int) quarters + quartersAhead;
        double value = (quadrant & 1) == 0 ? smallSine(rest, lost) : smallCosine(rest, lost);
        return value * (1 - (quadrant & 2));
    }

    private static double smallSine(double head, double tail) {
        double square = head * head;
        double high = -1 / 39916800.0
                + square * (1 / 6227020800.0 + square * (-1 / 1307674368000.0 + square * (1 / 355687428096000.0)));
        double series = 1 / 120.0 + square * (-1 / 5040.0 + square * (1 / 362880.0 + square * high));
        return head + (tail * (1 - 0.5 * square) + head * square * (square * series - 1 / 6.0));
    }

    private static double smallCosine(double head, double tail) {
        double square = head * head;
        double high = 1 / 479001600.0 + square * (-1 / 87178291200.0 + square * (1 / 20922789888000.0));
        double series =
                1 / 24.0 + square * (-1 / 720.0 + square * (1 / 40320.0 + square * (-1 / 3628800.0 + square * high)));
        double start = 1 - 0.5 * square;
        return start + (1 - start - 0.5 * square + (square * square * series - head * tail));
    }
}
