package dev.vaterite.runtime.library.scalar.text;

import dev.vaterite.runtime.library.scalar.text.RegexProgram.Action;
import dev.vaterite.runtime.library.scalar.text.RegexProgram.Step;
import dev.vaterite.variant.ArrayLengths;
import dev.vaterite.variant.ByteSink;
import java.util.Arrays;
import java.util.Objects;

/**
 * Runs a {@link RegexProgram} on UTF-8 where it lies. It never takes a fork twice at one position, so a search is linear in
 * the text, and it looks one byte ahead, so most forks leave nothing to come back to. One thread uses it at a time.
 */
final class Backtracker {
    /** The most pairs of a fork and a position, each of which needs a bit. */
    private static final int MOST_VISITS = 1 << 19;

    /** Stands for the byte after the text. */
    private static final int END = 256;

    private static final byte POSSIBLE = 1;
    private static final byte IMPOSSIBLE = 2;

    private final Step[] steps;
    private final int[] forkNumbers;
    private final byte[] prefix;
    private final int[] bounds;

    /** For each step and byte, whether a match can go on from that step when that byte is next; 0 until it is asked. */
    private final byte[] prospects;

    private int forks;
    private long[] visited = {};
    private int wordsVisited;

    /** Pairs of a step and a position to try, or of the complement of a bound and its earlier value. */
    private int[] pending = new int[32];

    private byte[] text = {};
    private int start;
    private int end;
    private int origin;

    /** A search leaves the start and end of each group in {@code bounds}, and -1 for one that took no part. */
    Backtracker(RegexProgram program, int[] bounds) {
        this.steps = program.steps().toArray(new Step[0]);
        this.bounds = bounds;
        this.prospects = new byte[steps.length * (END + 1)];
        this.forkNumbers = new int[steps.length];
        for (int i = 0; i < steps.length; i++) {
            forkNumbers[i] = steps[i].action() == Action.FORK ? forks++ : -1;
        }
        ByteSink literal = new ByteSink();
        for (int i = 0; steps[i].action() == Action.BYTE || steps[i].action() == Action.MARK; i++) {
            if (steps[i].action() == Action.BYTE) {
                literal.append(steps[i].first());
            }
        }
        this.prefix = literal.toByteArray();
    }

    /** Turns to another text, unless that is too long. */
    boolean open(byte[] bytes, int from, int to) {
        long visits = (to - from + 1L) * Math.max(forks, 1);
        if (visits > MOST_VISITS) {
            return false;
        }
        if (visits > (long) Long.SIZE * visited.length) {
            visited = new long[(int) (2 * visits / Long.SIZE) + 1];
        }
        text = bytes;
        start = from;
        end = to;
        return true;
    }

    boolean matches() {
        forget(start);
        return matchAt(start, true);
    }

    /** Finds the first match that starts at or after a position. */
    boolean find(int from) {
        forget(from);
        if (steps[0].action() == Action.AT_START) {
            return from == start && matchAt(start, false);
        }
        for (int position = candidate(from); position >= 0; position = candidate(position + 1)) {
            if (matchAt(position, false)) {
                return true;
            }
        }
        return false;
    }

    private void forget(int from) {
        Arrays.fill(visited, 0, wordsVisited, 0);
        Arrays.fill(bounds, -1);
        wordsVisited = 0;
        origin = from;
    }

    /** The next position at which a match might start, or -1. */
    private int candidate(int from) {
        if (prefix.length > 0) {
            return ByteSearch.indexOf(text, from, end, prefix, 0, prefix.length);
        }
        for (int position = from; position < end; position++) {
            byte unit = text[position];
            if (prospects[unit & 0xFF] != IMPOSSIBLE && isPossible(0, unit & 0xFF) && !CodePoints.continues(unit)) {
                return position;
            }
        }
        return from <= end ? end : -1;
    }

    private boolean matchAt(int first, boolean whole) {
        int height = 0;
        int index = 0;
        int position = first;
        while (true) {
            Step step = steps[index];
            Action action = step.action();
            int next = position < end ? text[position] & 0xFF : END;
            int distance = 1;
            if (action == Action.CLASS) {
                position = next == END
                        ? -1
                        : Objects.requireNonNull(step.members()).pass(text, position, end);
            } else if (action == Action.BYTE) {
                position = next == step.first() ? position + 1 : -1;
            } else if (action == Action.FORK) {
                distance = isPossible(index + step.first(), next) ? step.first() : step.second();
                if (!visit(index, position)) {
                    position = -1;
                } else if (distance != step.second() && isPossible(index + step.second(), next)) {
                    height = push(height, index + step.second(), position);
                }
            } else if (action == Action.MARK) {
                height = push(height, ~step.first(), bounds[step.first()]);
                bounds[step.first()] = position;
            } else if (action == Action.JUMP) {
                distance = step.first();
            } else if (action == Action.MATCH && (!whole || next == END)) {
                bounds[0] = first;
                bounds[1] = position;
                return true;
            } else if (!holds(action, position)) {
                position = -1;
            }
            index += distance;
            while (position < 0) {
                if (height == 0) {
                    return false;
                }
                height -= 2;
                index = pending[height];
                if (index < 0) {
                    bounds[~index] = pending[height + 1];
                } else {
                    position = pending[height + 1];
                }
            }
        }
    }

    private int push(int height, int index, int position) {
        if (height == pending.length) {
            pending = Arrays.copyOf(pending, ArrayLengths.checked(2L * height, Integer.BYTES));
        }
        pending[height] = index;
        pending[height + 1] = position;
        return height + 2;
    }

    /** Whether this is the first visit. All that follows a later one has failed before. */
    private boolean visit(int fork, int position) {
        int bit = (position - origin) * forks + forkNumbers[fork];
        int word = bit >>> 6;
        long before = visited[word];
        visited[word] = before | 1L << bit;
        wordsVisited = Math.max(wordsVisited, word + 1);
        return (before >>> bit & 1) == 0;
    }

    private boolean holds(Action assertion, int position) {
        return switch (assertion) {
            case AT_START -> position == start;
            case AT_END -> position == end;
            case AT_WORD_EDGE -> isWord(position - 1) != isWord(position);
            case OFF_WORD_EDGE -> isWord(position - 1) == isWord(position);
            default -> false;
        };
    }

    private boolean isWord(int position) {
        return position >= start
                && position < end
                && text[position] >= 0
                && (text[position] == '_' || Character.isLetterOrDigit(text[position]));
    }

    private boolean isPossible(int index, int next) {
        byte known = prospects[index * (END + 1) + next];
        return known == POSSIBLE || known != IMPOSSIBLE && workOut(index, next);
    }

    /** The recursion ends, since every loop passes some text. */
    private boolean workOut(int index, int next) {
        Step step = steps[index];
        boolean possible = switch (step.action()) {
            case BYTE -> next == step.first();
            case CLASS ->
                next != END
                        && (next >= 0x80
                                || Objects.requireNonNull(step.members()).hasAscii(next));
            case FORK -> isPossible(index + step.first(), next) || isPossible(index + step.second(), next);
            case JUMP -> isPossible(index + step.first(), next);
            case AT_END -> next == END;
            case MATCH -> true;
            default -> isPossible(index + 1, next);
        };
        prospects[index * (END + 1) + next] = possible ? POSSIBLE : IMPOSSIBLE;
        return possible;
    }
}
