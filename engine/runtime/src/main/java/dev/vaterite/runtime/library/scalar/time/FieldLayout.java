package dev.vaterite.runtime.library.scalar.time;

import dev.vaterite.runtime.library.number.Int128;
import dev.vaterite.runtime.library.time.Timeline;
import dev.vaterite.variant.ByteSink;
import dev.vaterite.variant.ScalarText;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.Arrays;

/**
 * A pattern that is just literal text and numbers of fixed widths, as most are, which can be printed and read in place.
 * It declines any value or text that is not as plain, and leaves that to the {@link java.time.format.DateTimeFormatter}.
 */
final class FieldLayout {
    static final long UNREAD = Long.MIN_VALUE;

    private static final int YEAR = 0;
    private static final int MONTH = 1;
    private static final int DAY = 2;
    private static final int HOUR = 3;
    private static final int MINUTE = 4;
    private static final int SECOND = 5;
    private static final int NANO = 6;

    /** The pattern letter of each field, and its value when a pattern lacks it. */
    private static final String LETTERS = "uMdHmsS";

    private static final int[] ABSENT = {1970, 1, 1, 0, 0, 0, 0};

    /** Where a field's digits are, and what the last of them counts. */
    private record Place(int field, int start, int width, int unit) {}

    /** The text, with a zero byte for each digit. */
    private final ByteSink template = new ByteSink();

    private final int[] fields = new int[ABSENT.length];
    private Place[] places = {};
    private boolean plain = true;

    /** The day that {@link #fields} were last printed for. */
    private long printedDay = UNREAD;

    void addLiteral(char character) {
        plain &= character != 0 && !Character.isSurrogate(character);
        template.append(String.valueOf(character));
    }

    /** Adds a pattern of Java's, in which the year is {@code u}. */
    void addPattern(String pattern) {
        boolean quoted = false;
        for (int i = 0, next; i < pattern.length() && plain; i = next) {
            char letter = pattern.charAt(i);
            next = i + 1;
            if (letter == '\'') {
                plain = !pattern.startsWith("'", next);
                quoted = !quoted;
            } else if (quoted || !Character.isLetter(letter) && "[]{}#".indexOf(letter) < 0) {
                addLiteral(letter);
            } else {
                while (next < pattern.length() && pattern.charAt(next) == letter) {
                    next++;
                }
                addField(LETTERS.indexOf(letter), next - i);
            }
        }
    }

    private void addField(int field, int width) {
        plain = field >= 0
                && (field == NANO ? width <= 9 : width == (field == YEAR ? 4 : 2))
                && Arrays.stream(places).noneMatch(place -> place.field == field);
        if (plain) {
            places = Arrays.copyOf(places, places.length + 1);
            places[places.length - 1] =
                    new Place(field, template.size(), width, field == NANO ? (int) Int128.tenTo(9 - width) : 1);
            template.append(new byte[width], 0, width);
        }
    }

    /** Appends what a clock shows, or tells that it cannot. */
    boolean print(long clockSecond, int nanos, ByteSink out) {
        long day = Math.floorDiv(clockSecond, Timeline.SECONDS_PER_DAY);
        if (plain && day != printedDay) {
            LocalDate date = LocalDate.ofEpochDay(day);
            fields[YEAR] = date.getYear();
            fields[MONTH] = date.getMonthValue();
            fields[DAY] = date.getDayOfMonth();
            printedDay = day;
        }
        if (!plain || fields[YEAR] < 0 || fields[YEAR] > 9999) {
            return false;
        }
        int second = (int) (clockSecond - day * Timeline.SECONDS_PER_DAY);
        fields[HOUR] = second / 3600;
        fields[MINUTE] = second / 60 % 60;
        fields[SECOND] = second % 60;
        fields[NANO] = nanos;
        int start = out.size();
        out.append(template.bytes(), 0, template.size());
        for (Place place : places) {
            int value = place.unit == 1 ? fields[place.field] : fields[place.field] / place.unit;
            ScalarText.writeDigits(out.bytes(), start + place.start, value, place.width);
        }
        return true;
    }

    /** The seconds since 1970 on the clock that some text shows, or {@link #UNREAD}. The rest is in {@link #nanos}. */
    long read(byte[] bytes, int start, int length) {
        if (!plain || length != template.size()) {
            return UNREAD;
        }
        byte[] expected = template.bytes();
        for (int i = 0; i < length; i++) {
            byte unit = bytes[start + i];
            if (expected[i] == 0 ? unit < '0' || unit > '9' : unit != expected[i]) {
                return UNREAD;
            }
        }
        System.arraycopy(ABSENT, 0, fields, 0, fields.length);
        printedDay = UNREAD;
        for (Place place : places) {
            int value = 0;
            for (int i = 0; i < place.width; i++) {
                value = 10 * value + bytes[start + place.start + i] - '0';
            }
            fields[place.field] = value * place.unit;
        }
        return clockSecond();
    }

    private long clockSecond() {
        boolean valid = fields[MONTH] >= 1
                && fields[MONTH] <= 12
                && fields[DAY] >= 1
                && fields[DAY] <= Month.of(fields[MONTH]).length(Year.isLeap(fields[YEAR]))
                && fields[HOUR] < 24
                && fields[MINUTE] < 60
                && fields[SECOND] < 60;
        if (!valid) {
            return UNREAD;
        }
        long day = LocalDate.of(fields[YEAR], fields[MONTH], fields[DAY]).toEpochDay();
        return day * Timeline.SECONDS_PER_DAY + fields[HOUR] * 3600L + fields[MINUTE] * 60L + fields[SECOND];
    }

    /** The nanoseconds of the text that was just read. */
    int nanos() {
        return fields[NANO];
    }
}
