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

    private final DataType type;
    private final ZoneId sessionZone;
    private long seconds;
    private int nanos;
    private @Nullable ZoneId zone;

    DateTimeParser(DataType type, ZoneId sessionZone) {
        this.type = type;
        this.sessionZone = sessionZone;
    }

    @Override
    public boolean parse(TextScanner text) {
        seconds = 0;
        nanos = 0;
        zone = null;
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
        if (width < 4 || !date(negative ? -first : first, text)) {
            return false;
        }
        if (text.atEnd()) {
            return !type.is(Kind.TIME);
        }
        if (!text.accept('t') && !text.accept(' ')) {
            return false;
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
        long month = separator == 0 ? -1 : text.digits(2);
        long day = month >= 1 && month <= 12 && text.accept(separator) ? text.digits(2) : -1;
        if (day < 1 || day > Month.of((int) month).length(Year.isLeap(year))) {
            return false;
        }
        seconds = LocalDate.of((int) year, (int) month, (int) day).toEpochDay() * Timeline.SECONDS_PER_DAY;
        return true;
    }

    private boolean time(long hour, TextScanner text) {
        long minute = text.digits(2);
        long second = 0;
        if (text.accept(':')) {
            second = text.digits(2);
            nanos = text.fraction();
        }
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
