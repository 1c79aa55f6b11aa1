package dev.vaterite.runtime.library.number;

/** Divides many numbers by one. Multiplying by 2^64 / divisor gives the quotient or one less, at a fraction of the cost. */
public final class Divisor {
    /** The reciprocal of a smaller one does not fit a long. */
    public static final long LEAST = 3;

    private final long value;
    private final long reciprocal;

    public Divisor(long value) {
        this.value = value;
        this.reciprocal = Long.divideUnsigned(-1L, value);
    }

    /** The quotient of a number that is not negative. */
    public long into(long dividend) {
        long estimate = Math.multiplyHigh(dividend, reciprocal);
        return estimate + 1 + (dividend - estimate * value - value >> 63);
    }
}
