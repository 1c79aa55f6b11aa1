package dev.vaterite.runtime.sort;

import java.util.function.IntPredicate;

/** Searches positions at which a condition holds up to some point and then fails. */
public final class Bisection {
    private Bisection() {}

    /** The first position in a range at which it fails, or {@code to}. */
    public static int firstFailing(int from, int to, IntPredicate holds) {
        int low = from;
        int high = to;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (holds.test(middle)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** The same, in time that grows with the logarithm of the answer's distance from a guess within the range. */
    public static int firstFailingNear(int guess, int from, int to, IntPredicate holds) {
        int low = guess;
        int high = guess;
        for (long step = 1; high < to && holds.test(high); step *= 2) {
            low = high + 1;
            high = (int) Math.min(to, high + step);
        }
        if (high == guess) {
            for (long step = 1; low > from && !holds.test(low - 1); step *= 2) {
                high = low - 1;
                low = (int) Math.max(from, low - step);
            }
        }
        return firstFailing(low, high, holds);
    }
}
