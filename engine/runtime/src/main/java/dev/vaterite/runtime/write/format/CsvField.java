package dev.vaterite.runtime.write.format;

import dev.vaterite.variant.ByteSink;

/** Spells text as one field of RFC 4180, so that a spreadsheet takes it for neither NULL nor a formula. */
public final class CsvField {
    private CsvField() {}

    /** Appends UTF-8 text. What a spreadsheet would run gets an apostrophe in front; a negative number does not. */
    public static void append(byte[] text, int offset, int length, ByteSink out) {
        int end = offset + length;
        boolean formula = isFormula(text, offset, end);
        if (length > 0 && !formula && !hasSeparator(text, offset, end)) {
            out.append(text, offset, length);
            return;
        }
        out.append('"');
        if (formula) {
            out.append('\'');
        }
        int run = offset;
        for (int i = offset; i < end; i++) {
            if (text[i] == '"') {
                // The next run starts with this quote again, which doubles it.
                out.append(text, run, i + 1 - run);
                run = i;
            }
        }
        out.append(text, run, end - run);
        out.append('"');
    }

    /** Spreadsheets may also split at semicolons and tabs, after which a formula could start. */
    private static boolean hasSeparator(byte[] text, int from, int end) {
        for (int i = from; i < end; i++) {
            byte next = text[i];
            if (next <= ';'
                    && (next == ',' || next == '"' || next == ';' || next == '\n' || next == '\r' || next == '\t')) {
                return true;
            }
        }
        return false;
    }

    private static boolean isFormula(byte[] text, int from, int end) {
        int first = from;
        while (first < end && text[first] == ' ') {
            first++;
        }
        return first < end
                && switch (text[first]) {
                    case '=', '+', '@', '\t', '\r', '\n' -> true;
                    case '-' -> !isUnsignedNumber(text, first + 1, end);
                    default -> false;
                };
    }

    private static boolean isUnsignedNumber(byte[] text, int from, int end) {
        int position = afterDigits(text, from, end);
        if (position < end && text[position] == '.') {
            position = afterDigits(text, position + 1, end);
        }
        if (position < end - 1 && (text[position] | 0x20) == 'e') {
            boolean signed = text[position + 1] == '+' || text[position + 1] == '-';
            position = afterDigits(text, position + (signed ? 2 : 1), end);
        }
        return position == end;
    }

    /** Where a run of digits ends; beyond {@code end} if there is none. */
    private static int afterDigits(byte[] text, int from, int end) {
        int position = from;
        while (position < end && text[position] >= '0' && text[position] <= '9') {
            position++;
        }
        return position == from ? end + 1 : position;
    }
}
