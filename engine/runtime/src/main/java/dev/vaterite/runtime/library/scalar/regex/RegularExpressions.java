package dev.vaterite.runtime.library.scalar.regex;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.vaterite.runtime.library.number.Excerpt;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.Arrays;

/** Compiles regular expressions in RE2's syntax, which match in time that is linear in the text. */
final class RegularExpressions {
    /** The most steps in a pattern once its counted repeats are written out. The matcher recurses over them. */
    private static final int MOST_STEPS = 4000;

    private static final int MOST_DEPTH = 100;
    private static final Pattern COUNTS = Pattern.compile("\\{(\\d{1,4})(?:,(\\d{1,4})?)?\\}");

    private RegularExpressions() {}

    static Pattern compile(String pattern) {
        if (pattern.length() > 2 * MOST_STEPS || steps(pattern) > MOST_STEPS) {
            throw new VateriteException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "the regular expression '" + Excerpt.of(pattern) + "' is longer than " + MOST_STEPS
                            + " characters once its repeats are written out, or nested more than " + MOST_DEPTH
                            + " deep");
        }
        OpenCases.check(pattern);
        try {
            return Pattern.compile(pattern);
        } catch (PatternSyntaxException e) {
            throw new VateriteException(
                    ErrorCode.INVALID_ARGUMENT,
                    "'" + Excerpt.of(pattern) + "' is not a regular expression: " + e.getDescription(),
                    e);
        }
    }

    private static long steps(String pattern) {
        long[] totals = new long[MOST_DEPTH + 1];
        int depth = 0;
        long previous = 0;
        for (int i = 0; i < pattern.length() && totals[depth] <= MOST_STEPS; i++) {
            char character = pattern.charAt(i);
            Matcher counts =
                    character == '{' ? COUNTS.matcher(pattern.substring(i, Math.min(pattern.length(), i + 11))) : null;
            if (counts != null && counts.lookingAt()) {
                long most = Math.max(1, Long.parseLong(counts.group(counts.group(2) == null ? 1 : 2)));
                totals[depth] += previous * (most - 1);
                previous *= most;
                i += counts.end() - 1;
            } else if (character == '(') {
                if (depth == MOST_DEPTH) {
                    return Long.MAX_VALUE;
                }
                totals[++depth] = 0;
            } else {
                previous = character == ')' && depth > 0 ? totals[depth--] + 1 : 1;
                totals[depth] += previous;
                i = character == '\\' ? i + 1 : character == '[' ? endOfClass(pattern, i) : i;
            }
        }
        return Arrays.stream(totals, 0, depth + 1).sum();
    }

    /** The position of the bracket that closes the class that opens at {@code start}, or the last position. */
    static int endOfClass(String pattern, int start) {
        int i = start + (pattern.startsWith("^", start + 1) ? 2 : 1);
        for (int first = i; i < pattern.length() && (i == first || pattern.charAt(i) != ']'); i++) {
            int named = pattern.startsWith("[:", i) ? pattern.indexOf(":]", i + 2) : -1;
            i = named >= 0 ? named + 1 : pattern.charAt(i) == '\\' ? i + 1 : i;
        }
        return Math.min(i, pattern.length() - 1);
    }

    /** The regular expression for a SIMILAR TO pattern. The {@code escape} is a code point, or -1. */
    static Pattern similarTo(String pattern, int escape) {
        StringBuilder translated = new StringBuilder("(?s)");
        int i = 0;
        while (i < pattern.length()) {
            int character = pattern.codePointAt(i);
            int next = i + Character.charCount(character);
            if (character == escape && next < pattern.length()) {
                translated.append(Pattern.quote(Character.toString(pattern.codePointAt(next))));
                next = pattern.offsetByCodePoints(next, 1);
            } else if (character == '[') {
                next = endOfClass(pattern, i) + 1;
                translated.append(pattern, i, next);
            } else if (character == '%' || character == '_') {
                translated.append(character == '%' ? ".*" : ".");
            } else {
                translated.append(".^$\\".indexOf(character) >= 0 ? "\\" : "").appendCodePoint(character);
            }
            i = next;
        }
        return compile(translated.toString());
    }
}
