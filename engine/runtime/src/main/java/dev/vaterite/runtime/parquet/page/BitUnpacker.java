package dev.vaterite.runtime.parquet.page;

import dev.vaterite.variant.LittleEndian;

/** Unpacks numbers that are stored lowest bit first, eight at a time. Eight of them take {@code width} whole bytes. */
final class BitUnpacker {
    private BitUnpacker() {}

    /** One number of up to 32 bits. */
    static int single(byte[] data, long bit, int width) {
        return (int) (LittleEndian.getLong(data, (int) (bit >>> 3)) >>> (bit & 7) & (1L << width) - 1);
    }

    /** Fills {@code target} from {@code from} to {@code to}, which are a multiple of eight apart. */
    static void toInts(byte[] data, int position, int width, int[] target, int from, int to) {
        if (width <= 8) {
            narrow(data, position, width, target, from, to);
        } else if (width <= 16) {
            medium(data, position, width, target, from, to);
        } else {
            long bit = 8L * position;
            for (int i = from; i < to; i++, bit += width) {
                target[i] = single(data, bit, width);
            }
        }
    }

    private static void narrow(byte[] data, int start, int width, int[] target, int from, int to) {
        int mask = (1 << width) - 1;
        int position = start;
        for (int i = from; i < to; i += 8, position += width) {
            long word = LittleEndian.getLong(data, position);
            four(word, width, mask, target, i);
            four(word >>> 4 * width, width, mask, target, i + 4);
        }
    }

    private static void medium(byte[] data, int start, int width, int[] target, int from, int to) {
        int mask = (1 << width) - 1;
        int position = start;
        for (int i = from; i < to; i += 8, position += width) {
            four(LittleEndian.getLong(data, position), width, mask, target, i);
            four(LittleEndian.getLong(data, position + (width >> 1)) >>> 4 * (width & 1), width, mask, target, i + 4);
        }
    }

    private static void four(long word, int width, int mask, int[] target, int at) {
        long second = word >>> width;
        long third = second >>> width;
        target[at] = (int) word & mask;
        target[at + 1] = (int) second & mask;
        target[at + 2] = (int) third & mask;
        target[at + 3] = (int) (third >>> width) & mask;
    }

    /** For widths below 8. Three halvings move eight numbers apart within one word, until each has a byte. */
    static void toBytes(byte[] data, int start, int width, byte[] target, int from, int to) {
        long fours = (1L << 4 * width) - 1;
        long twos = ((1L << 2 * width) - 1) * 0x0000000100000001L;
        long ones = ((1L << width) - 1) * 0x0001000100010001L;
        int position = start;
        for (int i = from; i < to; i += 8, position += width) {
            long word = LittleEndian.getLong(data, position);
            word = word & fours | (word >>> 4 * width & fours) << 32;
            word = word & twos | (word >>> 2 * width & twos) << 16;
            LittleEndian.putLong(target, i, word & ones | (word >>> width & ones) << 8);
        }
    }
}
