package dev.vaterite.runtime.library.scalar.text;

import dev.vaterite.runtime.library.define.Call;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.LittleEndian;
import dev.vaterite.variant.VateriteException;
import java.util.Arrays;

/** Finds bytes among bytes. In UTF-8, a match always starts and ends between code points. */
public final class ByteSearch {
    private static final long ONES = 0x0101010101010101L;
    private static final long SIGNS = 0x8080808080808080L;

    /** Text and needle that both repeat themselves would take the product of their lengths. */
    private static final long MOST_WASTED_BYTES = 2_000_000_000L;

    private ByteSearch() {}

    /** The first position of a string argument in {@code bytes[from, to)}, or -1. */
    static int indexOf(byte[] bytes, int from, int to, Call call, int needle) {
        return indexOf(bytes, from, to, call.data(needle), call.start(needle), call.length(needle));
    }

    /** Tests eight positions at a time for the needle's first and last bytes. */
    public static int indexOf(byte[] bytes, int from, int to, byte[] needle, int offset, int length) {
        if (length == 0) {
            return from;
        }
        long firsts = ONES * (needle[offset] & 0xFF);
        long lasts = ONES * (needle[offset + length - 1] & 0xFF);
        int lastStart = to - length;
        long wasted = 0;
        for (int block = from; block <= lastStart; block += Long.BYTES) {
            int starts = lastStart - block + 1;
            long difference = LittleEndian.getPadded(bytes, block, starts) ^ firsts
                    | LittleEndian.getPadded(bytes, block + length - 1, starts) ^ lasts;
            // Marks every zero byte, and perhaps some others, which the full comparison rejects.
            for (long marks = difference - ONES & ~difference & SIGNS; marks != 0; marks &= marks - 1) {
                int position = Math.min(lastStart, block + (Long.numberOfTrailingZeros(marks) >> 3));
                int same = Arrays.mismatch(bytes, position, position + length, needle, offset, offset + length);
                if (same < 0) {
                    return position;
                }
                wasted = checkWasted(wasted + same);
            }
        }
        return -1;
    }

    /** Takes and returns the bytes that one search has compared in matches that then failed. */
    static long checkWasted(long bytes) {
        if (bytes > MOST_WASTED_BYTES) {
            throw new VateriteException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "one search of a string compared more than " + MOST_WASTED_BYTES
                            + " bytes in vain; use a shorter pattern");
        }
        return bytes;
    }

    static boolean matchesAt(byte[] bytes, int position, int to, byte[] needle, int offset, int length) {
        return length <= to - position
                && Arrays.equals(bytes, position, position + length, needle, offset, offset + length);
    }
}
