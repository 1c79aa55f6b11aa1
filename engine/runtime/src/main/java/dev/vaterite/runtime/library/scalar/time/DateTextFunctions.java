package dev.vaterite.runtime.library.scalar.time;

import static dev.vaterite.runtime.library.define.Parameter.DATETIME;
import static dev.vaterite.runtime.library.define.Parameter.INTEGER;
import static dev.vaterite.runtime.library.define.Parameter.MOMENT;
import static dev.vaterite.runtime.library.define.Parameter.NUMBER;
import static dev.vaterite.runtime.library.define.Parameter.TEXT;

import dev.vaterite.runtime.function.ScalarFunction;
import dev.vaterite.runtime.library.cast.Casts;
import dev.vaterite.runtime.library.define.Call;
import dev.vaterite.runtime.library.define.Declaration;
import dev.vaterite.runtime.library.define.Section;
import dev.vaterite.runtime.library.time.Timeline;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.variant.ByteSink;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.List;

/** Declares the functions that print and read dates and times by a pattern. */
public final class DateTextFunctions {
    private static final DateTimeFormatter USUAL =
            DateTimePatterns.ofLetters("yyyy-MM-dd HH:mm:ss").formatter();

    private DateTextFunctions() {}

    public static Section section() {
        Section section = new Section(DateTimeFunctions.CATEGORY);
        declarePrinting(section);
        declareReading(section);
        return section;
    }

    private static void declarePrinting(Section section) {
        section.function(
                        "date_format(x, pattern)",
                        "Prints by a pattern of Java's `DateTimeFormatter`, as in Spark.",
                        "date_format(DATE '2024-03-01', 'd MMM yyyy')",
                        "1 Mar 2024")
                .aliases("to_char")
                .takes(DATETIME, TEXT)
                .givesText((call, out) -> print(call, letters(call), out));
        section.function(
                        "strftime(x, pattern)",
                        "Prints by a pattern of C's, with `%g`, `%f` and `%n` for milli-, micro- and nanoseconds.",
                        "strftime(DATE '2024-03-01', '%-d/%m/%Y')",
                        "1/03/2024")
                .takes(DATETIME, TEXT)
                .givesText((call, out) ->
                        print(call, call.compiled(1, pattern -> DateTimePatterns.ofSpecifiers(pattern, false)), out));
        section.function(
                        "from_unixtime(seconds[, pattern])",
                        "The text of an instant, in the session zone.",
                        "from_unixtime(86400)",
                        "1970-01-02 00:00:00")
                .takes(INTEGER)
                .optionally(TEXT)
                .givesString(call -> (call.count() == 1 ? USUAL : letters(call).formatter())
                        .format(Instant.ofEpochSecond(call.getLong(0)).atZone(call.zone())));
    }

    private static DateTimePatterns.Compiled letters(Call call) {
        return call.compiled(1, DateTimePatterns::ofLetters);
    }

    private static void print(Call call, DateTimePatterns.Compiled pattern, ByteSink out) {
        DataType type = call.type(0);
        long value = call.getLong(0);
        if (!pattern.layout()
                .print(Timeline.clockSeconds(type, value, call.zone()), Timeline.nanos(type, value), out)) {
            out.append(pattern.formatter().format(inSessionZone(call)));
        }
    }

    private static TemporalAccessor inSessionZone(Call call) {
        ZonedDateTime value = DateTimeFunctions.zoned(call, 0);
        ZonedDateTime moved = value.withZoneSameLocal(call.zone());
        // A time that the zone's clocks skip must still print as it is.
        return moved.toLocalDateTime().equals(value.toLocalDateTime())
                ? moved
                : value.withZoneSameLocal(moved.getOffset());
    }

    private static void declareReading(Section section) {
        reads(
                section.function(
                                "to_date(s[, pattern])",
                                "Reads a date, by a pattern of `date_format` or as a cast does.",
                                "to_date('01.03.2024', 'dd.MM.yyyy')",
                                "2024-03-01")
                        .aliases("date"),
                DataType.DATE,
                false);
        reads(
                section.function(
                        "try_to_date(s[, pattern])",
                        "Like `to_date`, but NULL for text that is not a date.",
                        "try_to_date('2023-02-29') IS NULL",
                        "true"),
                DataType.DATE,
                true);
        Declaration timestamp = section.function(
                "to_timestamp(s[, pattern])",
                "Reads a timestamp. A number is `timestamp_seconds`.",
                "to_timestamp('1 Mar 2024 10:34', 'd MMM yyyy HH:mm')",
                "2024-03-01 10:34:00");
        reads(timestamp, DataType.TIMESTAMP, false)
                .takes(NUMBER)
                .givesLong(DataType.TIMESTAMP_TZ, ClockFunctions::ofSeconds);
        reads(
                section.function(
                        "try_to_timestamp(s[, pattern])",
                        "Like `to_timestamp`, but NULL for text that is not one.",
                        "try_to_timestamp('noon') IS NULL",
                        "true"),
                DataType.TIMESTAMP,
                true);
        section.function(
                        "strptime(s, pattern)",
                        "Reads a timestamp by a pattern of `strftime`.",
                        "strptime('3/1/2024', '%m/%d/%Y')",
                        "2024-03-01 00:00:00")
                .takes(TEXT, TEXT)
                .givesLong(
                        DataType.TIMESTAMP,
                        call -> read(
                                call,
                                call.compiled(1, pattern -> DateTimePatterns.ofSpecifiers(pattern, true)),
                                DataType.TIMESTAMP,
                                false));
        section.function(
                        "unix_timestamp([x[, pattern]])",
                        "The seconds since 1970 of a timestamp, of text, or of now.",
                        "unix_timestamp('02.01.1970', 'dd.MM.yyyy')",
                        "86400")
                .aliases("to_unix_timestamp")
                .volatility(ScalarFunction.Volatility.STABLE)
                .takes()
                .givesLong(DataType.BIGINT, call -> call.context().start().getEpochSecond())
                .takes(MOMENT)
                .givesLong(DataType.BIGINT, ClockFunctions::epochSecond)
                .takes(TEXT, TEXT)
                .givesLong(
                        DataType.BIGINT,
                        call -> Timeline.seconds(
                                DataType.TIMESTAMP_TZ, read(call, letters(call), DataType.TIMESTAMP_TZ, false)));
    }

    private static Declaration reads(Declaration declaration, DataType type, boolean lenient) {
        return declaration
                .binds(
                        "a string, date or timestamp",
                        arguments -> arguments.count() != 1 || !Casts.canCast(arguments.type(0), type)
                                ? null
                                : new ScalarFunction.Bound(
                                        List.of(arguments.type(0).is(Kind.NULL) ? DataType.VARCHAR : arguments.type(0)),
                                        type,
                                        context -> Casts.kernel(arguments.type(0), type, lenient, context)))
                .takes(TEXT, TEXT)
                .givesLong(type, call -> read(call, letters(call), type, lenient));
    }

    private static long read(Call call, DateTimePatterns.Compiled compiled, DataType type, boolean lenient) {
        long clock = compiled.layout().read(call.data(0), call.start(0), call.length(0));
        if (clock != FieldLayout.UNREAD) {
            return Timeline.ofClock(type, clock, compiled.layout().nanos(), call.zone());
        }
        DateTimeFormatter pattern = compiled.formatter();
        String text = call.string(0);
        // Most text that fails does so here, without the cost of an exception.
        if (lenient && pattern.parseUnresolved(text, new ParsePosition(0)) == null) {
            return call.giveNull();
        }
        try {
            return DateTimePatterns.read(text, pattern, type, call.zone());
        } catch (DateTimeException | ArithmeticException e) {
            if (lenient) {
                return call.giveNull();
            }
            throw e;
        }
    }
}
