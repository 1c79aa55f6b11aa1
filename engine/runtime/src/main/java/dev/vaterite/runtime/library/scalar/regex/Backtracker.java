package dev.vaterite.runtime.library.scalar.regex;

import dev.vaterite.variant.Heap;
import java.util.Arrays;
import java.util.BitSet;

/** Tries a program's choices in turn. It never takes a step twice at one position, so its time is linear in the text. */
final class Backtracker implements Finder {
    private static final int MOST_VISITS = 1 << 18;
    private static final int USUAL_TRAIL = 1024;

    private final Program program;
    private final BitSet openings;

    /** By ASCII character: 1 if a match may start with it, -1 if none can, and 0 until that is known. */
    private final byte[] mayOpen = new byte[Alphabet.ASCII];

    private final int[] marks;

    /** A bit for each step at each position. */
    private long[] visited = {};

    /** Pairs of a step and the position to try it at, or of a slot's complement and the mark to put back in it. */
    private int[] trail = new int[USUAL_TRAIL];

    private int trailSize;
    private byte[] text = {};
    private int start;
    private int end;

    Backtracker(Program program, int groups) {
        this.program = program;
        this.openings = program.openings(Anchors.ALL);
        this.marks = new int[2 * groups + 2];
    }

    boolean hasRoomFor(int length) {
        return (length + 1L) * program.size <= MOST_VISITS;
    }

    @Override
    public void open(byte[] bytes, int first, int last) {
        text = bytes;
        start = first;
        end = last;
        int words = (end - start + 1) * program.size / Long.SIZE + 1;
        if (visited.length < words) {
            visited = new long[2 * words];
        }
        Arrays.fill(visited, 0, words, 0);
    }

    @Override
    public boolean find(int from) {
        Arrays.fill(marks, -1);
        // The steps that the last match took have not failed, and those at its end may be needed again.
        for (int bit = (from - start) * program.size, last = bit + program.size; bit < last; bit++) {
            visited[bit >> 6] &= ~(1L << bit);
        }
        for (int position = from; position < end; position = after(position)) {
            if (mayOpen(text[position]) && matchesAt(position)) {
                return true;
            }
        }
        return matchesAt(end);
    }

    private int after(int position) {
        return Alphabet.after(text, position, end);
    }

    private boolean mayOpen(int unit) {
        if (unit >= 0 && mayOpen[unit] == 0) {
            mayOpen[unit] = (byte)
                    (openings.get(Program.MATCH)
                                    || !program.read(openings, unit).isEmpty()
                            ? 1
                            : -1);
        }
        return unit < 0 || mayOpen[unit] > 0;
    }

    private boolean matchesAt(int position) {
        trailSize = 0;
        boolean matched = follow(program.start, position);
        while (!matched && trailSize > 0) {
            int place = trail[--trailSize];
            int step = trail[--trailSize];
            if (step < 0) {
                marks[~step] = place;
            } else {
                matched = follow(step, place);
            }
        }
        if (trail.length > USUAL_TRAIL) {
            trail = new int[USUAL_TRAIL];
        }
        return matched;
    }

    /** Takes the first choice at each fork, and leaves the other on the trail. */
    private boolean follow(int first, int from) {
        int position = from;
        for (int step = first; step != Program.MATCH; step = program.nexts[step]) {
            int bit = (position - start) * program.size + step;
            if ((visited[bit >> 6] & 1L << bit) != 0) {
                return false;
            }
            visited[bit >> 6] |= 1L << bit;
            int kind = program.kinds[step];
            int operand = program.operands[step];
            if (kind == Program.READ) {
                if (position == end
                        || !program.alphabet.accepts(
                                operand, program.alphabet.letter(text, position, after(position)))) {
                    return false;
                }
                position = after(position);
            } else if (kind == Program.FORK) {
                remember(operand, position);
            } else if (kind == Program.MARK) {
                remember(~operand, marks[operand]);
                marks[operand] = position;
            } else if ((operand & Anchors.between(unit(position - 1), unit(position))) == 0) {
                return false;
            }
        }
        return true;
    }

    private int unit(int position) {
        return position < start || position == end ? Anchors.NOTHING : text[position] & 0xFF;
    }

    private void remember(int step, int position) {
        if (trailSize == trail.length) {
            Heap.requireBriefly(2L * Integer.BYTES * trailSize);
            trail = Arrays.copyOf(trail, 2 * trailSize);
        }
        trail[trailSize++] = step;
        trail[trailSize++] = position;
    }

    @Override
    public int start(int group) {
        return marks[2 * group];
    }

    @Override
    public int end(int group) {
        return marks[2 * group + 1];
    }
}
