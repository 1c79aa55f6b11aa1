package dev.vaterite.runtime.parquet.page;

import dev.vaterite.runtime.parquet.io.BufferPool;
import dev.vaterite.runtime.parquet.io.Failures;
import dev.vaterite.variant.LittleEndian;
import java.util.Arrays;

/** Reads Parquet's mix of repeated and bit-packed runs, which holds levels, dictionary ids and booleans. */
final class HybridDecoder {
    private final PageBytes input;
    private final int width;
    private int remaining;
    private boolean packed;
    private int repeated;
    private long bit;

    HybridDecoder(PageBytes input, int width) {
        if (width > Integer.SIZE) {
            throw Failures.damaged("a page packs numbers in " + width + " bits");
        }
        this.input = input;
        this.width = width;
        this.remaining = width == 0 ? Integer.MAX_VALUE : 0;
    }

    /** A decoder of one bit-packed run that has no header. */
    static HybridDecoder packed(PageBytes input, int width) {
        HybridDecoder decoder = new HybridDecoder(input, width);
        decoder.startPacked(input.remaining());
        return decoder;
    }

    /** A decoder of the deprecated BIT_PACKED encoding, which stores the highest bit first. */
    static HybridDecoder legacy(PageBytes input, int width, int count) {
        long bits = (long) count * width;
        int start = input.take((bits + 7) / 8);
        int length = input.position - start;
        byte[] turned = BufferPool.allocate(length);
        for (long from = 0; from < bits; from++) {
            long to = from - from % width + width - 1 - from % width;
            int value = input.data[start + (int) (from >>> 3)] >> 7 - (int) (from & 7) & 1;
            turned[(int) (to >>> 3)] |= (byte) (value << (int) (to & 7));
        }
        return packed(new PageBytes(turned, 0, length), width);
    }

    /** Returns false if no number is above {@code highest}. It may overwrite three more after the last that it reads. */
    boolean read(int[] target, int count, int highest) {
        int bound = (int) Math.min(highest, (1L << width) - 1);
        boolean suspect = false;
        // Repeated runs are short and mostly of one number, so the first is laid under all that follows.
        int background = -1;
        int at = 0;
        while (at < count) {
            int end = at + advance(count - at);
            if (packed) {
                suspect |= BitUnpacker.toInts(input.data, bit, width, bound, target, at, end);
                target[end] = background;
                target[end + 1] = background;
                target[end + 2] = background;
                bit += (long) (end - at) * width;
            } else if (background < 0 || repeated != background) {
                suspect |= (repeated | bound - repeated) < 0;
                Arrays.fill(target, at, background < 0 ? count : end, repeated);
                background = background < 0 ? repeated : background;
            }
            at = end;
        }
        return suspect;
    }

    /**
     * For widths below 8. Returns a number that none is below, which is the least if no run was packed. It may overwrite
     * eight more after the last that it reads.
     */
    int read(byte[] target, int from, int count) {
        int floor = Byte.MAX_VALUE;
        int background = -1;
        int at = from;
        while (at < from + count) {
            int end = at + advance(from + count - at);
            if (packed) {
                BitUnpacker.toBytes(input.data, bit, width, target, at, end);
                bit += (long) (end - at) * width;
                LittleEndian.putLong(target, end, background * Presence.EACH_BYTE);
                floor = 0;
            } else if (repeated != background) {
                Arrays.fill(target, at, background < 0 ? from + count : end, (byte) repeated);
                background = background < 0 ? repeated : background;
                floor = Math.min(floor, repeated);
            }
            at = end;
        }
        return floor;
    }

    void skip(int count) {
        for (int left = count; left > 0; ) {
            int step = advance(left);
            bit += (long) step * width;
            left -= step;
        }
    }

    /** Claims up to {@code wanted} numbers from one run, and returns how many. */
    private int advance(int wanted) {
        while (remaining == 0) {
            startRun();
        }
        int step = Math.min(wanted, remaining);
        remaining -= step;
        return step;
    }

    private void startRun() {
        long header = input.readVarint();
        int length = (int) Math.min(header >>> 1, Integer.MAX_VALUE);
        if ((header & 1) != 0) {
            // Some writers leave out the padding of the last run.
            startPacked((int) Math.min((long) length * width, input.remaining()));
        } else {
            packed = false;
            remaining = length;
            repeated = BitUnpacker.single(input.data, 8L * input.take(width + 7 >> 3), width);
        }
    }

    private void startPacked(int bytes) {
        packed = true;
        bit = 8L * input.take(bytes);
        remaining = bytes < 1 << 28 ? 8 * bytes / width : (int) Math.min(8L * bytes / width, Integer.MAX_VALUE);
    }
}
