package dev.vaterite.runtime.library.scalar.text;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.library.define.Call;
import dev.vaterite.runtime.library.define.Slice;
import dev.vaterite.runtime.library.number.Excerpt;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;

/** The matches of a regular expression in one string after another, as positions in its bytes. For one thread at a time. */
final class RegexSearch {
    private final Pattern pattern;
    private final Matcher matcher;
    private final QueryContext context;
    private byte[] bytes = {};
    private int start;
    private int end;

    // The library's own search of UTF-8 misplaces word boundaries, so it gets a String. One place is known in both
    // units.
    private String text = "";
    private int charsPassed;
    private int bytePosition;

    RegexSearch(Pattern pattern, QueryContext context) {
        this.pattern = pattern;
        this.matcher = pattern.matcher("");
        this.context = context;
    }

    /** Starts on the first argument. */
    RegexSearch open(Call call) {
        bytes = call.data(0);
        start = call.start(0);
        end = call.end(0);
        charsPassed = 0;
        bytePosition = start;
        text = call.string(0);
        matcher.reset(WatchedText.of(text, context));
        return this;
    }

    /** Whether all of the text matches. */
    boolean matches() {
        return matcher.matches();
    }

    /** Finds the next match, never between the halves of a surrogate pair. One search may read all the text. */
    boolean next() {
        context.checkCancelled();
        boolean found = matcher.find();
        return found && matcher.start() < text.length() && Character.isLowSurrogate(text.charAt(matcher.start()))
                ? matcher.find()
                : found;
    }

    /** The {@link Slice} that a group of the match covers, which is empty if it took no part. */
    long group(long number) {
        int group = checkGroup(number);
        int first = matcher.start(group);
        return first < 0 ? Slice.EMPTY : Slice.of(toBytes(first), toBytes(matcher.end(group)));
    }

    /** The group that the third argument names; without one, the first group or else the whole match. */
    int chosenGroup(Call call) {
        return checkGroup(call.getLong(2, Math.min(1, pattern.groupCount())));
    }

    private int checkGroup(long group) {
        if (group < 0 || group > pattern.groupCount()) {
            throw new VateriteException(
                    ErrorCode.INVALID_ARGUMENT,
                    "the regular expression '" + Excerpt.of(pattern.pattern()) + "' has no group " + group);
        }
        return (int) group;
    }

    private int toBytes(int index) {
        if (text.length() == end - start) {
            return start + index;
        }
        while (charsPassed > index) {
            charsPassed = text.offsetByCodePoints(charsPassed, -1);
            bytePosition = bytePosition > start ? CodePoints.previous(bytes, start, bytePosition) : start;
        }
        bytePosition = CodePoints.skip(bytes, bytePosition, end, text.codePointCount(charsPassed, index));
        charsPassed = index;
        return bytePosition;
    }
}
