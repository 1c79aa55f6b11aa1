package dev.vaterite.runtime.library.cast;

import dev.vaterite.runtime.library.time.Timeline;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads ISO 8601 and SQL dates, times and timestamps, with an optional offset or zone name. */
final class DateTimeParser implements LongParser {
    private static final Set<String> ZONE_NAMES = ZoneId.getAvailableZoneIds();
    private static final int MOST_OFFSET = 18 * 3600;

    // The shapes 0000-00-, 00-00-00 and 00:00:00, from their last byte to their first.
    private static final long MONTH_SHAPE = 0x2D30302D30303030L;
    private static final long MONTH_LIMITS = 0x7F76767F76767676L;
    private static final long DAY_SHAPE = 0x30302D30302D3030L;
    private static final long TIME_SHAPE = 0x30303A30303A3030L;
    private static final long PAIRS_LIMITS = 0x76767F76767F7676L;

    private final DataType type;
    private final ZoneId sessionZone;
    private long seconds;
    private int nanos;
    private @Nullable ZoneId zone;

    // The month that was read last, which the next value is likely to be in.
    private long monthDigits = -1;
    private long firstDay;
    private int monthLength;

    DateTimeParser(DataType type, ZoneId sessionZone) {
        this.type = type;
        this.sessionZone = sessionZone;
    }

    @Override
    public boolean parse(TextScanner text) {
        seconds = 0;
        nanos = 0;
        zone = null;
        if (fullDate(text)) {
            return afterDate(text);
        }
        boolean negative = text.minus();
        int start = text.position();
        long first = text.digits(7);
        int width = text.position() - start;
        if (text.accept(':')) {
            return type.is(Kind.TIME)
                    && !negative
                    && time(first, text)
                    && seconds < Timeline.SECONDS_PER_DAY
                    && zone(text);
        }
        return width >= 4 && date(negative ? -first : first, text) && afterDate(text);
    }

    /** Passes a valid date if one is next with all its digits, as nearly all are written. */
    private boolean fullDate(TextScanner text) {
        long month = text.peek(0, MONTH_SHAPE, MONTH_LIMITS);
        long rest = text.peek(2, DAY_SHAPE, PAIRS_LIMITS);
        if ((month | rest) < 0) {
            return false;
        }
        if (month != monthDigits) {
            setMonth(100L * pair(month, 0) + pair(month, 2), pair(month, 5));
            monthDigits = month;
        }
        boolean valid = setDay(pair(rest, 6));
        text.skip(valid ? 10 : 0);
        return valid;
    }

    private static int pair(long digits, int at) {
        return 10 * ((int) (digits >>> 8 * at) & 0xFF) + ((int) (digits >>> 8 * at + 8) & 0xFF);
    }

    private void setMonth(long year, long month) {
        boolean valid = month >= 1 && month <= 12;
        monthLength = valid ? Month.of((int) month).length(Year.isLeap(year)) : 0;
        firstDay = valid ? LocalDate.of((int) year, (int) month, 1).toEpochDay() : 0;
        monthDigits = -1;
    }

    private boolean setDay(long day) {
        boolean valid = day >= 1 && day <= monthLength;
        seconds = valid ? (firstDay + day - 1) * Timeline.SECONDS_PER_DAY : 0;
        return valid;
    }

    private boolean afterDate(TextScanner text) {
        if (text.atEnd()) {
            return !type.is(Kind.TIME);
        }
        if (!text.accept('t') && !text.accept(' ')) {
            return false;
        }
        long full = text.peek(0, TIME_SHAPE, PAIRS_LIMITS);
        if (full >= 0) {
            text.skip(Long.BYTES);
            nanos = text.atEnd() ? 0 : text.fraction();
            return addTime(pair(full, 0), pair(full, 3), pair(full, 6)) && zone(text);
        }
        text.skipSpaces();
        long hour = text.digits(2);
        return text.accept(':') && time(hour, text) && zone(text);
    }

    /** An offset is applied, giving the session zone's clock. */
    @Override
    public long value() {
        return zone == null
                ? Timeline.ofClock(type, seconds, nanos, sessionZone)
                : Timeline.ofInstant(type, Timeline.instant(seconds, zone), nanos, sessionZone);
    }

    private boolean date(long year, TextScanner text) {
        char separator = text.accept('-') ? '-' : text.accept('/') ? '/' : 0;
        setMonth(year, separator == 0 ? -1 : text.digits(2));
        return text.accept(separator) && setDay(text.digits(2));
    }

    private boolean time(long hour, TextScanner text) {
        long minute = text.digits(2);
        long second = 0;
        if (text.accept(':')) {
            second = text.digits(2);
            nanos = text.fraction();
        }
        return addTime(hour, minute, second);
    }

    private boolean addTime(long hour, long minute, long second) {
        seconds += hour * 3600 + minute * 60 + second;
        boolean endOfDay = hour == 24 && minute == 0 && second == 0 && nanos == 0;
        return endOfDay || hour >= 0 && hour < 24 && minute >= 0 && minute < 60 && second >= 0 && second < 60;
    }

    private boolean zone(TextScanner text) {
        text.skipSpaces();
        if (text.atEnd()) {
            return true;
        }
        int sign = text.accept('+') ? 1 : text.accept('-') ? -1 : 0;
        if (sign != 0) {
            return offset(sign, text);
        }
        if (text.accept('z')) {
            zone = ZoneOffset.UTC;
            return text.atEnd();
        }
        String name = text.rest();
        zone = ZONE_NAMES.contains(name) ? ZoneId.of(name) : null;
        return zone != null;
    }

    private boolean offset(int sign, TextScanner text) {
        long offset = 0;
        for (int unit = 3600; unit > 0 && (unit == 3600 || !text.atEnd()); unit /= 60) {
            if (unit < 3600) {
                text.accept(':');
            }
            long part = text.digits(2);
            if (part < 0 || part > 59) {
                return false;
            }
            offset += part * unit;
        }
        zone = offset <= MOST_OFFSET ? ZoneOffset.ofTotalSeconds(sign * (int) offset) : null;
        return zone != null && text.atEnd();
    }
}
