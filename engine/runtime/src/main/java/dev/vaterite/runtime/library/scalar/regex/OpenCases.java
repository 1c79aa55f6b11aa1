package dev.vaterite.runtime.library.scalar.regex;

import dev.vaterite.runtime.library.number.Excerpt;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Refuses the regular expressions that the library would never finish compiling. To ignore case it goes from a letter to its
 * other cases until it is back, and from nine old Cyrillic forms it never gets back.
 */
final class OpenCases {
    private static final int FIRST = 0x1C80;
    private static final int LAST = 0x1C88;

    /** A range that reaches from this or earlier to {@link #LAST_FOLDED} or later is taken as it is. */
    private static final int FIRST_FOLDED = 'A';

    private static final int LAST_FOLDED = 0x1044F;
    private static final Pattern IGNORES_CASE = Pattern.compile("\\(\\?[msU]*i");
    private static final Pattern CHARACTER =
            Pattern.compile("(?s)\\\\x(?:\\{0*(\\p{XDigit}{1,6})}|(\\p{XDigit}{2}))|\\\\([0-7]{1,3})|\\\\?(.)");

    private OpenCases() {}

    static void check(String pattern) {
        if (!IGNORES_CASE.matcher(pattern).find()) {
            return;
        }
        int endOfClass = -1;
        int previous = 0;
        int rangeStart = -1;
        for (Matcher token = CHARACTER.matcher(pattern); token.find(); ) {
            int last = codePoint(token);
            int first = rangeStart < 0 ? last : Math.min(rangeStart, last);
            if (first <= LAST && last >= FIRST && (first > FIRST_FOLDED || last < LAST_FOLDED)) {
                throw new VateriteException(
                        ErrorCode.UNSUPPORTED,
                        "the regular expression '" + Excerpt.of(pattern)
                                + "' ignores case, and so cannot name U+1C80 to U+1C88 or a range that includes them");
            }
            if (token.start() > endOfClass && token.group().equals("[")) {
                endOfClass = RegularExpressions.endOfClass(pattern, token.start());
            }
            rangeStart = token.start() < endOfClass && token.group().equals("-") ? previous : -1;
            previous = last;
        }
    }

    private static int codePoint(Matcher token) {
        if (token.group(4) != null) {
            return token.group(4).codePointAt(0);
        }
        return token.group(3) != null
                ? Integer.parseInt(token.group(3), 8)
                : Integer.parseInt(token.group(token.group(1) == null ? 2 : 1), 16);
    }
}
