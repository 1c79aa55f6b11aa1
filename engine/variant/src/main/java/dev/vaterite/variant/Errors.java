package dev.vaterite.variant;

/** The errors that several parts of the codec raise. */
final class Errors {
    private Errors() {}

    static VateriteException malformed(String cause) {
        return new VateriteException(ErrorCode.MALFORMED_VARIANT, "malformed variant: " + cause);
    }

    static VateriteException storedDuplicate(String key) {
        return malformed("an object has the duplicate key " + excerpt(key));
    }

    static VateriteException wrongType(int header, String wanted) {
        return new VateriteException(
                ErrorCode.TYPE_MISMATCH, "the variant is " + Header.type(header) + ", not " + wanted);
    }

    static VateriteException tooDeep() {
        return new VateriteException(
                ErrorCode.LIMIT_EXCEEDED, "a value may nest at most " + Variant.MAX_DEPTH + " levels deep");
    }

    /** A key is stored once, but spelled out at each use. {@code written} counts the bytes of one value so far. */
    static void checkSpelledOut(int written) {
        if (written > 2 * Variant.MAX_SIZE) {
            throw new VateriteException(
                    ErrorCode.LIMIT_EXCEEDED, "a value may take at most 256 MiB with its keys spelled out");
        }
    }

    static VateriteException tooLarge(int limit) {
        return new VateriteException(ErrorCode.LIMIT_EXCEEDED, "a value may take at most " + (limit >> 20) + " MiB");
    }

    /** Users' text, quoted and cut to a length that suits a message. */
    static String excerpt(String text) {
        boolean fits = text.codePointCount(0, text.length()) <= 100;
        return '"' + (fits ? text : text.substring(0, text.offsetByCodePoints(0, 100)) + "...") + '"';
    }
}
