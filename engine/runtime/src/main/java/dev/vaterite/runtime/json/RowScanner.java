package dev.vaterite.runtime.json;

import com.fasterxml.jackson.core.JsonParser;
import dev.vaterite.runtime.json.WantedPaths.Node;
import dev.vaterite.variant.LittleEndian;
import dev.vaterite.variant.Utf8;
import dev.vaterite.variant.VariantJsonReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * Checks a row of UTF-8 and notes where the wanted values are, without decoding any. All that it accepts, the codec
 * accepts. It declines what is wrong, and also what is merely rare: deep nesting and numbers that may overflow a double.
 *
 * <p>Each method takes the position of a token and returns the position after it. A negative result means declined, and is
 * the inverse of a position at most {@link #LOOKAHEAD} bytes before the cause. The text must be followed by {@link
 * TextWindow#PADDING} zeros.
 */
final class RowScanner {
    static final int MOST_DEPTH = 128;
    static final int LOOKAHEAD = 12;

    /** With an exponent of two digits, a number this long stays far below a double's limit of 1e308. */
    private static final int MOST_NUMBER_BYTES = 200;

    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = ONES << 7;
    private static final int TRUE = word("true");
    private static final int NULL = word("null");
    private static final int ALSE = word("alse");

    private final RowSpans spans;
    private final int lineFeed;
    private int lastEscape;

    RowScanner(RowSpans spans, boolean valuesSpanLines) {
        this.spans = spans;
        this.lineFeed = valuesSpanLines ? '\n' : ' ';
    }

    private static int word(String text) {
        return LittleEndian.getInt(text.getBytes(StandardCharsets.US_ASCII), 0);
    }

    /** Fills in the row that {@code spans} has begun. */
    int row(byte[] text, int start) {
        lastEscape = -1;
        int end = value(text, start, 0, spans.root);
        spans.set(spans.root, start, end, lastEscape > start);
        return end;
    }

    /** Adds a row for each element of an array that was accepted before. */
    void elements(byte[] text, int start) {
        int at = skipSpace(text, start + 1);
        while (text[at] != ']') {
            spans.beginRow();
            at = skipSpace(text, row(text, at));
            spans.endRow();
            at = text[at] == ',' ? skipSpace(text, at + 1) : at;
        }
    }

    int skipSpace(byte[] text, int start) {
        int at = start;
        for (byte next = text[at];
                next <= ' ' && (next == ' ' || next == lineFeed || next == '\t' || next == '\r');
                next = text[at]) {
            at++;
        }
        return at;
    }

    /** Skips space, which in most files is not there, before a mark that is likely. */
    private int seek(byte[] text, int start, char likely) {
        return text[start] == likely ? start : skipSpace(text, start);
    }

    private int value(byte[] text, int start, int depth, @Nullable Node node) {
        byte first = text[start];
        if (first == '"') {
            return string(text, start);
        }
        if (first <= '9') {
            return number(text, start);
        }
        if (first == '{') {
            return object(text, start, depth + 1, node != null && node.hasChildren() ? node : null);
        }
        return first == '[' ? array(text, start, depth + 1) : literal(text, start);
    }

    private int object(byte[] text, int start, int depth, @Nullable Node node) {
        if (depth > MOST_DEPTH) {
            return ~start;
        }
        int at = skipSpace(text, start + 1);
        if (text[at] == '}') {
            return at + 1;
        }
        while (true) {
            at = seek(text, at, '"');
            if (text[at] != '"') {
                return ~at;
            }
            int key = at;
            at = string(text, key);
            if (at < 0) {
                return at;
            }
            Node child = node == null
                    ? null
                    : lastEscape < key
                            ? node.child(text, key + 1, at - key - 2)
                            : childWithEscapes(node, text, key, at);
            at = seek(text, at, ':');
            if (text[at] != ':') {
                return ~at;
            }
            int value = skipSpace(text, at + 1);
            if (child != null) {
                // The last of duplicate keys wins, so what an earlier one held is forgotten.
                spans.mark(child, RowSpans.ABSENT);
            }
            at = value(text, value, depth, child);
            if (child != null) {
                spans.set(child, value, at, lastEscape > value);
            }
            if (at < 0) {
                return at;
            }
            at = seek(text, at, ',');
            if (text[at] != ',') {
                return text[at] == '}' ? at + 1 : ~at;
            }
            at++;
        }
    }

    private static @Nullable Node childWithEscapes(Node node, byte[] text, int start, int end) {
        try (JsonParser parser = VariantJsonReader.factory().createParser(text, start, end - start)) {
            byte[] key = parser.nextTextValue().getBytes(StandardCharsets.UTF_8);
            return node.child(key, 0, key.length);
        } catch (IOException e) {
            throw VariantJsonReader.failure(e);
        }
    }

    private int array(byte[] text, int start, int depth) {
        if (depth > MOST_DEPTH) {
            return ~start;
        }
        int at = skipSpace(text, start + 1);
        if (text[at] == ']') {
            return at + 1;
        }
        while (true) {
            at = value(text, at, depth, null);
            if (at < 0) {
                return at;
            }
            at = skipSpace(text, at);
            if (text[at] != ',') {
                return text[at] == ']' ? at + 1 : ~at;
            }
            at = skipSpace(text, at + 1);
        }
    }

    private int string(byte[] text, int start) {
        int at = start + 1;
        long stops = stops(LittleEndian.getLong(text, at));
        while (stops == 0) {
            at += Long.BYTES;
            stops = stops(LittleEndian.getLong(text, at));
        }
        at += Long.numberOfTrailingZeros(stops) >>> 3;
        return text[at] == '"' ? at + 1 : restOfString(text, at);
    }

    /**
     * The lowest bit set is in the first byte that is a quote, a control character, a backslash or above 127. Flipping bit 1
     * moves the quote to just above the control characters, so one subtraction finds both.
     */
    private static long stops(long word) {
        return ((word ^ 2 * ONES) - 0x21 * ONES | (word ^ '\\' * ONES) - ONES) & HIGH_BITS;
    }

    private int restOfString(byte[] text, int from) {
        int at = from;
        while (true) {
            byte next = text[at];
            if (next < 0) {
                int length = Utf8.sequenceLength(text, at, text.length);
                if (length < 0) {
                    return ~at;
                }
                at += length;
            } else if (next == '"') {
                return at + 1;
            } else if (next == '\\') {
                at = escape(text, at);
                if (at < 0) {
                    return at;
                }
            } else if (next < ' ') {
                return ~at;
            } else {
                at += Long.numberOfTrailingZeros(stops(LittleEndian.getLong(text, at))) >>> 3;
            }
        }
    }

    private int escape(byte[] text, int start) {
        lastEscape = start;
        if (text[start + 1] != 'u') {
            return "\"\\/bfnrt".indexOf(text[start + 1]) >= 0 ? start + 2 : ~start;
        }
        int unit = codeUnit(text, start);
        if (unit >= 0 && !Character.isSurrogate((char) unit)) {
            return start + 6;
        }
        return Character.isSurrogatePair((char) unit, (char) codeUnit(text, start + 6)) ? start + 12 : ~start;
    }

    /** The value of a six-byte escape, or -1. */
    private static int codeUnit(byte[] text, int start) {
        if (text[start] != '\\' || text[start + 1] != 'u') {
            return -1;
        }
        int unit = 0;
        for (int i = start + 2; i < start + 6; i++) {
            if (!HexFormat.isHexDigit(text[i])) {
                return -1;
            }
            unit = unit << 4 | HexFormat.fromHexDigit(text[i]);
        }
        return unit;
    }

    private static int number(byte[] text, int start) {
        int first = text[start] == '-' ? start + 1 : start;
        int at = digits(text, first);
        if (at == first || text[first] == '0' && at > first + 1) {
            return ~first;
        }
        return text[at] == ',' && at - start < MOST_NUMBER_BYTES ? at : restOfNumber(text, start, at);
    }

    private static int restOfNumber(byte[] text, int start, int from) {
        int at = from;
        if (text[at] == '.') {
            at = digits(text, from + 1);
            if (at == from + 1) {
                return ~at;
            }
        }
        if (text[at] == 'e' || text[at] == 'E') {
            int exponent = text[at + 1] == '+' || text[at + 1] == '-' ? at + 2 : at + 1;
            at = digits(text, exponent);
            if (at == exponent || at > exponent + 2 && text[exponent - 1] != '-') {
                return ~at;
            }
        }
        return at - start < MOST_NUMBER_BYTES ? at : ~at;
    }

    private static int digits(byte[] text, int start) {
        for (int at = start; ; at += Long.BYTES) {
            long values = LittleEndian.getLong(text, at) ^ '0' * ONES;
            long others = (values + (0x80 - 10) * ONES | values) & HIGH_BITS;
            if (others != 0) {
                return at + (Long.numberOfTrailingZeros(others) >>> 3);
            }
        }
    }

    private static int literal(byte[] text, int start) {
        int word = LittleEndian.getInt(text, start);
        if (word == TRUE || word == NULL) {
            return start + 4;
        }
        return text[start] == 'f' && LittleEndian.getInt(text, start + 1) == ALSE ? start + 5 : ~start;
    }
}
