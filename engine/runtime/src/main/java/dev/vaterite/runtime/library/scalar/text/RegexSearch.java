package dev.vaterite.runtime.library.scalar.text;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.library.define.Call;
import dev.vaterite.runtime.library.define.Slice;
import dev.vaterite.runtime.library.number.Excerpt;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The matches of a regular expression in one string after another, as positions in its bytes. The {@link Backtracker} finds
 * them where it can, and otherwise the library does. One thread uses it at a time.
 */
final class RegexSearch {
    private final Pattern pattern;
    private final QueryContext context;
    private final int[] bounds;
    private final @Nullable Backtracker backtracker;
    private byte[] bytes = {};
    private int start;
    private int end;
    private int resume;

    // For the library: the text, and one place in it, counted both in chars and in bytes.
    private @Nullable Matcher matcher;
    private String text = "";
    private int charsPassed;
    private int bytePosition;

    RegexSearch(Pattern pattern, QueryContext context) {
        RegexProgram program = new RegexProgram(pattern.pattern());
        this.pattern = pattern;
        this.context = context;
        this.bounds = new int[2 * pattern.groupCount() + 2];
        this.backtracker = program.isUsable() ? new Backtracker(program, bounds) : null;
    }

    /** Starts on the first argument. */
    RegexSearch open(Call call) {
        bytes = call.data(0);
        start = call.start(0);
        end = call.end(0);
        resume = start;
        boolean inPlace = backtracker != null && backtracker.open(bytes, start, end);
        text = inPlace ? "" : call.string(0);
        matcher = inPlace ? null : pattern.matcher(WatchedText.of(text, context));
        charsPassed = 0;
        bytePosition = start;
        return this;
    }

    /** Whether all of the text matches. */
    boolean matches() {
        context.checkCancelled();
        return matcher != null
                ? matcher.matches()
                : Objects.requireNonNull(backtracker).matches();
    }

    /** Finds the next match. One search may read all the text. */
    boolean next() {
        context.checkCancelled();
        if (matcher != null) {
            // A match may not lie between the halves of a surrogate pair.
            boolean found = matcher.find();
            return found && matcher.start() < text.length() && Character.isLowSurrogate(text.charAt(matcher.start()))
                    ? matcher.find()
                    : found;
        }
        if (resume > end || !Objects.requireNonNull(backtracker).find(resume)) {
            return false;
        }
        resume = bounds[1] > bounds[0] ? bounds[1] : bounds[1] + 1;
        return true;
    }

    /** The {@link Slice} that a group of the match covers, which is empty if it took no part. */
    long group(long number) {
        int group = checkGroup(number);
        int first = matcher == null ? bounds[2 * group] : matcher.start(group);
        if (first < 0) {
            return Slice.EMPTY;
        }
        return matcher == null
                ? Slice.of(first, bounds[2 * group + 1])
                : Slice.of(toBytes(first), toBytes(matcher.end(group)));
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

    private int toBytes(int chars) {
        while (charsPassed > chars) {
            charsPassed = text.offsetByCodePoints(charsPassed, -1);
            bytePosition = bytePosition > start ? CodePoints.previous(bytes, start, bytePosition) : start;
        }
        while (charsPassed < chars && bytePosition < end) {
            charsPassed = text.offsetByCodePoints(charsPassed, 1);
            bytePosition = CodePoints.next(bytes, bytePosition, end);
        }
        return bytePosition;
    }
}
