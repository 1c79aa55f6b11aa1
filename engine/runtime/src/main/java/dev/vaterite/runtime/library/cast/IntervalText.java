package dev.vaterite.runtime.library.cast;

import dev.vaterite.runtime.library.time.Timeline;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.variant.ByteSink;
import dev.vaterite.variant.ScalarText;
import java.util.Map;

/** Intervals as text, such as {@code 1 year 2 months} and {@code 3 days 04:05:06.5}. */
final class IntervalText implements LongParser {
    private static final long SECOND = Timeline.MICROS_PER_SECOND;
    private static final Map<String, Long> MONTHS = Map.of("year", 12L, "quarter", 3L, "month", 1L, "mon", 1L);
    private static final Map<String, Long> MICROS = Map.of(
            "week",
            7 * Timeline.MICROS_PER_DAY,
            "day",
            Timeline.MICROS_PER_DAY,
            "hour",
            3600 * SECOND,
            "minute",
            60 * SECOND,
            "min",
            60 * SECOND,
            "second",
            SECOND,
            "sec",
            SECOND,
            "millisecond",
            1000L,
            "microsecond",
            1L);

    private final Map<String, Long> units;
    private long total;

    IntervalText(DataType type) {
        units = type.is(Kind.INTERVAL_MONTHS) ? MONTHS : MICROS;
    }

    static void appendMonths(ByteSink out, long months) {
        if (months / 12 != 0) {
            appendCount(out, months / 12, "year");
        }
        if (months % 12 != 0 || months == 0) {
            out.append(months / 12 != 0 ? " " : "");
            appendCount(out, months % 12, "month");
        }
    }

    static void appendMicros(ByteSink out, long micros) {
        long days = micros / Timeline.MICROS_PER_DAY;
        long rest = micros % Timeline.MICROS_PER_DAY;
        if (days != 0) {
            appendCount(out, days, "day");
        }
        if (rest != 0 || days == 0) {
            out.append((days != 0 ? " " : "") + (rest < 0 ? "-" : ""));
            ScalarText.appendTime(out, Math.abs(rest));
        }
    }

    private static void appendCount(ByteSink out, long count, String unit) {
        out.append(count + " " + unit + (Math.abs(count) == 1 ? "" : "s"));
    }

    /** Adds up counts with units, and clock times. */
    @Override
    public boolean parse(TextScanner text) {
        total = 0;
        do {
            boolean negative = text.minus();
            long count = text.digits(DataType.MAX_LONG_DIGITS);
            long part = count < 0
                    ? -1
                    : units == MICROS && text.accept(':') ? clock(count, text) : counted(count, text, units);
            if (part < 0) {
                return false;
            }
            total = Math.addExact(total, negative ? -part : part);
            text.skipSpaces();
        } while (!text.atEnd());
        return true;
    }

    @Override
    public long value() {
        return units == MONTHS ? Math.toIntExact(total) : total;
    }

    private static long clock(long hours, TextScanner text) {
        long minutes = text.digits(2);
        long seconds = text.accept(':') ? text.digits(2) : 0;
        if (minutes < 0 || minutes > 59 || seconds < 0 || seconds > 59) {
            return -1;
        }
        return Math.addExact(
                Math.multiplyExact(hours, 3600 * SECOND), (minutes * 60 + seconds) * SECOND + text.fraction() / 1000);
    }

    private static long counted(long count, TextScanner text, Map<String, Long> units) {
        int fraction = text.fraction();
        text.skipSpaces();
        String word = text.word();
        Long unit = units.get(word.endsWith("s") ? word.substring(0, word.length() - 1) : word);
        return unit == null
                ? -1
                : Math.addExact(Math.multiplyExact(count, unit), Math.round(fraction / 1e9 * unit.doubleValue()));
    }
}
