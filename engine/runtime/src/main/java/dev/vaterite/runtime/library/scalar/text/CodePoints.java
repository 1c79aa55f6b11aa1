package dev.vaterite.runtime.library.scalar.text;

import dev.vaterite.variant.ByteSink;
import dev.vaterite.variant.LittleEndian;
import dev.vaterite.variant.Utf8;

/** Counts and steps over the code points of UTF-8 where it lies. Malformed bytes never lead outside a range. */
public final class CodePoints {
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private CodePoints() {}

    private static boolean continues(byte unit) {
        return (unit & 0xC0) == 0x80;
    }

    static int count(byte[] bytes, int start, int end) {
        int count = end - start;
        for (int i = start; i < end; i += Long.BYTES) {
            // A byte continues a code point if its top bit is set and the next is not.
            long word = LittleEndian.getPadded(bytes, i, end - i);
            count -= Long.bitCount(word & ~(word << 1) & HIGH_BITS);
        }
        return count;
    }

    /** The position after the code point that starts at {@code position}. */
    public static int next(byte[] bytes, int position, int end) {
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
    public static int skip(byte[] bytes, int start, int end, long count) {
        int position = start;
        for (long left = count; left > 0 && position < end; ) {
            // Of the ASCII that comes next, all but the last byte is passed at once.
            long word = LittleEndian.getPadded(bytes, position, end - position);
            int ascii = Math.min(Long.numberOfTrailingZeros(word & HIGH_BITS) >> 3, end - position);
            int passed = (int) Math.max(1, Math.min(ascii, left));
            position = next(bytes, position + passed - 1, end);
            left -= passed;
        }
        return position;
    }

    /** Appends text in upper or lower case, code point for code point. */
    static void changeCase(byte[] bytes, int start, int end, boolean upper, ByteSink out) {
        int first = upper ? 'a' : 'A';
        int position = start;
        while (position < end) {
            long word = LittleEndian.getPadded(bytes, position, end - position);
            int ascii = Math.min(Long.numberOfTrailingZeros(word & HIGH_BITS) >> 3, end - position);
            if (ascii == 0) {
                int next = next(bytes, position, end);
                int letter = decode(bytes, position, next);
                append(upper ? Character.toUpperCase(letter) : Character.toLowerCase(letter), out);
                position = next;
            } else {
                // These sums reach a byte's top bit from the first letter on, and from beyond the last.
                long letters = word + (0x80 - first) * ONES & ~(word + (0x80 - first - 26) * ONES) & HIGH_BITS;
                LittleEndian.putLong(out.reserve(Long.BYTES), out.size(), word ^ letters >>> 2);
                out.setSize(out.size() + ascii);
                position += ascii;
            }
        }
    }

    /** The code point from one position up to the {@link #next}, which for malformed bytes is U+FFFD. */
    static int decode(byte[] bytes, int position, int next) {
        int length = next - position;
        if (bytes[position] >= 0 || Utf8.sequenceLength(bytes, position, next) != length) {
            return bytes[position] >= 0 ? bytes[position] : 0xFFFD;
        }
        int codePoint = bytes[position] & 0x7F >> length;
        for (int i = position + 1; i < next; i++) {
            codePoint = codePoint << 6 | bytes[i] & 0x3F;
        }
        return codePoint;
    }

    static void append(int codePoint, ByteSink out) {
        int more = codePoint < 0x80 ? 0 : codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
        out.append(more == 0 ? codePoint : 0xFF80 >> more | codePoint >> 6 * more);
        for (int i = more - 1; i >= 0; i--) {
            out.append(0x80 | codePoint >> 6 * i & 0x3F);
        }
    }
}
