package dev.vaterite.runtime.library.number;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.variant.ShortestDecimal;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;

/** A mutable signed 128-bit integer. An operation that returns false has overflowed, and leaves an arbitrary value. */
public final class Int128 {
    private static final long HALF_MASK = 0xFFFFFFFFL;
    private static final long[] TENS_HIGH = new long[DataType.MAX_DIGITS + 1];
    private static final long[] TENS_LOW = new long[DataType.MAX_DIGITS + 1];

    static {
        for (int i = 0; i < TENS_LOW.length; i++) {
            BigInteger power = BigInteger.TEN.pow(i);
            TENS_HIGH[i] = power.shiftRight(Long.SIZE).longValue();
            TENS_LOW[i] = power.longValue();
        }
    }

    private long high;
    private long low;

    /** Ten to a power from 0 to 18. */
    public static long tenTo(int power) {
        return TENS_LOW[power];
    }

    public static int compare(long leftHigh, long leftLow, long rightHigh, long rightLow) {
        return leftHigh != rightHigh ? Long.compare(leftHigh, rightHigh) : Long.compareUnsigned(leftLow, rightLow);
    }

    public long high() {
        return high;
    }

    public long low() {
        return low;
    }

    public Int128 set(long value) {
        return set(value >> 63, value);
    }

    public Int128 set(long highHalf, long lowHalf) {
        high = highHalf;
        low = lowHalf;
        return this;
    }

    public boolean set(BigInteger value) {
        set(value.shiftRight(Long.SIZE).longValue(), value.longValue());
        return value.bitLength() < 2 * Long.SIZE;
    }

    public boolean isLong() {
        return high == low >> 63;
    }

    public boolean isZero() {
        return (high | low) == 0;
    }

    /** Whether the value has at most this many digits. */
    public boolean fits(int digits) {
        // For a negative value this compares one less than its magnitude, which needs no carry.
        long sign = high >> 63;
        int order = compare(high ^ sign, low ^ sign, TENS_HIGH[digits], TENS_LOW[digits] + sign);
        return order < 0;
    }

    public void negate() {
        low = -low;
        high = low == 0 ? -high : ~high;
    }

    public boolean add(long otherHigh, long otherLow) {
        long sumLow = low + otherLow;
        long sumHigh = high + otherHigh + ((low & otherLow | (low | otherLow) & ~sumLow) >>> 63);
        boolean fits = ((high ^ sumHigh) & (otherHigh ^ sumHigh)) >= 0;
        set(sumHigh, sumLow);
        return fits;
    }

    public boolean multiply(long factor) {
        if (isLong() || factor == 0) {
            set(Math.multiplyHigh(low, factor), low * factor);
            return true;
        }
        // The value is signedHigh * 2^64 + low, with low read as signed.
        long signedHigh = high - (low >> 63);
        long upper = signedHigh * factor;
        if (high == Long.MAX_VALUE || Math.multiplyHigh(signedHigh, factor) != upper >> 63) {
            return false;
        }
        return set(Math.multiplyHigh(low, factor), low * factor).add(upper, 0);
    }

    public boolean multiply(Int128 other) {
        if (other.isLong()) {
            return multiply(other.low);
        }
        long factor = low;
        if (isLong()) {
            return set(other.high, other.low).multiply(factor);
        }
        return set(toBigInteger().multiply(other.toBigInteger()));
    }

    /** Multiplies by a power of ten, or divides for a negative one, rounding half away from zero. */
    public boolean shift(int digits) {
        int rest = digits;
        for (; rest > 0; rest -= DataType.MAX_LONG_DIGITS) {
            if (!multiply(tenTo(Math.min(rest, DataType.MAX_LONG_DIGITS)))) {
                return false;
            }
        }
        if (digits < 0) {
            // Only the highest digit dropped decides the rounding, so the lower ones are cut.
            for (; rest < -DataType.MAX_LONG_DIGITS; rest += DataType.MAX_LONG_DIGITS) {
                divide(tenTo(DataType.MAX_LONG_DIGITS));
            }
            divideRounded(tenTo(-rest));
        }
        return true;
    }

    /** Divides by a positive number, rounding half away from zero. */
    public void divideRounded(long divisor) {
        long remainder = divide(divisor);
        long magnitude = Math.abs(remainder);
        if (magnitude >= divisor - magnitude) {
            add(remainder >> 63, Long.signum(remainder));
        }
    }

    /** Divides by a positive number, toward zero, and returns the remainder, which has the dividend's sign. */
    public long divide(long divisor) {
        if (isLong()) {
            long remainder = low % divisor;
            set(low / divisor);
            return remainder;
        }
        boolean negative = high < 0;
        if (negative) {
            negate();
        }
        long upper = Long.divideUnsigned(high, divisor);
        long lower = divisor <= Integer.MAX_VALUE
                ? divideByOneDigit(high - upper * divisor, low, divisor)
                : divideUnsigned(high - upper * divisor, low, divisor);
        long remainder = low - lower * divisor;
        set(upper, lower);
        if (negative) {
            negate();
        }
        return negative ? -remainder : remainder;
    }

    /** As {@link #divideUnsigned}, for a divisor so short that no digit of the quotient needs guessing. */
    private static long divideByOneDigit(long upper, long lower, long divisor) {
        long top = upper << 32 | lower >>> 32;
        long first = top / divisor;
        return first << 32 | (top - first * divisor << 32 | lower & HALF_MASK) / divisor;
    }

    /** Long division in base 2^32, where {@code upper} is below the divisor so that the quotient has 64 bits. */
    private static long divideUnsigned(long upper, long lower, long divisor) {
        int spare = Long.numberOfLeadingZeros(divisor);
        long normal = divisor << spare;
        long top = upper << spare | lower >>> Long.SIZE - spare;
        long rest = lower << spare;
        long first = quotientDigit(top, rest >>> 32, normal);
        long second = quotientDigit((top << 32 | rest >>> 32) - first * normal, rest & HALF_MASK, normal);
        return first << 32 | second;
    }

    private static long quotientDigit(long top, long next, long divisor) {
        long leading = divisor >>> 32;
        long guess = Long.divideUnsigned(top, leading);
        long left = top - guess * leading;
        while (left <= HALF_MASK
                && (guess > HALF_MASK || Long.compareUnsigned(guess * (divisor & HALF_MASK), left << 32 | next) > 0)) {
            guess--;
            left += leading;
        }
        return guess;
    }

    public BigInteger toBigInteger() {
        return new BigInteger(ByteBuffer.allocate(16).putLong(high).putLong(low).array());
    }

    public BigDecimal toBigDecimal(int scale) {
        return isLong() ? BigDecimal.valueOf(low, scale) : new BigDecimal(toBigInteger(), scale);
    }

    /** The double nearest to the decimal that has this unscaled value. */
    public double toDouble(int scale) {
        // A quotient of two exact doubles is correctly rounded.
        if (isLong() && (scale == 0 || scale <= DataType.MAX_LONG_DIGITS && -(1L << 53) < low && low < 1L << 53)) {
            return (double) low / (double) tenTo(scale);
        }
        return Double.parseDouble(toBigDecimal(scale).toString());
    }

    /** Becomes the unscaled value of a finite double's shortest decimal, rounded half away from zero to a scale. */
    public boolean setRounded(double value, int scale) {
        if (scale <= DataType.MAX_LONG_DIGITS) {
            double scaled = value * (double) tenTo(scale);
            double nearest = Math.rint(scaled);
            // Below 10^13 the product is off by less than 0.01, which matters only near a half.
            if (Math.abs(scaled) < 1e13 && Math.abs(scaled - nearest) < 0.49) {
                set((long) nearest);
                return true;
            }
        }
        return setRounded(ShortestDecimal.of(value), scale);
    }

    /** Becomes the unscaled value of a decimal, rounded half away from zero to a scale. */
    public boolean setRounded(BigDecimal value, int scale) {
        long wholeDigits = (long) value.precision() - value.scale();
        if (value.signum() == 0 || wholeDigits < -scale - 1L) {
            set(0);
            return true;
        }
        return wholeDigits <= DataType.MAX_DIGITS
                && set(value.setScale(scale, RoundingMode.HALF_UP).unscaledValue());
    }
}
