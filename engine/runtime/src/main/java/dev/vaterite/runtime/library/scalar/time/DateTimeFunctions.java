package dev.vaterite.runtime.library.scalar.time;

import static dev.vaterite.runtime.library.define.Parameter.DATETIME;
import static dev.vaterite.runtime.library.define.Parameter.DAY;
import static dev.vaterite.runtime.library.define.Parameter.INTEGER;
import static dev.vaterite.runtime.library.define.Parameter.MOMENT;
import static dev.vaterite.runtime.library.define.Parameter.TEXT;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.function.Arguments;
import dev.vaterite.runtime.function.Kernel;
import dev.vaterite.runtime.function.ScalarFunction;
import dev.vaterite.runtime.library.cast.TypeRules;
import dev.vaterite.runtime.library.define.Call;
import dev.vaterite.runtime.library.define.Declaration;
import dev.vaterite.runtime.library.define.Parameter;
import dev.vaterite.runtime.library.define.RowKernels;
import dev.vaterite.runtime.library.define.Section;
import dev.vaterite.runtime.library.define.Signature;
import dev.vaterite.runtime.library.number.Excerpt;
import dev.vaterite.runtime.library.time.PerPeriod;
import dev.vaterite.runtime.library.time.Timeline;
import dev.vaterite.runtime.library.time.Unit;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZonedDateTime;
import java.time.format.TextStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAdjusters;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Declares the functions that take dates and times apart, and move them. */
public final class DateTimeFunctions {
    static final String CATEGORY = "Dates and times";
    private static final String STAMP = "TIMESTAMP '2024-03-01 10:34:56'";

    private DateTimeFunctions() {}

    public static Section section() {
        Section section = new Section(CATEGORY);
        declareParts(section);
        declareMoves(section);
        declareDistances(section);
        return section;
    }

    private static void declareParts(Section section) {
        section.operator(
                        "extract",
                        "EXTRACT(part FROM x)",
                        "A part of a date, time, timestamp or interval: a unit from NANOSECOND to MILLENNIUM, DOW (Sunday is 0), ISODOW, DOY, ISOYEAR, EPOCH or TIMEZONE."
                                + " SECOND and EPOCH keep their fraction. Also written `date_part('part', x)`.",
                        "EXTRACT(HOUR FROM " + STAMP + ")",
                        "10")
                .aliases("date_part", "datepart")
                .binds("the name of a part, and a date, time, timestamp or interval", DateTimeFunctions::bindExtract);
        part(section, "year", "The year.", DatePart.YEAR, "2024");
        part(section, "quarter", "The quarter, from 1 to 4.", DatePart.QUARTER, "1");
        part(section, "month", "The month, from 1 to 12.", DatePart.MONTH, "3");
        part(section, "weekofyear", "The ISO week, from 1 to 53.", DatePart.WEEK, "9")
                .aliases("week");
        part(section, "dayofyear", "The day of the year, from 1.", DatePart.DOY, "61");
        part(section, "day", "The day of the month.", DatePart.DAY, "1").aliases("dayofmonth");
        part(section, "isodow", "The day of the week, from 1 for Monday.", DatePart.ISODOW, "5");
        part(section, "hour", "The hour, from 0 to 23.", DatePart.HOUR, "10");
        part(section, "minute", "The minute.", DatePart.MINUTE, "34");
        part(section, "second", "The whole second.", DatePart.SECOND, "56");
        section.function("dayofweek(x)", "The day of the week, from 1 for Sunday.", "dayofweek(" + STAMP + ")", "6")
                .takes(DAY)
                .through(PerPeriod::ofDays)
                .givesLong(DataType.BIGINT, call -> partOf(call, DatePart.DOW, 0) + 1);
        section.function("weekday(x)", "The day of the week, from 0 for Monday.", "weekday(" + STAMP + ")", "4")
                .takes(DAY)
                .through(PerPeriod::ofDays)
                .givesLong(DataType.BIGINT, call -> partOf(call, DatePart.ISODOW, 0) - 1);
        section.function("dayname(x)", "The English name of the day.", "dayname(" + STAMP + ")", "Friday")
                .takes(DAY)
                .through(PerPeriod::ofDays)
                .givesString(call -> date(call, 0).getDayOfWeek().getDisplayName(TextStyle.FULL, Locale.US));
        section.function("monthname(x)", "The English name of the month.", "monthname(" + STAMP + ")", "March")
                .takes(DAY)
                .through(PerPeriod::ofDays)
                .givesString(call -> date(call, 0).getMonth().getDisplayName(TextStyle.FULL, Locale.US));
    }

    private static Declaration part(Section section, String name, String description, DatePart part, String result) {
        return section.function(name + "(x)", description, name + "(" + STAMP + ")", result)
                .takes(DATETIME)
                .through((kernel, context) -> perPeriod(part, 0, kernel, context))
                .givesLong(DataType.BIGINT, call -> partOf(call, part, 0));
    }

    private static Kernel perPeriod(DatePart part, int index, Kernel kernel, QueryContext context) {
        return new PerPeriod(kernel, index, arguments -> part.steadySeconds(), context);
    }

    private static long partOf(Call call, DatePart part, int index) {
        return part.of(call.type(index), call.getLong(index), call.zone());
    }

    private static ScalarFunction.@Nullable Bound bindExtract(Arguments arguments) {
        if (arguments.count() != 2 || !(arguments.constant(0) instanceof String name)) {
            return null;
        }
        DatePart part = DatePart.parse(name);
        DataType type = TypeRules.isInterval(arguments.type(1))
                ? arguments.type(1)
                : Parameter.DATETIME.accept(arguments.type(1));
        if (type == null) {
            return null;
        }
        List<DataType> parameters = List.of(DataType.VARCHAR, type);
        return part.isFractional()
                ? new ScalarFunction.Bound(
                        parameters,
                        DataType.DOUBLE,
                        context -> RowKernels.ofDoubles(
                                DataType.DOUBLE, context, call -> part.fractional(type, call.getLong(1), call.zone())))
                : new ScalarFunction.Bound(
                        parameters,
                        DataType.BIGINT,
                        context -> perPeriod(
                                part,
                                1,
                                RowKernels.ofLongs(DataType.BIGINT, context, call -> partOf(call, part, 1)),
                                context));
    }

    private static void declareMoves(Section section) {
        Signature.LongBody truncate =
                call -> call.compiled(0, Unit::parse).truncate(call.type(1), call.getLong(1), call.zone());
        section.function(
                        "date_trunc(unit, x)",
                        "The start of the unit that x is in. A date gives a timestamp. Weeks start on Monday.",
                        "date_trunc('month', " + STAMP + ")",
                        "2024-03-01 00:00:00")
                .aliases("datetrunc")
                .takes(TEXT, MOMENT)
                .through((kernel, context) -> new PerPeriod(kernel, 1, DateTimeFunctions::secondsOfUnit, context))
                .givesLong(types -> types.get(1), truncate)
                .takes(TEXT, DATETIME)
                .givesLong(types -> types.get(1), truncate);
        section.function(
                        "timestampadd(unit, count, x)",
                        "Moves a date, time or timestamp by a number of units.",
                        "timestampadd(HOUR, 14, " + STAMP + ")",
                        "2024-03-02 00:34:56")
                .binds("a unit, an integer, and a date, time or timestamp", DateTimeFunctions::bindAdd);
        section.function(
                        "date_add(date, days)",
                        "A later date. With a unit first, it is `timestampadd`.",
                        "date_add(DATE '2024-02-28', 2)",
                        "2024-03-01")
                .aliases("dateadd")
                .takes(DAY, INTEGER)
                .givesLong(DataType.DATE, call -> move(call, Unit.DAY, call.getLong(1)))
                .binds("a unit, an integer, and a date, time or timestamp", DateTimeFunctions::bindAdd);
        section.function("date_sub(date, days)", "An earlier date.", "date_sub(DATE '2024-03-01', 1)", "2024-02-29")
                .takes(DAY, INTEGER)
                .givesLong(DataType.DATE, call -> move(call, Unit.DAY, Math.negateExact(call.getLong(1))));
        section.function(
                        "add_months(date, months)",
                        "A date some months later, or the last day of that month.",
                        "add_months(DATE '2024-01-31', 1)",
                        "2024-02-29")
                .takes(DAY, INTEGER)
                .through(PerPeriod::ofDays)
                .givesLong(DataType.DATE, call -> move(call, Unit.MONTH, call.getLong(1)));
        section.function("last_day(date)", "The last day of the month.", "last_day(DATE '2024-02-10')", "2024-02-29")
                .takes(DAY)
                .through(PerPeriod::ofDays)
                .givesLong(
                        DataType.DATE,
                        call -> Math.toIntExact(date(call, 0)
                                .with(TemporalAdjusters.lastDayOfMonth())
                                .toEpochDay()));
        section.function(
                        "next_day(date, day)",
                        "The first later date that falls on a day of the week.",
                        "next_day(DATE '2024-03-01', 'Mon')",
                        "2024-03-04")
                .takes(DAY, TEXT)
                .givesLong(
                        DataType.DATE,
                        call -> Math.toIntExact(date(call, 0)
                                .with(TemporalAdjusters.next(call.compiled(1, DateTimeFunctions::dayOfWeek)))
                                .toEpochDay()));
    }

    private static long secondsOfUnit(Vector[] arguments) {
        Unit unit = JavaValues.get(arguments[0].slice(0, 1), 0) instanceof String name ? Unit.find(name) : null;
        return unit == null ? 0 : unit.secondsWithinDay();
    }

    private static long move(Call call, Unit unit, long count) {
        return unit.add(DataType.DATE, call.getLong(0), count, call.zone());
    }

    private static DayOfWeek dayOfWeek(String name) {
        String start = name.strip().toUpperCase(Locale.ROOT);
        return Arrays.stream(DayOfWeek.values())
                .filter(day -> start.length() >= 2 && day.name().startsWith(start))
                .findFirst()
                .orElseThrow(() -> new VateriteException(
                        ErrorCode.INVALID_ARGUMENT, "'" + Excerpt.of(name) + "' is not a day of the week"));
    }

    private static ScalarFunction.@Nullable Bound bindAdd(Arguments arguments) {
        if (arguments.count() != 3
                || !(arguments.constant(0) instanceof String name)
                || Parameter.INTEGER.accept(arguments.type(1)) == null) {
            return null;
        }
        Unit unit = Unit.parse(name);
        DataType given = (unit.isWholeDays() || arguments.type(2).is(Kind.TIME) ? Parameter.DATETIME : Parameter.MOMENT)
                .accept(arguments.type(2));
        if (given == null) {
            return null;
        }
        DataType type = unit == Unit.NANOSECOND && !given.is(Kind.TIME)
                ? TypeRules.timestamp(given.is(Kind.TIMESTAMP_TZ), true)
                : given;
        return new ScalarFunction.Bound(
                List.of(DataType.VARCHAR, DataType.BIGINT, type),
                type,
                context -> RowKernels.ofLongs(
                        type, context, call -> unit.add(type, call.getLong(2), call.getLong(1), call.zone())));
    }

    private static void declareDistances(Section section) {
        Signature.LongBody completeUnits = call -> {
            boolean zoned = call.type(1).is(Kind.TIMESTAMP_TZ) || call.type(2).is(Kind.TIMESTAMP_TZ);
            Unit unit = call.compiled(0, Unit::parse);
            if (!zoned) {
                return unit.between(
                        Timeline.seconds(call.type(1), call.getLong(1)),
                        Timeline.seconds(call.type(2), call.getLong(2)),
                        Timeline.nanos(call.type(2), call.getLong(2)) - Timeline.nanos(call.type(1), call.getLong(1)));
            }
            return unit.between(
                    zoned(call, 1).withZoneSameLocal(call.zone()),
                    zoned(call, 2).withZoneSameLocal(call.zone()));
        };
        section.function(
                        "timestampdiff(unit, start, end)",
                        "The complete units from start to end.",
                        "timestampdiff(MONTH, DATE '2024-01-15', DATE '2024-03-01')",
                        "1")
                .takes(TEXT, DATETIME, DATETIME)
                .givesLong(DataType.BIGINT, completeUnits);
        section.function(
                        "datediff(end, start)",
                        "The days from start to end. With a unit first, it is `timestampdiff`.",
                        "datediff(DATE '2024-03-01', DATE '2024-02-01')",
                        "29")
                .aliases("date_diff")
                .takes(DAY, DAY)
                .givesLong(DataType.BIGINT, call -> call.getLong(0) - call.getLong(1))
                .takes(TEXT, DATETIME, DATETIME)
                .givesLong(DataType.BIGINT, completeUnits);
        section.function(
                        "months_between(end, start)",
                        "The months from start to end, with the days left over as 31sts.",
                        "months_between(DATE '2024-03-31', DATE '2024-02-29')",
                        "1")
                .takes(MOMENT, MOMENT)
                .givesDouble(call -> monthsBetween(
                        zoned(call, 0).toLocalDateTime(), zoned(call, 1).toLocalDateTime()));
    }

    private static double monthsBetween(LocalDateTime end, LocalDateTime start) {
        long months = end.getLong(ChronoField.PROLEPTIC_MONTH) - start.getLong(ChronoField.PROLEPTIC_MONTH);
        long days = (long) end.getDayOfMonth() - start.getDayOfMonth();
        boolean bothLast =
                end.plusDays(1).getDayOfMonth() == 1 && start.plusDays(1).getDayOfMonth() == 1;
        long seconds = days == 0 || bothLast
                ? 0
                : days * Timeline.SECONDS_PER_DAY
                        + end.toLocalTime().toSecondOfDay()
                        - start.toLocalTime().toSecondOfDay();
        return Math.rint(((double) months + (double) seconds / (31 * Timeline.SECONDS_PER_DAY)) * 1e8) / 1e8;
    }

    static ZonedDateTime zoned(Call call, int index) {
        return Timeline.zoned(call.type(index), call.getLong(index), call.zone());
    }

    private static LocalDate date(Call call, int index) {
        return LocalDate.ofEpochDay(call.getLong(index));
    }
}
