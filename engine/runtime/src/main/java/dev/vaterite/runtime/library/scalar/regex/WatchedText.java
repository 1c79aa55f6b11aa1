package dev.vaterite.runtime.library.scalar.regex;

import dev.vaterite.runtime.context.QueryContext;

/** Text whose reader stops when the statement is cancelled. A regular expression may take thousands of steps a character. */
record WatchedText(String text, QueryContext context) implements CharSequence {
    private static final int BETWEEN_CHECKS = 4096;

    static CharSequence of(String text, QueryContext context) {
        context.checkCancelled();
        return text.length() < BETWEEN_CHECKS ? text : new WatchedText(text, context);
    }

    @Override
    public char charAt(int index) {
        if (index % BETWEEN_CHECKS == 0) {
            context.checkCancelled();
        }
        return text.charAt(index);
    }

    @Override
    public int length() {
        return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
        return text.substring(start, end);
    }

    @Override
    public String toString() {
        return text;
    }
}
