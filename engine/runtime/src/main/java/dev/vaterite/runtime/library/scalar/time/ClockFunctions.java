package dev.vaterite.runtime.library.scalar.time;

import static dev.vaterite.runtime.library.define.Parameter.DATETIME;
import static dev.vaterite.runtime.library.define.Parameter.DAY;
import static dev.vaterite.runtime.library.define.Parameter.INTEGER;
import static dev.vaterite.runtime.library.define.Parameter.MOMENT;
import static dev.vaterite.runtime.library.define.Parameter.NUMBER;
import static dev.vaterite.runtime.library.define.Parameter.TEXT;

import dev.vaterite.runtime.function.Arguments;
import dev.vaterite.runtime.function.ScalarFunction;
import dev.vaterite.runtime.library.cast.Casts;
import dev.vaterite.runtime.library.cast.TypeRules;
import dev.vaterite.runtime.library.define.Call;
import dev.vaterite.runtime.library.define.Declaration;
import dev.vaterite.runtime.library.define.Parameter;
import dev.vaterite.runtime.library.define.RowKernels;
import dev.vaterite.runtime.library.define.Section;
import dev.vaterite.runtime.library.define.Signature;
import dev.vaterite.runtime.library.number.Int128;
import dev.vaterite.runtime.library.time.Timeline;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Declares the functions that make dates and times: from the clock, from parts, from an epoch or in another zone. */
public final class ClockFunctions {
    private static final String STAMP = "TIMESTAMP '1970-01-02 00:00:00'";

    private ClockFunctions() {}

    public static Section section() {
        Section section = new Section(DateTimeFunctions.CATEGORY);
        declareNow(section);
        declareParts(section);
        declareEpochs(section);
        declareZones(section);
        return section;
    }

    private static void declareNow(Section section) {
        now(
                        section,
                        "current_timestamp",
                        "The instant at which the statement began.",
                        DataType.TIMESTAMP_TZ,
                        " > " + STAMP)
                .aliases("now");
        now(section, "localtimestamp", "The same on the session zone's clocks.", DataType.TIMESTAMP, " > " + STAMP);
        now(section, "current_date", "Today, in the session zone.", DataType.DATE, " > DATE '2020-01-01'")
                .aliases("curdate", "today");
        now(section, "current_time", "The time of day in the session zone.", DataType.TIME, " >= TIME '00:00:00'")
                .aliases("localtime", "curtime");
        section.function("current_timezone()", "The session zone.", "current_timezone() IS NOT NULL", "true")
                .volatility(ScalarFunction.Volatility.STABLE)
                .takes()
                .givesString(call -> call.zone().equals(ZoneOffset.UTC)
                        ? "UTC"
                        : call.context().zone().getId());
    }

    private static Declaration now(Section section, String name, String description, DataType type, String test) {
        return section.operator(name, name, description, name + test, "true")
                .volatility(ScalarFunction.Volatility.STABLE)
                .takes()
                .givesLong(
                        type,
                        call -> Timeline.convert(
                                DataType.TIMESTAMP_TZ,
                                JavaValues.toLong(
                                        DataType.TIMESTAMP_TZ, call.context().start()),
                                type,
                                call.zone()));
    }

    private static void declareParts(Section section) {
        section.function(
                        "make_date(year, month, day)", "A date from its parts.", "make_date(2024, 2, 29)", "2024-02-29")
                .takes(INTEGER, INTEGER, INTEGER)
                .givesLong(DataType.DATE, call -> Math.toIntExact(day(call)));
        section.function(
                        "make_time(hour, minute, second)",
                        "A time from its parts.",
                        "make_time(10, 34, 56.5)",
                        "10:34:56.5")
                .takes(INTEGER, INTEGER, NUMBER)
                .givesLong(DataType.TIME, call -> nanoOfDay(call, 0));
        section.function(
                        "make_timestamp(year, month, day, hour, minute, second)",
                        "A timestamp from its parts.",
                        "make_timestamp(2024, 3, 1, 10, 34, 56.5)",
                        "2024-03-01 10:34:56.5")
                .takes(INTEGER, INTEGER, INTEGER, INTEGER, INTEGER, NUMBER)
                .givesLong(
                        DataType.TIMESTAMP,
                        call -> Math.addExact(
                                Math.multiplyExact(day(call), Timeline.MICROS_PER_DAY), nanoOfDay(call, 3) / 1000));
        section.function(
                        "date_bin(width, x[, origin])",
                        "The start of the bucket that x is in. Buckets of days or less are counted from the origin, or from Monday 2000-01-03.",
                        "date_bin(INTERVAL '15' MINUTE, TIMESTAMP '2024-03-01 10:34:56')",
                        "2024-03-01 10:30:00")
                .aliases("time_bucket")
                .binds("an interval of days or less, and one or two timestamps", ClockFunctions::bindBucket);
    }

    private static long day(Call call) {
        return LocalDate.of(call.getInt(0), call.getInt(1), call.getInt(2)).toEpochDay();
    }

    private static long nanoOfDay(Call call, int first) {
        double second = call.getDouble(first + 2);
        long nanos = Math.round(second * Timeline.NANOS_PER_SECOND);
        if (!(second >= 0) || nanos >= 60 * Timeline.NANOS_PER_SECOND) {
            throw new VateriteException(ErrorCode.INVALID_DATETIME, "a minute has no second " + second);
        }
        return LocalTime.of(call.getInt(first), call.getInt(first + 1)).toNanoOfDay() + nanos;
    }

    private static ScalarFunction.@Nullable Bound bindBucket(Arguments arguments) {
        int count = arguments.count();
        DataType type = count == 2 || count == 3 ? Parameter.MOMENT.accept(arguments.type(1)) : null;
        if (type == null
                || !Casts.canCast(arguments.type(0), DataType.INTERVAL_MICROS)
                || Parameter.MOMENT.accept(arguments.type(count - 1)) == null) {
            return null;
        }
        long monday = Timeline.of(type, LocalDate.of(2000, 1, 3).toEpochDay() * Timeline.SECONDS_PER_DAY, 0);
        return new ScalarFunction.Bound(
                List.of(DataType.INTERVAL_MICROS, type, type).subList(0, count),
                type,
                context -> RowKernels.ofLongs(type, context, call -> {
                    long width =
                            Math.multiplyExact(call.getLong(0), type.unitsPerSecond() / Timeline.MICROS_PER_SECOND);
                    if (width <= 0) {
                        throw new VateriteException(ErrorCode.INVALID_ARGUMENT, "a bucket's width must be positive");
                    }
                    return Math.subtractExact(
                            call.getLong(1),
                            Math.floorMod(Math.subtractExact(call.getLong(1), call.getLong(2, monday)), width));
                }));
    }

    private static void declareEpochs(Section section) {
        toEpoch(section, "unix_seconds", "seconds", 1);
        toEpoch(section, "unix_millis", "milliseconds", 1000).aliases("epoch_ms");
        toEpoch(section, "unix_micros", "microseconds", Timeline.MICROS_PER_SECOND)
                .aliases("epoch_us");
        toEpoch(section, "unix_nanos", "nanoseconds", Timeline.NANOS_PER_SECOND).aliases("epoch_ns");
        section.function(
                        "epoch(x)",
                        "`EXTRACT(EPOCH FROM x)`: the seconds since 1970 with their fraction, taking a timestamp without a zone as UTC.",
                        "epoch(" + STAMP + ")",
                        "86400")
                .takes(DATETIME)
                .givesDouble(call -> DatePart.EPOCH.fractional(call.type(0), call.getLong(0), call.zone()));
        section.function("unix_date(date)", "The days since 1970.", "unix_date(DATE '1970-01-02')", "1")
                .takes(DAY)
                .givesLong(DataType.BIGINT, call -> call.getLong(0));
        section.function(
                        "date_from_unix_date(days)",
                        "The date some days after 1970 began.",
                        "date_from_unix_date(1)",
                        "1970-01-02")
                .takes(INTEGER)
                .givesLong(DataType.DATE, call -> Math.toIntExact(call.getLong(0)));
        section.function(
                        "timestamp_seconds(n)",
                        "The instant n seconds after 1970 began.",
                        "timestamp_seconds(1.5)",
                        "1970-01-01 00:00:01.5+00")
                .takes(NUMBER)
                .givesLong(DataType.TIMESTAMP_TZ, ClockFunctions::ofSeconds);
        section.function(
                        "timestamp_millis(n)",
                        "The instant n milliseconds after 1970 began.",
                        "timestamp_millis(1500)",
                        "1970-01-01 00:00:01.5+00")
                .takes(INTEGER)
                .givesLong(DataType.TIMESTAMP_TZ, call -> Math.multiplyExact(call.getLong(0), 1000));
        section.function(
                        "timestamp_micros(n)",
                        "The instant n microseconds after 1970 began.",
                        "timestamp_micros(1)",
                        "1970-01-01 00:00:00.000001+00")
                .takes(INTEGER)
                .givesLong(DataType.TIMESTAMP_TZ, call -> call.getLong(0));
        section.function(
                        "timestamp_nanos(n)",
                        "The instant n nanoseconds after 1970 began.",
                        "timestamp_nanos(1)",
                        "1970-01-01 00:00:00.000000001+00")
                .takes(INTEGER)
                .givesLong(DataType.TIMESTAMP_TZ_NANOS, call -> call.getLong(0));
    }

    private static Declaration toEpoch(Section section, String name, String unit, long perSecond) {
        return section.function(
                        name + "(x)",
                        "The whole " + unit + " since 1970. A timestamp without a zone is in the session zone.",
                        name + "(" + STAMP + ")",
                        Long.toString(Timeline.SECONDS_PER_DAY * perSecond))
                .takes(MOMENT)
                .givesLong(
                        DataType.BIGINT,
                        call -> Math.addExact(
                                Math.multiplyExact(epochSecond(call), perSecond),
                                Timeline.nanos(call.type(0), call.getLong(0))
                                        / (Timeline.NANOS_PER_SECOND / perSecond)));
    }

    /** The instant of the first argument. */
    static long epochSecond(Call call) {
        long seconds = Timeline.seconds(call.type(0), call.getLong(0));
        return call.type(0).is(Kind.TIMESTAMP_TZ) ? seconds : Timeline.instant(seconds, call.zone());
    }

    static long ofSeconds(Call call) {
        Int128 micros = new Int128();
        if (!micros.setRounded(call.getDouble(0), 6) || !micros.isLong()) {
            throw new ArithmeticException();
        }
        return micros.low();
    }

    private static void declareZones(Section section) {
        Signature.ResultRule opposite = types -> TypeRules.timestamp(
                !types.get(1).is(Kind.TIMESTAMP_TZ), types.get(1).isNanos());
        section.function(
                        "timezone(zone, x)",
                        "`x AT TIME ZONE zone`: what the zone's clocks show at an instant, or the instant at which they show a timestamp.",
                        "timezone('Asia/Tokyo', " + STAMP + ")",
                        "1970-01-01 15:00:00+00")
                .takes(TEXT, MOMENT)
                .givesLong(
                        opposite,
                        call -> Timeline.convert(
                                call.type(1),
                                call.getLong(1),
                                TypeRules.timestamp(
                                        !call.type(1).is(Kind.TIMESTAMP_TZ),
                                        call.type(1).isNanos()),
                                zone(call, 0)));
        section.function(
                        "convert_timezone([from, ]to, x)",
                        "What one zone's clocks show when those of another, or of the session zone, show x.",
                        "convert_timezone('UTC', 'Asia/Tokyo', " + STAMP + ")",
                        "1970-01-02 09:00:00")
                .takes(TEXT, MOMENT)
                .givesLong(types -> withoutZone(types.get(1)), call -> move(call, 1, call.zone(), zone(call, 0)))
                .takes(TEXT, TEXT, MOMENT)
                .givesLong(types -> withoutZone(types.get(2)), call -> move(call, 2, zone(call, 0), zone(call, 1)));
        section.function(
                        "from_utc_timestamp(x, zone)",
                        "What a zone's clocks show when it is x in UTC.",
                        "from_utc_timestamp(" + STAMP + ", 'Asia/Tokyo')",
                        "1970-01-02 09:00:00")
                .takes(MOMENT, TEXT)
                .givesLong(types -> withoutZone(types.get(0)), call -> move(call, 0, ZoneOffset.UTC, zone(call, 1)));
        section.function(
                        "to_utc_timestamp(x, zone)",
                        "The time in UTC when a zone's clocks show x.",
                        "to_utc_timestamp(" + STAMP + ", 'Asia/Tokyo')",
                        "1970-01-01 15:00:00")
                .takes(MOMENT, TEXT)
                .givesLong(types -> withoutZone(types.get(0)), call -> move(call, 0, zone(call, 1), ZoneOffset.UTC));
    }

    private static DataType withoutZone(DataType type) {
        return TypeRules.timestamp(false, type.isNanos());
    }

    private static ZoneId zone(Call call, int index) {
        return call.compiled(index, name -> ZoneId.of(name).normalized());
    }

    /** An argument on the clocks of {@code to}. Unless it is an instant, it is on the clocks of {@code from}. */
    private static long move(Call call, int index, ZoneId from, ZoneId to) {
        DataType type = call.type(index);
        DataType zoned = TypeRules.timestamp(true, type.isNanos());
        return Timeline.convert(zoned, Timeline.convert(type, call.getLong(index), zoned, from), withoutZone(type), to);
    }
}
