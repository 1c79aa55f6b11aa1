package dev.vaterite.runtime.library.scalar.regex;

import com.google.re2j.Pattern;
import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.library.define.Call;
import dev.vaterite.runtime.library.define.Slice;
import dev.vaterite.runtime.library.number.Excerpt;
import dev.vaterite.runtime.library.scalar.text.CodePoints;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.Objects;

/** The matches of a regular expression in one string after another, as positions in its bytes. For one thread at a time. */
public final class RegexSearch {
    private final Pattern pattern;
    private final Finder finder;
    private byte[] bytes = {};
    private int end;

    /** Where the next match may start. */
    private int from;

    private RegexSearch(Pattern pattern, QueryContext context) {
        this.pattern = pattern;
        this.finder = Objects.requireNonNullElseGet(
                LiteralFinder.of(pattern.pattern()), () -> new LibraryFinder(pattern, context));
    }

    /** For a pattern in RE2's syntax. */
    public static RegexSearch of(String pattern, QueryContext context) {
        return new RegexSearch(RegularExpressions.compile(pattern), context);
    }

    /** For a SIMILAR TO pattern. The {@code escape} is a code point, or -1. */
    public static RegexSearch similarTo(String pattern, int escape, QueryContext context) {
        return new RegexSearch(RegularExpressions.similarTo(pattern, escape), context);
    }

    /** Starts on the first argument. */
    public RegexSearch open(Call call) {
        bytes = call.data(0);
        from = call.start(0);
        end = call.end(0);
        finder.open(bytes, from, end);
        return this;
    }

    /** Whether all of the text matches. */
    public boolean matches() {
        return finder.matches();
    }

    /** Finds the next match. */
    public boolean next() {
        if (from > end || !finder.find(from)) {
            return false;
        }
        from = finder.end(0);
        if (from == finder.start(0)) {
            from = CodePoints.next(bytes, from, end);
        }
        return true;
    }

    /** The {@link Slice} that a group of the match covers, which is empty if it took no part. */
    public long group(long number) {
        int group = checkGroup(number);
        int first = finder.start(group);
        return first < 0 ? Slice.EMPTY : Slice.of(first, finder.end(group));
    }

    /** The group that the third argument names; without one, the first group or else the whole match. */
    public int chosenGroup(Call call) {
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
}
