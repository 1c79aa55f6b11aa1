package dev.vaterite.runtime.library.scalar.regex;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.variant.Heap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Tells whether a text matches, with one look-up for each character in a table that is filled as the texts need it. */
final class Automaton {
    static final int YES = -1;
    static final int NO = -2;

    /** The table has outgrown its limits. */
    static final int UNSURE = -3;

    private static final int MOST_STATES = 1024;
    private static final int BYTES_BETWEEN_CHECKS = 1 << 14;

    /** A state's row has an entry for each letter, and then one for the end of the text. */
    private static final int ROW = 192;

    private static final int END = ROW - 1;

    private final Program program;
    private final boolean whole;
    private final boolean startsAnywhere;
    private final QueryContext context;
    private final List<State> states = new ArrayList<>();
    private final Map<State, Integer> rows = new HashMap<>();

    /** The row of the next state, or a verdict; or 0, the first row, to which nothing leads, if it is not yet known. */
    private int[] table = new int[4 * ROW];

    /** The steps that wait for a character, and one that is like the last. */
    private record State(BitSet steps, int previous) {}

    /** @param whole whether all of the text must match, and not just a part */
    Automaton(Program program, boolean whole, QueryContext context) {
        this.program = program;
        this.whole = whole;
        this.startsAnywhere =
                !whole && !program.openings(Anchors.ALL & ~Anchors.TEXT_START).isEmpty();
        this.context = context;
        BitSet first = new BitSet();
        first.set(program.start);
        states.add(new State(first, Anchors.NOTHING));
    }

    /** One of the three verdicts. */
    int judge(byte[] bytes, int start, int end) {
        int row = 0;
        int position = start;
        int checked = start;
        while (position < end && row >= 0) {
            int[] known = table;
            int stop = Math.min(end, position + BYTES_BETWEEN_CHECKS);
            for (; position < stop; position++) {
                int next = bytes[position] < 0 ? 0 : known[row + bytes[position]];
                if (next <= 0) {
                    break;
                }
                row = next;
            }
            if (position - checked >= BYTES_BETWEEN_CHECKS) {
                context.checkCancelled();
                checked = position;
            }
            if (position < end) {
                int after = Alphabet.after(bytes, position, end);
                int letter = program.alphabet.letter(bytes, position, after);
                row = letter < END ? follow(row, letter) : UNSURE;
                position = after;
            }
        }
        return row < 0 ? row : follow(row, END);
    }

    private int follow(int row, int letter) {
        if (table[row + letter] == 0) {
            int next = explore(row, letter);
            table[row + letter] = next;
        }
        return table[row + letter];
    }

    private int explore(int row, int letter) {
        context.checkCancelled();
        State state = states.get(row / ROW);
        BitSet reached = program.reach(
                state.steps(), Anchors.between(state.previous(), letter == END ? Anchors.NOTHING : letter));
        if (letter == END || reached.get(Program.MATCH) && !whole) {
            return reached.get(Program.MATCH) ? YES : NO;
        }
        BitSet steps = program.read(reached, letter);
        if (startsAnywhere) {
            steps.set(program.start);
        }
        if (steps.isEmpty()) {
            return NO;
        }
        State next = new State(steps, Anchors.typical(letter));
        if (!rows.containsKey(next) && states.size() < MOST_STATES) {
            if (states.size() * ROW == table.length) {
                Heap.requireBriefly(2L * Integer.BYTES * table.length);
                table = Arrays.copyOf(table, 2 * table.length);
            }
            rows.put(next, states.size() * ROW);
            states.add(next);
        }
        return rows.getOrDefault(next, UNSURE);
    }
}
