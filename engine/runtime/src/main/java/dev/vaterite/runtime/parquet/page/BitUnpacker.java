package dev.vaterite.runtime.parquet.page;

import dev.vaterite.variant.LittleEndian;

/** Unpacks numbers that are stored lowest bit first. It takes several at a time, and so may read and write a few too many. */
final class BitUnpacker {
    /** Four such numbers lie within one word, wherever in its first byte they start. */
    private static final int NARROW = 14;

    private BitUnpacker() {}

    /** One number of up to 32 bits. */
    static int single(byte[] data, long bit, int width) {
        return (int) (word(data, bit) & (1L << width) - 1);
    }

    /** One number of up to 64 bits. */
    static long singleLong(byte[] data, long bit, int width) {
        return width <= Long.SIZE - Byte.SIZE
                ? word(data, bit) & (1L << width) - 1
                : word(data, bit) & 0xFFFF_FFFFL
                        | (long) single(data, bit + Integer.SIZE, width - Integer.SIZE) << Integer.SIZE;
    }

    private static long word(byte[] data, long bit) {
        return LittleEndian.getLong(data, (int) (bit >>> 3)) >>> (bit & 7);
    }

    /** Returns false if no number is above {@code highest}, which must fit the width. */
    static boolean toInts(byte[] data, long bit, int width, int highest, int[] target, int from, int to) {
        return width <= NARROW
                ? narrow(data, bit, width, highest, target, from, to)
                : wide(data, bit, width, highest, target, from, to);
    }

    /** With every other number masked out, one that is too high carries into the gap when the headroom is added. */
    private static boolean narrow(byte[] data, long start, int width, int highest, int[] target, int from, int to) {
        int mask = (1 << width) - 1;
        long pair = 1 | 1L << 2 * width;
        long lanes = mask * pair;
        long headroom = (mask - highest) * pair;
        long sums = 0;
        long bit = start;
        for (int i = from; i < to; i += 4, bit += 4L * width) {
            long even = word(data, bit);
            long odd = even >>> width;
            target[i] = (int) even & mask;
            target[i + 1] = (int) odd & mask;
            target[i + 2] = (int) (even >>> 2 * width) & mask;
            target[i + 3] = (int) (odd >>> 2 * width) & mask;
            sums |= (even & lanes) + headroom | (odd & lanes) + headroom;
        }
        return (sums & ~lanes) != 0;
    }

    private static boolean wide(byte[] data, long start, int width, int highest, int[] target, int from, int to) {
        long mask = (1L << width) - 1;
        long signs = 0;
        long bit = start;
        for (int i = from; i < to; i += 2, bit += 2L * width) {
            long word = word(data, bit);
            long first = word & mask;
            long second = (width <= 2 * NARROW ? word >>> width : word(data, bit + width)) & mask;
            target[i] = (int) first;
            target[i + 1] = (int) second;
            signs |= highest - first | highest - second;
        }
        return signs < 0;
    }

    /** For widths below 8. Three halvings move eight numbers apart within one word, until each has a byte. */
    static void toBytes(byte[] data, long start, int width, byte[] target, int from, int to) {
        long fours = (1L << 4 * width) - 1;
        long twos = ((1L << 2 * width) - 1) * 0x0000000100000001L;
        long ones = ((1L << width) - 1) * 0x0001000100010001L;
        long bit = start;
        for (int i = from; i < to; i += 8, bit += 8L * width) {
            long word = word(data, bit);
            word = word & fours | (word >>> 4 * width & fours) << 32;
            word = word & twos | (word >>> 2 * width & twos) << 16;
            LittleEndian.putLong(target, i, word & ones | (word >>> width & ones) << 8);
        }
    }
}
