package dev.vaterite.runtime.library.scalar.regex;

import com.google.re2j.Pattern;
import dev.vaterite.runtime.library.scalar.text.CodePoints;
import dev.vaterite.variant.Heap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Sorts characters into letters. ASCII stands for itself, and other characters share a letter if the same atoms accept them.
 * An atom is a part of a pattern that matches one character. RE2/J says which, once for each character that turns up.
 */
final class Alphabet {
    static final int ASCII = 128;
    private static final int PAGE = 1024;
    private static final int MOST_ATOMS = 256;

    private final Map<String, Integer> atomNumbers = new HashMap<>();
    private final List<IntPredicate> atoms = new ArrayList<>();
    private final @Nullable BitSet[] ofAscii = new BitSet[ASCII];
    private final List<BitSet> ofOthers = new ArrayList<>();
    private final Map<BitSet, Integer> letters = new HashMap<>();

    /** The letter of each code point that has been met, and otherwise 0. */
    private final int[] @Nullable [] pages = new int[Character.MAX_CODE_POINT / PAGE + 1][];

    /** The number of an atom. All must be added before any character is looked up. */
    int add(String atom) {
        return atomNumbers.computeIfAbsent(atom, unused -> {
            if (atom.length() == 1 && atom.charAt(0) != '.') {
                atoms.add(character -> character == atom.charAt(0));
            } else {
                Pattern pattern = Pattern.compile(atom);
                atoms.add(character -> pattern.matches(Character.toString(character)));
            }
            return atoms.size() - 1;
        });
    }

    /** Whether it would take too long to put each new character to every atom. */
    boolean isTooLarge() {
        return atoms.size() > MOST_ATOMS;
    }

    /** Where the character at a position ends. Unlike {@link CodePoints#next}, it joins no stray bytes to ASCII. */
    static int after(byte[] bytes, int position, int end) {
        return bytes[position] < 0 ? CodePoints.next(bytes, position, end) : position + 1;
    }

    /** The letter of the character from one position up to the one {@link #after} it. */
    int letter(byte[] bytes, int position, int after) {
        if (bytes[position] >= 0) {
            return bytes[position];
        }
        int character = CodePoints.decode(bytes, position, after);
        int[] page = pages[character / PAGE];
        return page != null && page[character % PAGE] != 0 ? page[character % PAGE] : learn(character);
    }

    private int learn(int character) {
        int[] page = pages[character / PAGE];
        if (page == null) {
            Heap.glance();
            page = new int[PAGE];
            pages[character / PAGE] = page;
        }
        page[character % PAGE] = letters.computeIfAbsent(accepting(character), accepting -> {
            ofOthers.add(accepting);
            return ASCII + ofOthers.size() - 1;
        });
        return page[character % PAGE];
    }

    boolean accepts(int atom, int letter) {
        BitSet accepting = letter < ASCII ? ofAscii[letter] : ofOthers.get(letter - ASCII);
        if (accepting == null) {
            accepting = accepting(letter);
            ofAscii[letter] = accepting;
        }
        return accepting.get(atom);
    }

    private BitSet accepting(int character) {
        BitSet accepting = new BitSet();
        for (int atom = 0; atom < atoms.size(); atom++) {
            accepting.set(atom, atoms.get(atom).test(character));
        }
        return accepting;
    }
}
