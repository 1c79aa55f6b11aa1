package dev.vaterite.runtime.library.scalar.regex;

/** Finds the leftmost match and its groups in UTF-8, preferring the earlier of two choices. For one thread at a time. */
interface Finder {
    void open(byte[] text, int start, int end);

    /** Whether all of the text matches. */
    boolean matches();

    /** Looks from a position on, which is not before the end of the last match. */
    boolean find(int from);

    /** Where a group of the match starts, or -1 if it took no part. */
    int start(int group);

    int end(int group);
}
