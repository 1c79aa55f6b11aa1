package dev.vaterite.sql.parser;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.variant.ErrorCode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Interval literals. The standard's {@code '1 02:30' DAY TO MINUTE} is respelled as the text that a cast reads. */
final class Intervals {
    /** Within a range such as DAY TO SECOND, each unit is followed by the next. */
    private static final List<String> UNITS = List.of(
            "quarter", "year", "month", "week", "day", "hour", "minute", "second", "millisecond", "microsecond");

    /** What stands before a unit's amount when that is not the first. */
    private static final Map<String, String> SEPARATORS =
            Map.of("month", "-", "day", " ", "hour", " ", "minute", ":", "second", ":");

    private static final Pattern FIELDS = Pattern.compile("([+-]?)([\\d.]+(?:[- :][\\d.]+){0,3})");
    private static final Pattern MONTHS = Pattern.compile("quarter|year|mon", Pattern.CASE_INSENSITIVE);

    private Intervals() {}

    static boolean isUnit(String word) {
        return indexOf(word) >= 0;
    }

    private static int indexOf(String word) {
        String lower = word.toLowerCase(Locale.ROOT);
        return UNITS.indexOf(lower.endsWith("s") ? lower.substring(0, lower.length() - 1) : lower);
    }

    /** The type of an interval whose text holds these units. */
    static DataType type(String text) {
        return MONTHS.matcher(text).find() ? DataType.INTERVAL_MONTHS : DataType.INTERVAL_MICROS;
    }

    static Term literal(String text, @Nullable String unit, @Nullable String lastUnit, SqlParserPos position) {
        if (unit == null) {
            if (MONTHS.matcher(text).find()
                    && Pattern.compile("(?i)week|day|hour|min|sec|:")
                            .matcher(text)
                            .find()) {
                throw SourceText.error(
                        ErrorCode.UNSUPPORTED,
                        position,
                        "an interval holds months or a length of time, not both; add two intervals in turn");
            }
            return Literals.typed(type(text), text, position);
        }
        Matcher fields = FIELDS.matcher(text.strip());
        String[] amounts = fields.matches() ? fields.group(2).split("[- :]", -1) : new String[0];
        int first = indexOf(unit);
        if (first < 0
                || amounts.length == 0
                || first + amounts.length - 1 > (lastUnit == null ? first : indexOf(lastUnit))
                || !fields.group(2).replaceAll("[\\d.]", "").equals(separators(first, amounts.length))) {
            throw SourceText.error(
                    ErrorCode.INVALID_DATETIME,
                    position,
                    "'" + text + "' " + unit + (lastUnit == null ? "" : " TO " + lastUnit) + " is not an interval");
        }
        return Literals.typed(
                type(unit),
                IntStream.range(0, amounts.length)
                        .mapToObj(i -> fields.group(1) + amounts[i] + " " + UNITS.get(first + i))
                        .collect(Collectors.joining(" ")),
                position);
    }

    private static String separators(int firstUnit, int amounts) {
        return UNITS.subList(firstUnit + 1, firstUnit + amounts).stream()
                .map(unit -> SEPARATORS.getOrDefault(unit, ""))
                .collect(Collectors.joining());
    }
}
