package dev.vaterite.runtime.library.aggregate;

import java.math.BigDecimal;
import java.math.MathContext;

/** The double nearest to an exact total over a count, which therefore does not depend on how the total is scaled. */
final class Averages {
    private static final double LARGEST_EXACT = 0x1p53;
    private static final MathContext AMPLE = new MathContext(60);

    private Averages() {}

    static double of(long unscaled, int scale, long count) {
        double divisor = (double) count * Math.pow(10, scale);
        return Math.abs((double) unscaled) < LARGEST_EXACT && divisor < LARGEST_EXACT
                ? (double) unscaled / divisor
                : of(BigDecimal.valueOf(unscaled, scale), count);
    }

    static double of(BigDecimal total, long count) {
        return total.divide(BigDecimal.valueOf(count), AMPLE).doubleValue();
    }
}
