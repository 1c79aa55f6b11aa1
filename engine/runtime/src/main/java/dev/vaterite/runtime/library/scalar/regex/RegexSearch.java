package dev.vaterite.runtime.library.scalar.regex;

import com.google.re2j.Pattern;
import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.library.define.Call;
import dev.vaterite.runtime.library.define.Slice;
import dev.vaterite.runtime.library.number.Excerpt;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import org.jspecify.annotations.Nullable;

/**
 * The matches of a regular expression in one string after another, as positions in its bytes. An {@link Automaton} tells
 * whether there is one, and a {@link Backtracker} where. RE2/J, which is several times slower, does what they cannot. For one
 * thread at a time.
 */
public final class RegexSearch {
    private static final int SEARCHES_BETWEEN_CHECKS = 16;

    /** A pattern that meets only one shorter text, as when each row has its own, is not worth preparing. */
    private static final int LONG_TEXT = 1024;

    private final Pattern pattern;
    private final QueryContext context;
    private final LibraryFinder library;
    private @Nullable Finder literal;
    private @Nullable Backtracker backtracker;
    private @Nullable Automaton ofPart;
    private @Nullable Automaton ofWhole;
    private boolean used;
    private boolean prepared;

    private byte[] bytes = {};
    private int start;
    private int end;
    private Finder finder;

    /** Where the next match may start. */
    private int from;

    private int searches;

    private RegexSearch(Pattern pattern, QueryContext context) {
        this.pattern = pattern;
        this.context = context;
        library = new LibraryFinder(pattern, context);
        finder = library;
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
        start = call.start(0);
        end = call.end(0);
        from = start;
        if (!prepared && (used || end - start > LONG_TEXT)) {
            prepare();
        }
        used = true;
        return this;
    }

    private void prepare() {
        prepared = true;
        literal = LiteralFinder.of(pattern.pattern());
        Program program = ProgramReader.read(pattern.pattern());
        if (program != null) {
            backtracker = new Backtracker(program, pattern.groupCount());
            ofPart = new Automaton(program, false, context);
            ofWhole = new Automaton(program, true, context);
        }
    }

    private int judge(@Nullable Automaton automaton) {
        return automaton == null ? Automaton.UNSURE : automaton.judge(bytes, start, end);
    }

    /** Whether all of the text matches. */
    public boolean matches() {
        int verdict = judge(ofWhole);
        if (verdict != Automaton.UNSURE) {
            return verdict == Automaton.YES;
        }
        library.open(bytes, start, end);
        return library.matches();
    }

    /** Whether any part does. */
    public boolean occurs() {
        int verdict = judge(ofPart);
        return verdict == Automaton.UNSURE ? advance() : verdict == Automaton.YES;
    }

    /** Finds the next match. */
    public boolean next() {
        if (++searches % SEARCHES_BETWEEN_CHECKS == 0) {
            context.checkCancelled();
        }
        return (from > start || literal != null || judge(ofPart) != Automaton.NO) && advance();
    }

    private boolean advance() {
        if (from == start) {
            finder = literal != null
                    ? literal
                    : backtracker != null && backtracker.hasRoomFor(end - start) ? backtracker : library;
            finder.open(bytes, start, end);
        }
        if (from > end || !finder.find(from)) {
            return false;
        }
        from = finder.end(0);
        if (from == finder.start(0)) {
            from = from == end ? end + 1 : Alphabet.after(bytes, from, end);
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
