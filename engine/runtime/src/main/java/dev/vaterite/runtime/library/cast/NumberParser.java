package dev.vaterite.runtime.library.cast;

import dev.vaterite.runtime.library.number.Int128;
import dev.vaterite.runtime.type.DataType;
import org.jspecify.annotations.Nullable;

/** Reads decimal notation, with an optional exponent, in time that is linear in its length. */
final class NumberParser {
    private static final int LARGE_EXPONENT = 1_000_000_000;

    /** The first 38 significant digits. */
    private final Int128 digits = new Int128();

    private int firstDropped;

    /** The power of ten that {@link #digits} is multiplied by. */
    private long exponent;

    private boolean negative;

    /** Whether all the text is a number. */
    boolean parse(TextScanner text) {
        negative = text.minus();
        long leading = text.digits(DataType.MAX_LONG_DIGITS);
        digits.set(Math.max(leading, 0));
        firstDropped = -1;
        exponent = 0;
        boolean any = leading >= 0;
        for (int digit = text.digit(); digit >= 0; digit = text.digit()) {
            exponent += keep(digit) ? 0 : 1;
        }
        if (text.accept('.')) {
            for (int digit = text.digit(); digit >= 0; digit = text.digit()) {
                exponent -= keep(digit) ? 1 : 0;
                any = true;
            }
        }
        return any && (!text.accept('e') || parseExponent(text)) && text.atEnd();
    }

    private boolean keep(int digit) {
        if (digits.fits(DataType.MAX_DIGITS - 1)) {
            return digits.multiply(10) && digits.add(0, digit);
        }
        firstDropped = firstDropped < 0 ? digit : firstDropped;
        return false;
    }

    private boolean parseExponent(TextScanner text) {
        boolean minus = text.minus();
        long power = text.digits(1);
        for (int digit = text.digit(); digit >= 0; digit = text.digit()) {
            power = Math.min(power * 10 + digit, LARGE_EXPONENT);
        }
        exponent += minus ? -power : power;
        return power >= 0;
    }

    /** The unscaled value at a scale, rounded half away from zero; or null if it overflows. Call it once. */
    @Nullable
    Int128 unscaled(int scale) {
        int shift = (int) Math.max(-2 * DataType.MAX_DIGITS, Math.min(2 * DataType.MAX_DIGITS, exponent + scale));
        if (shift == 0 && firstDropped >= 5) {
            digits.add(0, 1);
        }
        if (negative) {
            digits.negate();
        }
        return digits.shift(shift) ? digits : null;
    }

    /** The nearest double, or NaN if the number has too many digits or too large an exponent to find it quickly. */
    double toDouble() {
        if (!digits.isLong() || digits.low() >= 1L << 53 || exponent > 0 || exponent < -DataType.MAX_LONG_DIGITS) {
            return Double.NaN;
        }
        double magnitude = digits.toDouble((int) -exponent);
        return negative ? -magnitude : magnitude;
    }
}
