package dev.vaterite.runtime.survey;

import java.time.Month;
import java.time.Year;

/**
 * Tells ISO 8601 dates and timestamps from other text. It is stricter than a cast, which also reads {@code 2024/3/1}, and
 * whatever it accepts a cast reads without loss.
 */
final class IsoText {
    static final int DATE = 1;
    static final int TIMESTAMP = 2;
    static final int OTHER = 4;

    /** Finer than a microsecond. */
    static final int NANOS = 8;

    /** Perhaps outside the years that 64 bits of nanoseconds reach. */
    static final int FAR = 16;

    private static final int DATE_LENGTH = "2024-03-01".length();
    private static final int MINUTE_LENGTH = "2024-03-01T10:34".length();
    private static final int MOST_OFFSET_MINUTES = 18 * 60;

    private IsoText() {}

    /** One of DATE, TIMESTAMP and OTHER, with NANOS and FAR where they apply. */
    static int form(byte[] text, int start, int length) {
        int end = start + length;
        if (length < DATE_LENGTH || text[start + 4] != '-' || text[start + 7] != '-') {
            return OTHER;
        }
        int century = twoDigits(text, start, end);
        int yearOfCentury = twoDigits(text, start + 2, end);
        int year = 100 * century + yearOfCentury;
        int month = twoDigits(text, start + 5, end);
        int day = twoDigits(text, start + 8, end);
        if ((century | yearOfCentury) < 0
                || month < 1
                || month > 12
                || day < 1
                || day > Month.of(month).length(Year.isLeap(year))) {
            return OTHER;
        }
        int far = year < 1678 || year > 2261 ? FAR : 0;
        if (length == DATE_LENGTH) {
            return DATE | far;
        }
        byte separator = text[start + DATE_LENGTH];
        boolean hasMinute = length >= MINUTE_LENGTH
                && (separator == 'T' || separator == ' ')
                && isBelow(24, twoDigits(text, start + 11, end))
                && text[start + 13] == ':'
                && isBelow(60, twoDigits(text, start + 14, end));
        return hasMinute ? afterMinute(text, start + MINUTE_LENGTH, end) | far : OTHER;
    }

    private static int afterMinute(byte[] text, int start, int end) {
        int position = start;
        int form = TIMESTAMP;
        if (position < end && text[position] == ':' && isBelow(60, twoDigits(text, position + 1, end))) {
            position += 3;
            if (position + 1 < end && text[position] == '.' && isDigit(text[position + 1])) {
                position++;
                for (int digits = 1; digits <= 9 && position < end && isDigit(text[position]); digits++, position++) {
                    form |= digits > 6 && text[position] != '0' ? NANOS : 0;
                }
            }
        }
        return position == end || isOffset(text, position, end) ? form : OTHER;
    }

    private static boolean isOffset(byte[] text, int start, int end) {
        if (text[start] != '+' && text[start] != '-') {
            return text[start] == 'Z' && start + 1 == end;
        }
        int hours = twoDigits(text, start + 1, end);
        int minutes = switch (end - start) {
            case 3 -> 0;
            case 5 -> twoDigits(text, start + 3, end);
            case 6 -> text[start + 3] == ':' ? twoDigits(text, start + 4, end) : -1;
            default -> -1;
        };
        return hours >= 0 && isBelow(60, minutes) && 60 * hours + minutes <= MOST_OFFSET_MINUTES;
    }

    /** Their value, or -1. */
    private static int twoDigits(byte[] text, int position, int end) {
        return position + 2 <= end && isDigit(text[position]) && isDigit(text[position + 1])
                ? 10 * (text[position] - '0') + text[position + 1] - '0'
                : -1;
    }

    private static boolean isDigit(byte character) {
        return character >= '0' && character <= '9';
    }

    private static boolean isBelow(int limit, int value) {
        return value >= 0 && value < limit;
    }
}
