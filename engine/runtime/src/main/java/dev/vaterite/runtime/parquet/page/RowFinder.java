package dev.vaterite.runtime.parquet.page;

import dev.vaterite.variant.LittleEndian;

/** Decodes a page's repetition levels a little ahead of its values, to find where rows end. */
final class RowFinder {
    private static final int BLOCK = 8192;

    private final HybridDecoder decoder;
    private byte[] levels = new byte[0];
    private int undecoded;
    private int start;
    private int end;
    private int decoded;
    private int rows;

    RowFinder(HybridDecoder decoder, int entries) {
        this.decoder = decoder;
        this.undecoded = entries;
    }

    /** Steps over what is left of the current row and then over {@code wanted} more, or to the page's end. Returns the entries passed. */
    int advance(int wanted) {
        start = end;
        rows = 0;
        while (end < decoded || refill()) {
            for (; end + Long.BYTES <= decoded; end += Long.BYTES) {
                long continuing = LittleEndian.getLong(levels, end) + 0x7F * Presence.EACH_BYTE;
                int starting = Long.bitCount(~continuing & Presence.HIGH_BITS);
                if (starting > wanted - rows) {
                    break;
                }
                rows += starting;
            }
            for (; end < decoded; end++) {
                if (levels[end] == 0) {
                    if (rows == wanted) {
                        return end - start;
                    }
                    rows++;
                }
            }
        }
        return end - start;
    }

    private boolean refill() {
        if (undecoded == 0) {
            return false;
        }
        if (start > 0) {
            System.arraycopy(levels, start, levels, 0, decoded - start);
            decoded -= start;
            end -= start;
            start = 0;
        }
        int count = Math.min(undecoded, BLOCK);
        levels = Levels.withRoom(levels, (long) decoded + count);
        decoder.read(levels, decoded, count);
        decoded += count;
        undecoded -= count;
        return true;
    }

    /** The rows that started among the entries last passed. */
    int rows() {
        return rows;
    }

    /** The levels of the entries last passed are in this array, from {@link #start()}. */
    byte[] levels() {
        return levels;
    }

    int start() {
        return start;
    }
}
