package dev.vaterite.variant;

import static dev.vaterite.variant.ShortestDecimal.POWERS_OF_TEN;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.time.LocalDate;

/**
 * The text of numbers, dates and times, for JSON and for casts. Equal numbers have equal text: no trailing zeros, and
 * an exponent only where 38 digits would not do.
 */
public final class ScalarText {
    private static final int SECONDS_PER_DAY = 86_400;
    static final long MICROS_PER_DAY = SECONDS_PER_DAY * 1_000_000L;

    private ScalarText() {}

    /** Appends an integer. */
    public static void appendLong(ByteSink out, long value) {
        out.setSize(NumberOutput.outputLong(value, out.reserve(24), out.size()));
    }

    /** Appends a decimal whose scale is not negative. */
    public static void appendDecimal(ByteSink out, long unscaled, int scale) {
        if (scale >= POWERS_OF_TEN.length || unscaled == Long.MIN_VALUE) {
            appendDecimal(out, BigDecimal.valueOf(unscaled, scale));
            return;
        }
        if (unscaled < 0) {
            out.append('-');
        }
        long magnitude = Math.abs(unscaled);
        long whole = magnitude / POWERS_OF_TEN[scale];
        appendLong(out, whole);
        appendFraction(out, magnitude - whole * POWERS_OF_TEN[scale], scale);
    }

    /** Appends a decimal, as in {@code 0.25}, {@code 700} or {@code 1.5e+300}. */
    public static void appendDecimal(ByteSink out, BigDecimal value) {
        BigDecimal stripped = value.stripTrailingZeros();
        if (VariantBytes.fitsDecimal(stripped)) {
            out.append(stripped.toPlainString());
            return;
        }
        int exponent = stripped.precision() - stripped.scale() - 1;
        out.append(stripped.scaleByPowerOfTen(-exponent).toPlainString() + (exponent < 0 ? "e" : "e+") + exponent);
    }

    /** Appends the shortest round-trip decimal, {@code NaN}, {@code Infinity} or {@code -Infinity}. */
    public static void appendDouble(ByteSink out, double value) {
        int scale = ShortestDecimal.quickScale(value);
        if (scale >= 0) {
            appendDecimal(out, ShortestDecimal.unscaled(value, scale), scale);
        } else if (Math.abs(value) >= 1e-3 && Math.abs(value) < 1e7) {
            // In this range Java's notation has no exponent, and whole numbers have been dealt with.
            out.append(NumberOutput.toString(value, true));
        } else if (Double.isFinite(value)) {
            appendDecimal(out, ShortestDecimal.of(value));
        } else {
            out.append(Double.toString(value));
        }
    }

    /** Appends the shortest decimal that reads back as the same float. */
    public static void appendFloat(ByteSink out, float value) {
        appendDouble(out, ShortestDecimal.widen(value));
    }

    /** Appends {@code 2024-03-01}. A year outside 0 to 9999 has a sign, as in ISO 8601. */
    public static void appendDate(ByteSink out, int epochDay) {
        LocalDate date = LocalDate.ofEpochDay(epochDay);
        if (date.getYear() < 0 || date.getYear() > 9999) {
            out.append(date.toString());
            return;
        }
        byte[] bytes = out.reserve(10);
        int start = out.size();
        writePair(bytes, start, date.getYear() / 100);
        writePairs(bytes, start + 2, date.getYear() % 100, date.getMonthValue(), date.getDayOfMonth(), '-');
        out.setSize(start + 10);
    }

    /** Appends {@code 10:34:56.123}, without trailing zeros. */
    public static void appendTime(ByteSink out, long microOfDay) {
        checkTime(microOfDay);
        appendTime(out, (int) (microOfDay / 1_000_000), microOfDay % 1_000_000 * 1000);
    }

    /** The time itself, unless it is malformed for lying outside a day. */
    public static long checkTime(long microOfDay) {
        if (microOfDay < 0 || microOfDay >= MICROS_PER_DAY) {
            throw Errors.malformed("a time of " + microOfDay + " microseconds is not within a day");
        }
        return microOfDay;
    }

    /** Appends the date, the separator ({@code T} or a space) and the time, from microseconds since 1970. */
    public static void appendTimestamp(ByteSink out, long micros, char separator) {
        appendTimestamp(out, Math.floorDiv(micros, 1_000_000), Math.floorMod(micros, 1_000_000) * 1000, separator);
    }

    /** As {@link #appendTimestamp(ByteSink, long, char)}, from nanoseconds since 1970. */
    public static void appendTimestampNanos(ByteSink out, long nanos, char separator) {
        appendTimestamp(out, Math.floorDiv(nanos, 1_000_000_000), Math.floorMod(nanos, 1_000_000_000), separator);
    }

    /** As {@link #appendTimestamp(ByteSink, long, char)}, from seconds since 1970 and nanoseconds within the second. */
    public static void appendTimestamp(ByteSink out, long epochSecond, int nano, char separator) {
        appendDate(out, Math.toIntExact(Math.floorDiv(epochSecond, SECONDS_PER_DAY)));
        out.append(separator);
        appendTime(out, Math.floorMod(epochSecond, SECONDS_PER_DAY), nano);
    }

    /** As {@link #appendTime(ByteSink, long)}, from seconds since midnight and nanoseconds within the second. */
    public static void appendTime(ByteSink out, int secondOfDay, long nano) {
        writePairs(out.reserve(8), out.size(), secondOfDay / 3600, secondOfDay / 60 % 60, secondOfDay % 60, ':');
        out.setSize(out.size() + 8);
        appendFraction(out, nano, 9);
    }

    private static void appendFraction(ByteSink out, long fraction, int digits) {
        if (fraction != 0) {
            // A leading 1 keeps the leading zeros, and then gives its place to the point.
            int point = out.size();
            appendLong(out, POWERS_OF_TEN[digits] + fraction);
            byte[] bytes = out.bytes();
            bytes[point] = '.';
            int end = out.size();
            while (bytes[end - 1] == '0') {
                end--;
            }
            out.setSize(end);
        }
    }

    /** Writes a number that is not negative in so many digits, which are enough for it. */
    public static void writeDigits(byte[] bytes, int position, int value, int digits) {
        if (digits == 2) {
            writePair(bytes, position, value);
            return;
        }
        for (int i = digits - 1, rest = value; i >= 0; i--, rest /= 10) {
            bytes[position + i] = (byte) ('0' + rest % 10);
        }
    }

    private static void writePairs(byte[] bytes, int position, int first, int second, int third, char separator) {
        writePair(bytes, position, first);
        bytes[position + 2] = (byte) separator;
        writePair(bytes, position + 3, second);
        bytes[position + 5] = (byte) separator;
        writePair(bytes, position + 6, third);
    }

    private static void writePair(byte[] bytes, int position, int value) {
        bytes[position] = (byte) ('0' + value / 10);
        bytes[position + 1] = (byte) ('0' + value % 10);
    }
}
