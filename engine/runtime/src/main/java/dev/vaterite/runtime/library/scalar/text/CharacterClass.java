package dev.vaterite.runtime.library.scalar.text;

import com.google.re2j.Pattern;

/** The characters that one atom of a regular expression matches. The library decides, once for each that turns up. */
final class CharacterClass {
    private static final int ASCII = 128;
    private static final int OTHERS_REMEMBERED = 4096;

    private final Pattern atom;

    /** A character's code point plus one, negated if it is no member; or 0. Beyond ASCII, several share a place. */
    private final int[] ascii = new int[ASCII];

    private int[] others = {};

    CharacterClass(String atom) {
        this.atom = Pattern.compile(atom);
    }

    boolean hasAscii(int character) {
        int known = ascii[character];
        return (known != 0 ? known : ask(character, ascii, character)) > 0;
    }

    /** The position after the character at a position, or -1 if it is no member. */
    int pass(byte[] bytes, int position, int end) {
        if (bytes[position] >= 0) {
            return hasAscii(bytes[position]) ? position + 1 : -1;
        }
        int next = CodePoints.next(bytes, position, end);
        int character = CodePoints.decode(bytes, position, next);
        others = others.length == 0 ? new int[OTHERS_REMEMBERED] : others;
        int place = character % OTHERS_REMEMBERED;
        int known = Math.abs(others[place]) == character + 1 ? others[place] : ask(character, others, place);
        return known > 0 ? next : -1;
    }

    private int ask(int character, int[] answers, int place) {
        answers[place] = atom.matches(Character.toString(character)) ? character + 1 : -character - 1;
        return answers[place];
    }
}
