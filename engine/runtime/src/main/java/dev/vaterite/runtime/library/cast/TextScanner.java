package dev.vaterite.runtime.library.cast;

import dev.vaterite.runtime.library.number.Int128;
import dev.vaterite.runtime.vector.BytesVector;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/** Reads one string in place, for casts from text. It reports failure by its results, never by throwing. */
final class TextScanner {
    private byte[] bytes = new byte[0];
    private int position;
    private int end;

    /** Starts on a row, without the white space around it. */
    TextScanner open(BytesVector strings, int row) {
        bytes = strings.data();
        position = strings.offsets()[row];
        end = position + strings.lengths()[row];
        skipSpaces();
        while (end > position && isSpace(bytes[end - 1])) {
            end--;
        }
        return this;
    }

    private static boolean isSpace(byte character) {
        return character == ' ' || character >= '\t' && character <= '\r';
    }

    void skipSpaces() {
        while (position < end && isSpace(bytes[position])) {
            position++;
        }
    }

    boolean atEnd() {
        return position == end;
    }

    int position() {
        return position;
    }

    /** Passes a character, in either case, if it is next. A letter is given in lower case. */
    boolean accept(char character) {
        boolean next = position < end
                && (bytes[position] == character || character >= 'a' && bytes[position] == character - ('a' - 'A'));
        position += next ? 1 : 0;
        return next;
    }

    /** Passes a sign if there is one, and tells whether it was a minus. */
    boolean minus() {
        return !accept('+') && accept('-');
    }

    /** Passes a digit and gives its value, or gives -1. */
    int digit() {
        return position < end && bytes[position] >= '0' && bytes[position] <= '9' ? bytes[position++] - '0' : -1;
    }

    /** Passes up to {@code most} digits, which is at most 18, and gives their value; or -1 if there are none. */
    long digits(int most) {
        long value = digit();
        for (int count = 1; value >= 0 && count < most; count++) {
            int next = digit();
            if (next < 0) {
                break;
            }
            value = value * 10 + next;
        }
        return value;
    }

    /** Passes all digits, and gives how many there were. */
    int skipDigits() {
        int start = position;
        while (position < end && bytes[position] >= '0' && bytes[position] <= '9') {
            position++;
        }
        return position - start;
    }

    /** Passes a point and its digits if they are next, and gives them as nanoseconds. Finer digits are dropped. */
    int fraction() {
        int start = position + 1;
        long digits = accept('.') ? digits(9) : -1;
        int nanos = digits < 0 ? 0 : (int) (digits * Int128.tenTo(9 - (position - start)));
        skipDigits();
        return nanos;
    }

    /** Passes ASCII letters, and gives them in lower case. */
    String word() {
        int start = position;
        while (position < end && (bytes[position] | 0x20) >= 'a' && (bytes[position] | 0x20) <= 'z') {
            position++;
        }
        return text(start, position).toLowerCase(Locale.ROOT);
    }

    /** The text that is left, which it does not pass. */
    String rest() {
        return text(position, end);
    }

    String text(int from, int to) {
        return new String(bytes, from, to - from, StandardCharsets.UTF_8);
    }
}
