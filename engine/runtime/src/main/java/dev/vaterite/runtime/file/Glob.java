package dev.vaterite.runtime.file;

import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A pattern that is matched one name at a time, so that a walk enters only the folders that can match. A state is the set
 * of segments that may come next. Once the pattern is used up, everything below matches.
 */
final class Glob {
    static final Glob EVERYTHING = new Glob(List.of());

    private static final int MOST_ALTERNATIVES = 10_000;

    private static final Pattern CHOICE = Pattern.compile("\\{([^{}]*+)}");
    private static final PathMatcher ANY_FOLDERS = name -> true;

    private final List<PathMatcher> segments;

    private Glob(List<PathMatcher> segments) {
        this.segments = segments;
    }

    static boolean hasWildcard(String text) {
        return text.chars().anyMatch(character -> "*?[{".indexOf(character) >= 0);
    }

    /** Patterns that together match the same, in none of which braces span folders. */
    static List<String> alternatives(String pattern) {
        List<String> done = new ArrayList<>();
        Deque<String> open = new ArrayDeque<>(List.of(pattern));
        while (!open.isEmpty()) {
            String next = open.remove();
            Matcher choice = CHOICE.matcher(next);
            boolean spans = false;
            while (!spans && choice.find()) {
                spans = choice.group().contains("/");
            }
            if (!spans) {
                done.add(next);
                continue;
            }
            for (String option : choice.group(1).split(",", -1)) {
                open.add(next.substring(0, choice.start()) + option + next.substring(choice.end()));
                checkAlternatives(done.size() + open.size());
            }
        }
        return done;
    }

    private static void checkAlternatives(int count) {
        if (count > MOST_ALTERNATIVES) {
            throw new VateriteException(
                    ErrorCode.LIMIT_EXCEEDED, "a glob may list at most " + MOST_ALTERNATIVES + " paths");
        }
    }

    static Glob compile(String pattern) {
        List<PathMatcher> segments = new ArrayList<>();
        for (String segment : pattern.split("/", -1)) {
            if (segment.startsWith("**")) {
                segments.add(ANY_FOLDERS);
            }
            if (!segment.isEmpty() && !segment.equals("**") && !segment.equals(".")) {
                segments.add(new NameGlob(segment));
            }
        }
        return new Glob(segments);
    }

    BitSet start() {
        BitSet state = new BitSet();
        state.set(0);
        return skipEmptyMatches(state);
    }

    /** The state after a name, which is empty if nothing at or below that name can match. */
    BitSet step(BitSet state, Path name) {
        BitSet next = new BitSet();
        for (int i = state.nextSetBit(0); i >= 0; i = state.nextSetBit(i + 1)) {
            if (i == segments.size() || segments.get(i) == ANY_FOLDERS) {
                next.set(i);
            } else if (segments.get(i).matches(name)) {
                next.set(i + 1);
            }
        }
        return skipEmptyMatches(next);
    }

    boolean isMatch(BitSet state) {
        return state.get(segments.size());
    }

    private BitSet skipEmptyMatches(BitSet state) {
        for (int i = 0; i < segments.size(); i++) {
            if (state.get(i) && segments.get(i) == ANY_FOLDERS) {
                state.set(i + 1);
            }
        }
        return state;
    }
}
