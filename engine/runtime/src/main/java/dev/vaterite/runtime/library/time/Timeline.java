package dev.vaterite.runtime.library.time;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;

/** Moves between dates, timestamps and the clocks of a zone. Results that do not fit throw {@link ArithmeticException}. */
public final class Timeline {
    public static final long SECONDS_PER_DAY = 86_400;
    public static final long MICROS_PER_SECOND = 1_000_000;
    public static final long NANOS_PER_SECOND = 1_000_000_000;
    public static final long MICROS_PER_DAY = SECONDS_PER_DAY * MICROS_PER_SECOND;
    public static final long NANOS_PER_DAY = SECONDS_PER_DAY * NANOS_PER_SECOND;

    private Timeline() {}

    /** The whole seconds of a date, time or timestamp. */
    public static long seconds(DataType type, long value) {
        return type.is(Kind.DATE) ? value * SECONDS_PER_DAY : floorSeconds(type, value);
    }

    private static long floorSeconds(DataType type, long value) {
        // Constant divisors compile to multiplications.
        return type.precision() == 9 ? Math.floorDiv(value, NANOS_PER_SECOND) : Math.floorDiv(value, MICROS_PER_SECOND);
    }

    /** The nanoseconds beyond {@link #seconds}. */
    public static int nanos(DataType type, long value) {
        if (type.is(Kind.DATE)) {
            return 0;
        }
        return (int)
                (type.precision() == 9
                        ? Math.floorMod(value, NANOS_PER_SECOND)
                        : Math.floorMod(value, MICROS_PER_SECOND) * 1000);
    }

    /** The date, time or timestamp at some seconds and nanoseconds. Whatever is finer than the type is dropped. */
    public static long of(DataType type, long seconds, int nanos) {
        if (type.is(Kind.DATE)) {
            return Math.toIntExact(Math.floorDiv(seconds, SECONDS_PER_DAY));
        }
        if (type.is(Kind.TIME)) {
            return Math.floorMod(seconds, SECONDS_PER_DAY) * NANOS_PER_SECOND + nanos;
        }
        long perSecond = type.unitsPerSecond();
        long fraction = type.precision() == 9 ? nanos : nanos / 1000;
        // Borrowing a second keeps the earliest instants from overflowing on the way.
        return seconds < 0
                ? Math.addExact(Math.multiplyExact(seconds + 1, perSecond), fraction - perSecond)
                : Math.addExact(Math.multiplyExact(seconds, perSecond), fraction);
    }

    /** The seconds that a zone's clocks are ahead of UTC at an instant. */
    public static int offset(long epochSecond, ZoneId zone) {
        return zone instanceof ZoneOffset fixed
                ? fixed.getTotalSeconds()
                : zone.getRules().getOffset(Instant.ofEpochSecond(epochSecond)).getTotalSeconds();
    }

    /** The instant at which a zone's clocks show a time: the earlier of two, or moved on by the length of a gap. */
    public static long instant(long clockSecond, ZoneId zone) {
        return zone instanceof ZoneOffset fixed
                ? clockSecond - fixed.getTotalSeconds()
                : LocalDateTime.ofEpochSecond(clockSecond, 0, ZoneOffset.UTC)
                        .atZone(zone)
                        .toEpochSecond();
    }

    /** The seconds since 1970 that a value shows on a clock, which for an instant is the zone's. */
    public static long clockSeconds(DataType type, long value, ZoneId zone) {
        long seconds = seconds(type, value);
        return type.is(Kind.TIMESTAMP_TZ) ? seconds + offset(seconds, zone) : seconds;
    }

    /** The inverse of {@link #clockSeconds}. */
    public static long ofClock(DataType type, long clockSecond, int nanos, ZoneId zone) {
        return of(type, type.is(Kind.TIMESTAMP_TZ) ? instant(clockSecond, zone) : clockSecond, nanos);
    }

    /** The value that stands for an instant, which for a type without a zone is what the zone's clocks show. */
    public static long ofInstant(DataType type, long epochSecond, int nanos, ZoneId zone) {
        return of(type, type.is(Kind.TIMESTAMP_TZ) ? epochSecond : epochSecond + offset(epochSecond, zone), nanos);
    }

    /** A date, time or timestamp as another. */
    public static long convert(DataType from, long value, DataType to, ZoneId zone) {
        long seconds = seconds(from, value);
        int nanos = nanos(from, value);
        return from.is(Kind.TIMESTAMP_TZ) ? ofInstant(to, seconds, nanos, zone) : ofClock(to, seconds, nanos, zone);
    }

    public static LocalDateTime clock(DataType type, long value, ZoneId zone) {
        return LocalDateTime.ofEpochSecond(clockSeconds(type, value, zone), nanos(type, value), ZoneOffset.UTC);
    }

    public static long ofClock(DataType type, LocalDateTime clock, ZoneId zone) {
        return ofClock(type, clock.toEpochSecond(ZoneOffset.UTC), clock.get(ChronoField.NANO_OF_SECOND), zone);
    }

    /** A value in a zone, keeping an instant's own offset where the clocks repeat. */
    public static ZonedDateTime zoned(DataType type, long value, ZoneId zone) {
        return type.is(Kind.TIMESTAMP_TZ)
                ? Instant.ofEpochSecond(seconds(type, value), nanos(type, value))
                        .atZone(zone)
                : clock(type, value, zone).atZone(ZoneOffset.UTC);
    }

    /** The inverse of {@link #zoned}. */
    public static long ofZoned(DataType type, ZonedDateTime zoned) {
        return of(type, zoned.toEpochSecond(), zoned.getNano());
    }
}
