package dev.vaterite.runtime.write.parquet;

import dev.vaterite.variant.ByteSink;
import dev.vaterite.variant.LittleEndian;
import java.util.Arrays;

/**
 * Parquet's mix of repeated and bit-packed runs, for a whole page at once. The library's encoder takes one number at a
 * time, which with a level for every row in every column was a tenth of all the writer's work.
 */
abstract sealed class HybridRuns {
    private static final int GROUP = 8;

    /** Shorter repeats stay bit-packed, which is about as small and keeps a reader in its tight loop. */
    private static final int SHORTEST_RUN = 32;

    final int count;
    final int width;

    private HybridRuns(int count, int width) {
        this.count = count;
        this.width = width;
    }

    static void appendLevels(ByteSink levels, int width, ByteSink out) {
        new OfBytes(levels.bytes(), levels.size(), width).appendTo(out);
    }

    static void appendIds(int[] ids, int width, ByteSink out) {
        new OfInts(ids, width).appendTo(out);
    }

    abstract int get(int index);

    /** The index, counted from {@code from}, of the first number that differs from the next; -1 if there is none. */
    abstract int firstChange(int from);

    /** Packs numbers, and zeros up to a whole group. It may write eight bytes more. */
    abstract void pack(int from, int to, byte[] target, int position);

    final void appendTo(ByteSink out) {
        int packed = 0;
        for (int at = 0; at < count; ) {
            int run = runAt(at);
            if (run >= SHORTEST_RUN || at + run == count) {
                appendPacked(packed, at, out);
                appendHeader((long) run << 1, out);
                LittleEndian.putInt(out.reserve(Integer.BYTES), out.size(), get(at));
                out.setSize(out.size() + (width + 7) / 8);
                at += run;
                packed = at;
            } else {
                at += GROUP;
            }
        }
        appendPacked(packed, count, out);
    }

    /** How often the number at an index repeats; 1 may also stand for too few times to matter. */
    private int runAt(int at) {
        if (get(at) != get(Math.min(count, at + SHORTEST_RUN) - 1)) {
            return 1;
        }
        int change = firstChange(at);
        return change < 0 ? count - at : change + 1;
    }

    private void appendPacked(int from, int to, ByteSink out) {
        int groups = (to - from + GROUP - 1) / GROUP;
        if (groups > 0) {
            appendHeader((long) groups << 1 | 1, out);
            pack(from, to, out.reserve((long) groups * width + Long.BYTES), out.size());
            out.setSize(out.size() + groups * width);
        }
    }

    private static void appendHeader(long header, ByteSink out) {
        long rest = header;
        for (; rest >= 0x80; rest >>>= 7) {
            out.append((int) rest | 0x80);
        }
        out.append((int) rest);
    }

    private static final class OfBytes extends HybridRuns {
        private final byte[] numbers;

        OfBytes(byte[] numbers, int count, int width) {
            super(count, width);
            this.numbers = numbers;
        }

        @Override
        int get(int index) {
            return numbers[index] & 0xFF;
        }

        @Override
        int firstChange(int from) {
            return Arrays.mismatch(numbers, from, count - 1, numbers, from + 1, count);
        }

        @Override
        void pack(int from, int to, byte[] target, int position) {
            for (int at = from, next = position; at < to; at += GROUP, next += width) {
                // Neighbouring lanes close ranks: bytes, then pairs, then fours.
                long lanes = LittleEndian.getPadded(numbers, at, to - at);
                lanes = lanes & 0x00FF00FF00FF00FFL | (lanes >>> 8 & 0x00FF00FF00FF00FFL) << width;
                lanes = lanes & 0x0000FFFF0000FFFFL | (lanes >>> 16 & 0x0000FFFF0000FFFFL) << 2 * width;
                LittleEndian.putLong(target, next, lanes & 0xFFFFFFFFL | lanes >>> 32 << 4 * width);
            }
        }
    }

    private static final class OfInts extends HybridRuns {
        private final int[] numbers;

        OfInts(int[] numbers, int width) {
            super(numbers.length, width);
            this.numbers = numbers;
        }

        @Override
        int get(int index) {
            return numbers[index];
        }

        @Override
        int firstChange(int from) {
            return Arrays.mismatch(numbers, from, count - 1, numbers, from + 1, count);
        }

        @Override
        void pack(int from, int to, byte[] target, int position) {
            int next = position;
            long pending = 0;
            int bits = 0;
            for (int at = from; at < to + (from - to & GROUP - 1); at++) {
                pending |= (long) (at < to ? numbers[at] : 0) << bits;
                bits += width;
                LittleEndian.putLong(target, next, pending);
                next += bits >>> 3;
                pending >>>= bits & ~7;
                bits &= 7;
            }
        }
    }
}
