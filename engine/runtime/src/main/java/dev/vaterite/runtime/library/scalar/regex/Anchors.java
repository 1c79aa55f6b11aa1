package dev.vaterite.runtime.library.scalar.regex;

/** What can hold between two characters, as bits. */
final class Anchors {
    static final int TEXT_START = 1;
    static final int TEXT_END = 2;
    static final int LINE_START = 4;
    static final int LINE_END = 8;
    static final int WORD_EDGE = 16;
    static final int NO_WORD_EDGE = 32;
    static final int ALL = 63;

    /** Stands for the character beyond either end of the text. */
    static final int NOTHING = -1;

    private Anchors() {}

    /** Only ASCII matters, so each side may be a code point, a letter or an unsigned byte. */
    static int between(int before, int after) {
        return (before == NOTHING ? TEXT_START | LINE_START : before == '\n' ? LINE_START : 0)
                | (after == NOTHING ? TEXT_END | LINE_END : after == '\n' ? LINE_END : 0)
                | (isInWord(before) == isInWord(after) ? NO_WORD_EDGE : WORD_EDGE);
    }

    /** One character for all that anchors cannot tell from this one. */
    static int typical(int character) {
        return isInWord(character) ? 'a' : character == '\n' ? '\n' : ' ';
    }

    private static boolean isInWord(int character) {
        return character == '_' || character > 0 && character < 128 && Character.isLetterOrDigit(character);
    }
}
