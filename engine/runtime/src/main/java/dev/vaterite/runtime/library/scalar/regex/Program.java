package dev.vaterite.runtime.library.scalar.regex;

import java.util.Arrays;
import java.util.BitSet;

/** A regular expression as numbered steps, each of which names those that may follow it. Step 0 is the match. */
final class Program {
    static final int MATCH = 0;

    /** Reads a character that the {@link Alphabet}'s atom accepts. */
    static final int READ = 1;

    /** Goes on to the next step, or failing that, to the other. */
    static final int FORK = 2;

    /** Demands one of some {@link Anchors}. */
    static final int ANCHOR = 3;

    /** Notes the position in a slot, of which each group has two. */
    static final int MARK = 4;

    final Alphabet alphabet = new Alphabet();
    int[] kinds = {MATCH};
    int[] operands = {0};
    int[] nexts = {0};
    int size = 1;
    int start;

    int add(int kind, int operand, int next) {
        if (size == kinds.length) {
            kinds = Arrays.copyOf(kinds, 4 * size);
            operands = Arrays.copyOf(operands, 4 * size);
            nexts = Arrays.copyOf(nexts, 4 * size);
        }
        kinds[size] = kind;
        operands[size] = operand;
        nexts[size] = next;
        return size++;
    }

    /** The steps that some lead to without reading, where these anchors hold. It includes them. */
    BitSet reach(BitSet steps, int anchors) {
        BitSet reached = new BitSet(size);
        int[] pending = Arrays.copyOf(steps.stream().toArray(), 2 * size);
        for (int count = steps.cardinality(); count > 0; ) {
            for (int step = pending[--count]; !reached.get(step); step = nexts[step]) {
                reached.set(step);
                if (kinds[step] == FORK) {
                    pending[count++] = operands[step];
                } else if (kinds[step] != MARK && !(kinds[step] == ANCHOR && (operands[step] & anchors) != 0)) {
                    break;
                }
            }
        }
        return reached;
    }

    /** The steps that follow some once they have read a letter. */
    BitSet read(BitSet steps, int letter) {
        BitSet following = new BitSet(size);
        for (int step = steps.nextSetBit(0); step >= 0; step = steps.nextSetBit(step + 1)) {
            if (kinds[step] == READ && alphabet.accepts(operands[step], letter)) {
                following.set(nexts[step]);
            }
        }
        return following;
    }

    /** The steps at which a match can read its first character or end, where these anchors hold. */
    BitSet openings(int anchors) {
        BitSet first = new BitSet();
        first.set(start);
        return reach(first, anchors).stream()
                .filter(step -> kinds[step] == READ || kinds[step] == MATCH)
                .collect(BitSet::new, BitSet::set, BitSet::or);
    }
}
