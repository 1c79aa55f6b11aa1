package dev.vaterite.runtime.library.time;

import dev.vaterite.runtime.library.number.Excerpt;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A unit of time. Days and longer follow the calendar and the zone's clocks; shorter ones are elapsed time. */
public enum Unit {
    NANOSECOND(1, 0),
    MICROSECOND(1_000, 0),
    MILLISECOND(1_000_000, 0),
    SECOND(Timeline.NANOS_PER_SECOND, 0),
    MINUTE(60 * Timeline.NANOS_PER_SECOND, 0),
    HOUR(3600 * Timeline.NANOS_PER_SECOND, 0),
    DAY(Timeline.NANOS_PER_DAY, 0),
    WEEK(7 * Timeline.NANOS_PER_DAY, 0),
    MONTH(0, 1),
    QUARTER(0, 3),
    YEAR(0, 12),
    DECADE(0, 120),
    CENTURY(0, 1200),
    MILLENNIUM(0, 12_000);

    private final long nanos;
    private final int months;

    Unit(long nanos, int months) {
        this.nanos = nanos;
        this.months = months;
    }

    /** By name, in any case, singular or plural, or by a usual short form; or null. */
    public static @Nullable Unit find(String name) {
        String word = name.strip().toUpperCase(Locale.ROOT).replace("SQL_TSI_", "");
        return switch (word) {
            case "NS", "FRAC_SECOND" -> NANOSECOND;
            case "US", "USEC" -> MICROSECOND;
            case "MS", "MSEC" -> MILLISECOND;
            case "S", "SEC", "SECS" -> SECOND;
            case "M", "MIN", "MINS" -> MINUTE;
            case "H", "HR", "HRS" -> HOUR;
            case "D", "DD" -> DAY;
            case "W" -> WEEK;
            case "MM", "MON", "MONS" -> MONTH;
            case "QTR" -> QUARTER;
            case "Y", "YY", "YYYY", "YR", "YRS" -> YEAR;
            case "CENTURIES" -> CENTURY;
            case "MILLENNIA" -> MILLENNIUM;
            default ->
                Arrays.stream(values())
                        .filter(unit -> word.equals(unit.name()) || word.equals(unit + "S"))
                        .findFirst()
                        .orElse(null);
        };
    }

    public static Unit parse(String name) {
        Unit unit = find(name);
        if (unit == null) {
            throw new VateriteException(
                    ErrorCode.INVALID_ARGUMENT,
                    "'" + Excerpt.of(name) + "' is not a unit of time, such as 'day' or 'hour'");
        }
        return unit;
    }

    public boolean isWholeDays() {
        return compareTo(DAY) >= 0;
    }

    /** The seconds in the unit if it divides a day, or in a day if it is longer; 0 for less than a second. */
    public long secondsWithinDay() {
        return isWholeDays() ? Timeline.SECONDS_PER_DAY : nanos / Timeline.NANOS_PER_SECOND;
    }

    /** A date, time or timestamp moved by a number of units. A month's day is cut to the last that exists. */
    public long add(DataType type, long value, long count, ZoneId zone) {
        if (months > 0 && !type.is(Kind.TIMESTAMP_TZ)) {
            long clock = Timeline.seconds(type, value);
            long day = Math.floorDiv(clock, Timeline.SECONDS_PER_DAY);
            long moved = LocalDate.ofEpochDay(day)
                    .plusMonths(Math.multiplyExact(count, months))
                    .toEpochDay();
            return Timeline.of(type, clock + (moved - day) * Timeline.SECONDS_PER_DAY, Timeline.nanos(type, value));
        }
        if (isWholeDays() && type.is(Kind.TIMESTAMP_TZ)) {
            ZonedDateTime start = Timeline.zoned(type, value, zone);
            return Timeline.ofZoned(
                    type,
                    months > 0
                            ? start.plusMonths(Math.multiplyExact(count, months))
                            : start.plusDays(Math.multiplyExact(count, nanos / Timeline.NANOS_PER_DAY)));
        }
        long perSecond = Math.max(Timeline.NANOS_PER_SECOND / nanos, 1);
        long seconds =
                Math.multiplyExact(Math.floorDiv(count, perSecond), Math.max(nanos / Timeline.NANOS_PER_SECOND, 1));
        long fraction = Timeline.nanos(type, value) + Math.floorMod(count, perSecond) * nanos;
        return Timeline.of(
                type,
                Math.addExact(Timeline.seconds(type, value) + fraction / Timeline.NANOS_PER_SECOND, seconds),
                (int) (fraction % Timeline.NANOS_PER_SECOND));
    }

    /** The complete units from one time to another. */
    public long between(ZonedDateTime start, ZonedDateTime end) {
        if (isWholeDays()) {
            return months > 0
                    ? start.until(end, ChronoUnit.MONTHS) / months
                    : start.until(end, this == DAY ? ChronoUnit.DAYS : ChronoUnit.WEEKS);
        }
        return within(end.toEpochSecond() - start.toEpochSecond(), end.getNano() - start.getNano());
    }

    /** The complete units from one second to another and less than a second either way, on clocks that never change. */
    public long between(long start, long end, int fraction) {
        if (months == 0) {
            return within(end - start, fraction);
        }
        long first = Math.floorDiv(start, Timeline.SECONDS_PER_DAY);
        return (monthsAndDays(first + DAY.within(end - start, fraction)) - monthsAndDays(first)) / 32 / months;
    }

    /** A count in which each month has 32 days. */
    private static long monthsAndDays(long day) {
        LocalDate date = LocalDate.ofEpochDay(day);
        return (date.getYear() * 12L + date.getMonthValue()) * 32 + date.getDayOfMonth();
    }

    private long within(long seconds, int fraction) {
        long sign = seconds < 0 || seconds == 0 && fraction < 0 ? -1 : 1;
        boolean borrows = sign * fraction < 0;
        long whole = sign * seconds - (borrows ? 1 : 0);
        long rest = sign * fraction + (borrows ? Timeline.NANOS_PER_SECOND : 0);
        return sign
                * (nanos >= Timeline.NANOS_PER_SECOND
                        ? whole / (nanos / Timeline.NANOS_PER_SECOND)
                        : Math.addExact(Math.multiplyExact(whole, Timeline.NANOS_PER_SECOND / nanos), rest / nanos));
    }

    /** The start of the unit that a value is in. Weeks start on Monday, and centuries with a year that ends in 01. */
    public long truncate(DataType type, long value, ZoneId zone) {
        long seconds = Timeline.seconds(type, value);
        if (compareTo(SECOND) <= 0) {
            return Timeline.of(type, seconds, (int) (Timeline.nanos(type, value) / nanos * nanos));
        }
        long clock = Timeline.clockSeconds(type, value, zone);
        if (!isWholeDays()) {
            // Going back from the instant itself keeps an hour that the clocks repeat apart from its twin.
            return Timeline.of(type, seconds - Math.floorMod(clock, nanos / Timeline.NANOS_PER_SECOND), 0);
        }
        return Timeline.ofClock(
                type, firstDay(Math.floorDiv(clock, Timeline.SECONDS_PER_DAY)) * Timeline.SECONDS_PER_DAY, 0, zone);
    }

    private long firstDay(long day) {
        if (months == 0) {
            // 1970 began three days after a Monday.
            return this == DAY ? day : day - Math.floorMod(day + 3, 7);
        }
        LocalDate date = LocalDate.ofEpochDay(day);
        long month = date.getLong(ChronoField.PROLEPTIC_MONTH);
        return date.withDayOfMonth(1)
                .minusMonths(Math.floorMod(compareTo(CENTURY) >= 0 ? month - 12 : month, months))
                .toEpochDay();
    }
}
