package dev.vaterite.variant;

import dev.vaterite.variant.VariantPath.Descendant;
import dev.vaterite.variant.VariantPath.Field;
import dev.vaterite.variant.VariantPath.Index;
import dev.vaterite.variant.VariantPath.Slice;
import dev.vaterite.variant.VariantPath.Step;
import dev.vaterite.variant.VariantPath.Union;
import dev.vaterite.variant.VariantPath.Wildcard;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the grammar of RFC 9535, without filters. */
final class PathParser {
    private static final long MAX_INTEGER = (1L << 53) - 1;
    private static final String ESCAPE_LETTERS = "bfnrt/\\";
    private static final String ESCAPED = "\b\f\n\r\t/\\";

    private final String text;
    private int position;

    PathParser(String text) {
        this.text = text;
    }

    List<Step> parse() {
        expect('$');
        List<Step> steps = new ArrayList<>();
        while (position < text.length()) {
            skipBlanks();
            if (peek() == '[') {
                steps.add(brackets());
            } else if (!take('.')) {
                throw error("expected . or [");
            } else if (take('.')) {
                steps.add(new Descendant(peek() == '[' ? brackets() : shorthand()));
            } else {
                steps.add(shorthand());
            }
        }
        return steps;
    }

    private Step shorthand() {
        if (take('*')) {
            return new Wildcard();
        }
        int start = position;
        while (peek() == '_' || peek() >= 0x80 || Character.isLetter(peek()) || isDigit() && position > start) {
            position++;
        }
        if (position == start) {
            throw error("expected a name; write other keys as [\"a b\"]");
        }
        return new Field(text.substring(start, position));
    }

    private Step brackets() {
        expect('[');
        List<Step> selectors = new ArrayList<>();
        do {
            skipBlanks();
            selectors.add(selector());
            skipBlanks();
        } while (take(','));
        expect(']');
        return selectors.size() == 1 ? selectors.get(0) : new Union(selectors);
    }

    private Step selector() {
        if (peek() == '"' || peek() == '\'') {
            return new Field(quoted());
        }
        if (take('*')) {
            return new Wildcard();
        }
        if (peek() == '?') {
            throw error("filters are not supported");
        }
        Integer start = integer();
        if (take(':')) {
            Integer end = integer();
            Integer step = take(':') ? integer() : null;
            return new Slice(start, end, step == null ? 1 : step);
        }
        if (start == null) {
            throw error("expected a quoted key, an index, a slice or *");
        }
        return new Index(start);
    }

    /** An integer between blanks, if there is one. No array is so long that clamping it changes a match. */
    private @Nullable Integer integer() {
        skipBlanks();
        boolean negative = take('-');
        int start = position;
        long magnitude = 0;
        while (isDigit()) {
            magnitude = 10 * magnitude + text.charAt(position++) - '0';
            if (magnitude > MAX_INTEGER) {
                throw error("the number is too large");
            }
        }
        if (position == start && !negative) {
            return null;
        }
        if (position == start || text.charAt(start) == '0' && (negative || position > start + 1)) {
            throw error("expected an integer without leading zeros");
        }
        skipBlanks();
        return (int) Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, negative ? -magnitude : magnitude));
    }

    private String quoted() {
        char quote = text.charAt(position++);
        StringBuilder name = new StringBuilder();
        while (!take(quote)) {
            if (peek() < ' ') {
                throw error(peek() < 0 ? "the quote is not closed" : "a control character must be escaped");
            }
            if (!take('\\')) {
                name.append(text.charAt(position++));
            } else if (take(quote)) {
                name.append(quote);
            } else if (take('u')) {
                name.append(unicodeEscape());
            } else if (ESCAPE_LETTERS.indexOf(peek()) >= 0) {
                name.append(ESCAPED.charAt(ESCAPE_LETTERS.indexOf(text.charAt(position++))));
            } else {
                throw error("unknown escape");
            }
        }
        return name.toString();
    }

    private String unicodeEscape() {
        char first = hexUnit();
        String units = Character.isHighSurrogate(first) && take('\\') && take('u')
                ? new String(new char[] {first, hexUnit()})
                : String.valueOf(first);
        if (Utf8.hasUnpairedSurrogate(units)) {
            throw error("an escape is an unpaired surrogate");
        }
        return units;
    }

    private char hexUnit() {
        for (int i = 0; i < 4; i++, position++) {
            if (!HexFormat.isHexDigit(peek())) {
                throw error("expected four hexadecimal digits");
            }
        }
        return (char) HexFormat.fromHexDigits(text, position - 4, position);
    }

    private void skipBlanks() {
        while (peek() == ' ' || peek() == '\t' || peek() == '\n' || peek() == '\r') {
            position++;
        }
    }

    private boolean isDigit() {
        return peek() >= '0' && peek() <= '9';
    }

    private int peek() {
        return position < text.length() ? text.charAt(position) : -1;
    }

    private boolean take(char expected) {
        boolean found = peek() == expected;
        position += found ? 1 : 0;
        return found;
    }

    private void expect(char expected) {
        if (!take(expected)) {
            throw error("expected " + expected);
        }
    }

    private VateriteException error(String reason) {
        int character = text.codePointCount(0, position) + 1;
        return new VateriteException(
                ErrorCode.INVALID_PATH,
                "invalid path " + Errors.excerpt(text) + " at character " + character + ": " + reason);
    }
}
