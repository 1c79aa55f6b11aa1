package dev.vaterite.runtime.library.scalar.time;

import dev.vaterite.runtime.library.cast.TypeRules;
import dev.vaterite.runtime.library.number.Excerpt;
import dev.vaterite.runtime.library.number.Int128;
import dev.vaterite.runtime.library.time.Timeline;
import dev.vaterite.runtime.library.time.Unit;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.IsoFields;
import java.util.Arrays;
import java.util.Locale;

/** What EXTRACT can take from a date, time, timestamp or interval. The meanings are PostgreSQL's. */
enum DatePart {
    NANOSECOND,
    MICROSECOND,
    MILLISECOND,
    SECOND,
    MINUTE,
    HOUR,
    EPOCH,
    TIMEZONE,
    TIMEZONE_HOUR,
    TIMEZONE_MINUTE,
    DAY,
    DOW,
    ISODOW,
    DOY,
    WEEK,
    MONTH,
    QUARTER,
    YEAR,
    ISOYEAR,
    DECADE,
    CENTURY,
    MILLENNIUM;

    static DatePart parse(String name) {
        Unit unit = Unit.find(name);
        String word = unit == null ? name.strip().toUpperCase(Locale.ROOT) : unit.name();
        return switch (word) {
            case "DAYOFMONTH" -> DAY;
            case "DAYOFWEEK" -> DOW;
            case "DAYOFYEAR" -> DOY;
            case "WEEKOFYEAR" -> WEEK;
            case "YEAROFWEEK" -> ISOYEAR;
            default ->
                Arrays.stream(values())
                        .filter(part -> part.name().equals(word))
                        .findFirst()
                        .orElseThrow(() -> new VateriteException(
                                ErrorCode.INVALID_ARGUMENT,
                                "cannot extract '" + Excerpt.of(name) + "'; the parts are "
                                        + Arrays.toString(values())));
        };
    }

    /** Whether it has a fraction, and so is a DOUBLE. */
    boolean isFractional() {
        return this == SECOND || this == EPOCH;
    }

    /** The seconds for which the part stays the same, if they divide a day; 0 where that would not help. */
    long steadySeconds() {
        return compareTo(DAY) >= 0 ? Timeline.SECONDS_PER_DAY : this == HOUR ? 3600 : this == MINUTE ? 60 : 0;
    }

    double fractional(DataType type, long value, ZoneId zone) {
        if (this == SECOND) {
            return (double) NANOSECOND.of(type, value, zone) / Timeline.NANOS_PER_SECOND;
        }
        if (type.is(Kind.INTERVAL_MONTHS)) {
            long years = value / 12;
            return (years * 365.25 + value % 12 * 30.0) * Timeline.SECONDS_PER_DAY;
        }
        return type.is(Kind.DATE)
                ? (double) Timeline.seconds(type, value)
                : new Int128().set(value).toDouble(type.precision() == 9 ? 9 : 6);
    }

    /** The part as a whole number. Parts of a second include the seconds of the minute. */
    long of(DataType type, long value, ZoneId zone) {
        if (TypeRules.isInterval(type)) {
            return type.is(Kind.INTERVAL_MONTHS) ? ofInterval(value, 0) : ofInterval(0, value);
        }
        long clock = Timeline.clockSeconds(type, value, zone);
        long offset = clock - Timeline.seconds(type, value);
        return switch (this) {
            case NANOSECOND, MICROSECOND, MILLISECOND, SECOND, MINUTE, HOUR ->
                ofTime(Math.floorMod(clock, Timeline.SECONDS_PER_DAY) * Timeline.NANOS_PER_SECOND
                        + Timeline.nanos(type, value));
            case EPOCH -> clock - offset;
            case TIMEZONE -> offset;
            case TIMEZONE_HOUR -> offset / 3600;
            case TIMEZONE_MINUTE -> offset / 60 % 60;
            default -> {
                if (type.is(Kind.TIME)) {
                    throw lacking("a TIME");
                }
                yield ofDate(LocalDate.ofEpochDay(Math.floorDiv(clock, Timeline.SECONDS_PER_DAY)));
            }
        };
    }

    private long ofTime(long nanoOfDay) {
        long minute = 60 * Timeline.NANOS_PER_SECOND;
        return switch (this) {
            case NANOSECOND -> nanoOfDay % minute;
            case MICROSECOND -> nanoOfDay % minute / 1000;
            case MILLISECOND -> nanoOfDay % minute / 1_000_000;
            case SECOND -> nanoOfDay % minute / Timeline.NANOS_PER_SECOND;
            case MINUTE -> nanoOfDay / minute % 60;
            default -> nanoOfDay / minute / 60;
        };
    }

    private long ofDate(LocalDate date) {
        return switch (this) {
            case DAY -> date.getDayOfMonth();
            case DOW -> date.getDayOfWeek().getValue() % 7;
            case ISODOW -> date.getDayOfWeek().getValue();
            case DOY -> date.getDayOfYear();
            case WEEK -> date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
            case MONTH -> date.getMonthValue();
            case QUARTER -> (date.getMonthValue() + 2) / 3;
            case ISOYEAR -> date.get(IsoFields.WEEK_BASED_YEAR);
            case DECADE -> Math.floorDiv(date.getYear(), 10);
            case CENTURY -> Math.floorDiv(date.getYear() + 99, 100);
            case MILLENNIUM -> Math.floorDiv(date.getYear() + 999, 1000);
            default -> date.getYear();
        };
    }

    private long ofInterval(long months, long micros) {
        return switch (this) {
            case NANOSECOND, MICROSECOND, MILLISECOND, SECOND, MINUTE, HOUR ->
                ofTime(micros % Timeline.MICROS_PER_DAY * 1000);
            case DAY -> micros / Timeline.MICROS_PER_DAY;
            case MONTH -> months % 12;
            case YEAR -> months / 12;
            default -> throw lacking("an interval");
        };
    }

    private VateriteException lacking(String what) {
        return new VateriteException(ErrorCode.INVALID_ARGUMENT, what + " has no " + this);
    }
}
