package dev.vaterite.runtime.library.cast;

import dev.vaterite.runtime.library.time.Timeline;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.variant.LittleEndian;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.time.ZoneOffset;
import java.util.Arrays;

/**
 * Reads dates and timestamps that have all their digits and nothing else but a fraction and a {@code Z}, as nearly all do,
 * eight bytes at a time. Any other text is for the {@link DateTimeParser}.
 */
final class FullTimestamps {
    static final long UNREAD = Long.MIN_VALUE;

    // The shapes 0000-00-, 00-00-00 and 00:00:00, from their last byte to their first.
    private static final long MONTH_SHAPE = 0x2D30302D30303030L;
    private static final long DAY_SHAPE = 0x30302D30302D3030L;
    private static final long TIME_SHAPE = 0x30303A30303A3030L;

    // What makes each byte reach 0x80 if it differs from its shape by more than it may: 9 for a digit, and otherwise 0.
    private static final long MONTH_LIMITS = 0x7F76767F76767676L;
    private static final long PAIRS_LIMITS = 0x76767F76767F7676L;

    private static final int DATE_LENGTH = 10;
    private static final int TIMESTAMP_LENGTH = 19;

    /** The microseconds to add to text without a zone and to text in UTC, or {@link #UNREAD} where they vary. */
    private final long localShift;

    private final long utcShift;

    // The month that was read last, which the next value is likely to be in.
    private long monthText;
    private long firstDay;
    private int monthLength;

    private FullTimestamps(Target target) {
        boolean instant = target.type().is(Kind.TIMESTAMP_TZ);
        long offset = target.zone() instanceof ZoneOffset fixed
                ? fixed.getTotalSeconds() * Timeline.MICROS_PER_SECOND
                : UNREAD;
        this.localShift = !instant ? 0 : offset == UNREAD ? UNREAD : -offset;
        this.utcShift = instant ? 0 : offset;
    }

    /** Fills in the rows that it can, marks the others {@link #UNREAD}, and tells whether there are none. */
    static boolean read(BytesVector texts, Target target, long[] results) {
        DataType type = target.type();
        if (!type.is(Kind.DATE) && (!type.kind().isTimestamp() || type.isNanos())) {
            Arrays.fill(results, UNREAD);
            return false;
        }
        boolean all = new FullTimestamps(target).readMicros(texts, results);
        for (int row = 0; type.is(Kind.DATE) && row < results.length; row++) {
            results[row] = results[row] == UNREAD ? UNREAD : Math.floorDiv(results[row], Timeline.MICROS_PER_DAY);
        }
        return all;
    }

    private boolean readMicros(BytesVector texts, long[] results) {
        byte[] data = texts.data();
        int[] offsets = texts.offsets();
        int[] lengths = texts.lengths();
        boolean all = true;
        for (int row = 0; row < results.length; row++) {
            long micros = micros(data, offsets[row], lengths[row]);
            results[row] = micros;
            all &= micros != UNREAD;
        }
        return all;
    }

    private long micros(byte[] bytes, int start, int length) {
        if (length != DATE_LENGTH && length < TIMESTAMP_LENGTH) {
            return UNREAD;
        }
        long month = LittleEndian.getLong(bytes, start);
        if (month != monthText) {
            turnTo(month);
        }
        long date = LittleEndian.getLong(bytes, start + 2) ^ DAY_SHAPE;
        long day = pairs(date) >>> 48 & 0xFF;
        if (!isWithin(date, PAIRS_LIMITS) || day < 1 || day > monthLength) {
            return UNREAD;
        }
        long midnight = (firstDay + day - 1) * Timeline.MICROS_PER_DAY;
        if (length == DATE_LENGTH) {
            return shifted(midnight, localShift);
        }
        long time = LittleEndian.getLong(bytes, start + DATE_LENGTH + 1) ^ TIME_SHAPE;
        long hour = pairs(time) & 0xFF;
        long minute = pairs(time) >>> 24 & 0xFF;
        long second = pairs(time) >>> 48 & 0xFF;
        byte separator = bytes[start + DATE_LENGTH];
        if (!isWithin(time, PAIRS_LIMITS)
                || hour > 23
                || minute > 59
                || second > 59
                || separator != 'T' && separator != ' ') {
            return UNREAD;
        }
        long whole = midnight + ((hour * 60 + minute) * 60 + second) * Timeline.MICROS_PER_SECOND;
        return length == TIMESTAMP_LENGTH
                ? shifted(whole, localShift)
                : withEnding(whole, bytes, start + TIMESTAMP_LENGTH, start + length);
    }

    private long withEnding(long whole, byte[] bytes, int from, int to) {
        boolean utc = bytes[to - 1] == 'Z';
        int end = utc ? to - 1 : to;
        if (from < end && bytes[from] != '.') {
            return UNREAD;
        }
        long micros = whole;
        for (int i = from + 1, unit = 100_000; i < end; i++, unit /= 10) {
            if (bytes[i] < '0' || bytes[i] > '9') {
                return UNREAD;
            }
            micros += (long) (bytes[i] - '0') * unit;
        }
        return shifted(micros, utc ? utcShift : localShift);
    }

    private void turnTo(long text) {
        long digits = text ^ MONTH_SHAPE;
        int year = (int) (100 * (pairs(digits) & 0xFF) + (pairs(digits) >>> 16 & 0xFF));
        int month = (int) (pairs(digits) >>> 40 & 0xFF);
        boolean valid = isWithin(digits, MONTH_LIMITS) && month >= 1 && month <= 12;
        monthText = text;
        monthLength = valid ? Month.of(month).length(Year.isLeap(year)) : 0;
        firstDay = valid ? LocalDate.of(year, month, 1).toEpochDay() : 0;
    }

    private static boolean isWithin(long digits, long limits) {
        return ((digits + limits | digits) & 0x8080808080808080L) == 0;
    }

    /** Each byte becomes the number that its digit and the next one make. */
    private static long pairs(long digits) {
        return digits * 10 + (digits >>> 8);
    }

    private static long shifted(long micros, long shift) {
        return shift == UNREAD ? UNREAD : micros + shift;
    }
}
