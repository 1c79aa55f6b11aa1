package dev.vaterite.variant;

import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Compares and checks UTF-8 where it lies, without making Strings. */
public final class Utf8 {
    static final long HIGH_BITS = 0x8080808080808080L;
    static final long LOW_BITS = 0x0101010101010101L;

    private Utf8() {}

    /** Orders by unsigned bytes, which is the order of code points. Made for short text, such as keys. */
    public static int compare(
            byte[] left, int leftOffset, int leftLength, byte[] right, int rightOffset, int rightLength) {
        int common = Math.min(leftLength, rightLength);
        for (int done = 0; done < common; done += Long.BYTES) {
            long leftWord = prefix(left, leftOffset + done, leftLength - done);
            long rightWord = prefix(right, rightOffset + done, rightLength - done);
            if (leftWord != rightWord) {
                return leftWord < rightWord ? -1 : 1;
            }
        }
        return leftLength - rightLength;
    }

    /** The first eight bytes as a number whose signed order is their order. */
    static long prefix(byte[] bytes, int offset, int length) {
        return Long.reverseBytes(LittleEndian.getPadded(bytes, offset, length)) ^ Long.MIN_VALUE;
    }

    /** The position of the first sequence that is not well-formed UTF-8, or -1. */
    public static int firstInvalid(byte[] bytes, int offset, int length) {
        int end = offset + length;
        int position = offset;
        while (position < end) {
            if ((LittleEndian.getPadded(bytes, position, end - position) & HIGH_BITS) == 0) {
                position += Math.min(Long.BYTES, end - position);
                continue;
            }
            while (bytes[position] >= 0) {
                position++;
            }
            int sequence = sequenceLength(bytes, position, end);
            if (sequence < 0) {
                return position;
            }
            position += sequence;
        }
        return -1;
    }

    /** The length of the sequence that starts with a byte above 127, or -1 if it is not well-formed. */
    public static int sequenceLength(byte[] bytes, int position, int end) {
        int lead = bytes[position] & 0xFF;
        int length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
        if (lead < 0xC2 || lead > 0xF4 || length > end - position) {
            return -1;
        }
        // The second byte's range shuts out overlong forms, surrogates and all above U+10FFFF.
        int second = bytes[position + 1] & 0xFF;
        int lowest = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
        int highest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
        boolean valid = second >= lowest
                && second <= highest
                && (length < 3 || (bytes[position + 2] & 0xC0) == 0x80)
                && (length < 4 || (bytes[position + 3] & 0xC0) == 0x80);
        return valid ? length : -1;
    }

    /** The text's UTF-8, or null if it has an unpaired surrogate. */
    static byte @Nullable [] encodeExactly(String text) {
        byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
        // Java encodes one as a question mark, which is quicker to look for.
        for (int position = 0; position < utf8.length; position += Long.BYTES) {
            long marks = LittleEndian.getPadded(utf8, position, utf8.length - position) ^ '?' * LOW_BITS;
            if ((marks - LOW_BITS & ~marks & HIGH_BITS) != 0) {
                return hasUnpairedSurrogate(text) ? null : utf8;
            }
        }
        return utf8;
    }

    static boolean hasUnpairedSurrogate(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i))) {
                if (Character.isBmpCodePoint(text.codePointAt(i))) {
                    return true;
                }
                i++;
            }
        }
        return false;
    }

    /** The text of some bytes, if the heap has room for it.  */
    public static String decode(byte[] bytes, int offset, int length) {
        Heap.requireBriefly(2L * length);
        return new String(bytes, offset, length, StandardCharsets.UTF_8);
    }
}
