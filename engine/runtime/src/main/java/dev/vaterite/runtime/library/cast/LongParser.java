package dev.vaterite.runtime.library.cast;

/** Reads the text of a type that is stored in a long. A value that does not fit throws {@link ArithmeticException}. */
interface LongParser {
    /** Whether all the text is a value. */
    boolean parse(TextScanner text);

    /** The value that was just parsed. */
    long value();
}
