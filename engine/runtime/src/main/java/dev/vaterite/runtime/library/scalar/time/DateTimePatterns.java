package dev.vaterite.runtime.library.scalar.time;

import dev.vaterite.runtime.library.number.Excerpt;
import dev.vaterite.runtime.library.time.Timeline;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Map;

/** Compiles the patterns that print and read dates and times, always in English. */
final class DateTimePatterns {
    /** The pattern letters for each strftime specifier. */
    private static final Map<Character, String> SPECIFIERS = Map.ofEntries(
            Map.entry('Y', "uuuu"),
            Map.entry('y', "uu"),
            Map.entry('m', "MM"),
            Map.entry('d', "dd"),
            Map.entry('e', "ppd"),
            Map.entry('j', "DDD"),
            Map.entry('H', "HH"),
            Map.entry('I', "hh"),
            Map.entry('M', "mm"),
            Map.entry('S', "ss"),
            Map.entry('p', "a"),
            Map.entry('g', "SSS"),
            Map.entry('f', "SSSSSS"),
            Map.entry('n', "SSSSSSSSS"),
            Map.entry('a', "EEE"),
            Map.entry('A', "EEEE"),
            Map.entry('b', "MMM"),
            Map.entry('B', "MMMM"),
            Map.entry('z', "xx"),
            Map.entry('Z', "z"),
            Map.entry('F', "uuuu-MM-dd"),
            Map.entry('T', "HH:mm:ss"));

    /** A pattern, and the quick way for plain values. One thread uses it at a time. */
    record Compiled(DateTimeFormatter formatter, FieldLayout layout) {}

    private DateTimePatterns() {}

    /** A pattern as Spark and Java write it, such as {@code yyyy-MM-dd HH:mm}. */
    static Compiled ofLetters(String pattern) {
        StringBuilder letters = new StringBuilder();
        boolean quoted = false;
        for (int i = 0; i < pattern.length(); i++) {
            char letter = pattern.charAt(i);
            quoted ^= letter == '\'';
            if (!quoted && letter == 'Y') {
                throw invalid(pattern, "write the year as yyyy and the day as dd");
            }
            // A year of an era could not be read without the era.
            letters.append(!quoted && letter == 'y' ? 'u' : letter);
        }
        try {
            FieldLayout layout = new FieldLayout();
            layout.addPattern(letters.toString());
            return finish(
                    new DateTimeFormatterBuilder().parseCaseInsensitive().appendPattern(letters.toString()), layout);
        } catch (IllegalArgumentException e) {
            throw invalid(pattern, String.valueOf(e.getMessage()));
        }
    }

    /** A pattern as C writes it, such as {@code %Y-%m-%d %H:%M}. For {@code reading}, numbers need no leading zeros. */
    static Compiled ofSpecifiers(String pattern, boolean reading) {
        FieldLayout layout = new FieldLayout();
        DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
        if (reading) {
            builder.parseLenient();
        }
        for (int i = 0; i < pattern.length(); i++) {
            if (pattern.charAt(i) != '%' || pattern.startsWith("%", ++i)) {
                builder.appendLiteral(pattern.charAt(i));
                layout.addLiteral(pattern.charAt(i));
                continue;
            }
            boolean unpadded = pattern.startsWith("-", i);
            i += unpadded ? 1 : 0;
            String letters = i < pattern.length() ? SPECIFIERS.get(pattern.charAt(i)) : null;
            if (letters == null || unpadded && "mdjHIMS".indexOf(pattern.charAt(i)) < 0) {
                throw invalid(pattern, "the specifiers are % and one of YymdejHIMSpgfnaAbBzZFT");
            }
            String field = unpadded ? letters.substring(0, 1) : letters;
            builder.appendPattern(field);
            layout.addPattern(field);
        }
        return finish(builder, layout);
    }

    private static Compiled finish(DateTimeFormatterBuilder builder, FieldLayout layout) {
        return new Compiled(builder.toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT), layout);
    }

    private static VateriteException invalid(String pattern, String reason) {
        return new VateriteException(
                ErrorCode.INVALID_ARGUMENT, "'" + Excerpt.of(pattern) + "' is not a date pattern: " + reason);
    }

    /** The value that text stands for. Missing parts are those of 1970-01-01 00:00, and an offset is applied. */
    static long read(String text, DateTimeFormatter pattern, DataType type, ZoneId sessionZone) {
        TemporalAccessor parts = pattern.parse(text);
        LocalDate date = parts.query(TemporalQueries.localDate());
        if (date == null) {
            date = LocalDate.of(
                    part(parts, ChronoField.YEAR, 1970),
                    part(parts, ChronoField.MONTH_OF_YEAR, 1),
                    part(parts, ChronoField.DAY_OF_MONTH, 1));
        }
        LocalTime time = parts.query(TemporalQueries.localTime());
        if (time == null) {
            time = LocalTime.of(
                    part(parts, ChronoField.HOUR_OF_DAY, part(parts, ChronoField.HOUR_OF_AMPM, 0)),
                    part(parts, ChronoField.MINUTE_OF_HOUR, 0),
                    part(parts, ChronoField.SECOND_OF_MINUTE, 0),
                    part(parts, ChronoField.NANO_OF_SECOND, 0));
        }
        ZoneId zone = parts.query(TemporalQueries.zone());
        return zone == null
                ? Timeline.ofClock(type, date.atTime(time), sessionZone)
                : Timeline.ofInstant(
                        type,
                        date.atTime(time).atZone(zone).toEpochSecond(),
                        time.get(ChronoField.NANO_OF_SECOND),
                        sessionZone);
    }

    private static int part(TemporalAccessor parts, ChronoField field, int absent) {
        return parts.isSupported(field) ? parts.get(field) : absent;
    }
}
