package dev.vaterite.runtime.library.number;

/** Shortens a value that an error message names. */
public final class Excerpt {
    private static final int MOST_CHARACTERS = 80;

    private Excerpt() {}

    public static String of(String text) {
        return text.codePointCount(0, text.length()) <= MOST_CHARACTERS
                ? text
                : text.substring(0, text.offsetByCodePoints(0, MOST_CHARACTERS)) + "...";
    }
}
