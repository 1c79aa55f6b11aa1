package dev.vaterite.runtime.library.scalar.text;

import dev.vaterite.variant.ByteSink;
import dev.vaterite.variant.LittleEndian;
import java.nio.charset.StandardCharsets;

/** Counts and steps over the code points of UTF-8 where it lies. Malformed bytes never lead outside a range. */
final class CodePoints {
    private CodePoints() {}

    private static boolean continues(byte unit) {
        return (unit & 0xC0) == 0x80;
    }

    static int count(byte[] bytes, int start, int end) {
        int count = end - start;
        for (int i = start; i < end; i += Long.BYTES) {
            // A byte continues a code point if its top bit is set and the next is not.
            long word = LittleEndian.getPadded(bytes, i, end - i);
            count -= Long.bitCount(word & ~(word << 1) & 0x8080808080808080L);
        }
        return count;
    }

    /** The position after the code point that starts at {@code position}. */
    static int next(byte[] bytes, int position, int end) {
        int next = position + 1;
        while (next < end && continues(bytes[next])) {
            next++;
        }
        return next;
    }

    /** The position of the code point that ends at {@code position}. */
    static int previous(byte[] bytes, int start, int position) {
        int previous = position - 1;
        while (previous > start && continues(bytes[previous])) {
            previous--;
        }
        return previous;
    }

    /** The position after {@code count} code points, or the end. */
    static int skip(byte[] bytes, int start, int end, long count) {
        int position = start;
        for (long i = 0; i < count && position < end; i++) {
            position = next(bytes, position, end);
        }
        return position;
    }

    /** Appends text in upper or lower case, code point for code point. */
    static void changeCase(byte[] bytes, int start, int end, boolean upper, ByteSink out) {
        byte[] target = out.reserve(end - start);
        int first = upper ? 'a' : 'A';
        int length = out.size();
        int position = start;
        for (; position < end && bytes[position] >= 0; position++) {
            int letter = bytes[position];
            target[length++] = (byte) (letter >= first && letter < first + 26 ? letter ^ 0x20 : letter);
        }
        out.setSize(length);
        if (position < end) {
            String rest = new String(bytes, position, end - position, StandardCharsets.UTF_8);
            StringBuilder changed = new StringBuilder(rest.length());
            rest.codePoints()
                    .forEach(letter -> changed.appendCodePoint(
                            upper ? Character.toUpperCase(letter) : Character.toLowerCase(letter)));
            out.append(changed.toString());
        }
    }
}
