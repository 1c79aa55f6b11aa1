package dev.vaterite.runtime.parquet.page;

import dev.vaterite.runtime.parquet.io.Failures;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.Vector;

/** Reads DELTA_BINARY_PACKED: a first value, then blocks of bit-packed differences above each block's least. */
final class DeltaIntegerDecoder implements ValueDecoder {
    private final DataType type;
    private final boolean narrow;
    private final PageBytes input;
    private final int miniblocksPerBlock;
    private final int miniblockSize;
    private long undecoded;
    private long previous;
    private boolean started;
    private long leastDelta;
    private int nextWidth;
    private int miniblocksLeft;
    private int valuesLeft;
    private int width;
    private long bit;

    /** @param narrow whether the values have 32 bits, and wrap around at that size */
    DeltaIntegerDecoder(DataType type, boolean narrow, PageBytes input) {
        long blockSize = input.readVarint();
        long miniblocks = input.readVarint();
        if (blockSize > Integer.MAX_VALUE
                || miniblocks <= 0
                || miniblocks > blockSize
                || blockSize % (8 * miniblocks) != 0) {
            throw Failures.damaged("a delta-encoded page has blocks of an impossible size");
        }
        this.type = type;
        this.narrow = narrow;
        this.input = input;
        this.miniblocksPerBlock = (int) miniblocks;
        this.miniblockSize = (int) (blockSize / miniblocks);
        this.undecoded = input.readVarint();
        this.previous = input.readZigzag();
    }

    /** A decoder of the lengths that come next in a page. It moves {@code input} to what follows them. */
    static DeltaIntegerDecoder ofLengths(PageBytes input) {
        PageBytes lengths = new PageBytes(input.data, input.position, input.end);
        DeltaIntegerDecoder walker = new DeltaIntegerDecoder(DataType.INTEGER, true, input);
        for (walker.undecoded--; walker.undecoded > 0; walker.undecoded -= walker.miniblockSize) {
            walker.startMiniblock(walker.undecoded);
        }
        return new DeltaIntegerDecoder(DataType.INTEGER, true, lengths);
    }

    @Override
    public Vector read(Presence slots, IntArrays arrays) {
        long[] values = new long[slots.capacity()];
        read(values, slots.count());
        return slots.spread(type, values);
    }

    @Override
    public void skip(int count) {
        read(new long[count], count);
    }

    /** Fills the start of an array with the next values. */
    void read(long[] values, int count) {
        if (undecoded < count) {
            throw Failures.pageEndsEarly();
        }
        int at = 0;
        if (!started && count > 0) {
            values[at++] = narrow ? (int) previous : previous;
            started = true;
        }
        while (at < count) {
            if (valuesLeft == 0) {
                startMiniblock(undecoded - at);
            }
            int step = Math.min(valuesLeft, count - at);
            accumulate(values, at, at + step);
            valuesLeft -= step;
            at += step;
        }
        undecoded -= count;
    }

    private void accumulate(long[] values, int from, int to) {
        int spare = narrow ? Integer.SIZE : 0;
        byte[] data = input.data;
        long value = previous;
        long position = bit;
        for (int i = from; i < to; i++, position += width) {
            value += BitUnpacker.singleLong(data, position, width) + leastDelta;
            values[i] = value << spare >> spare;
        }
        previous = value;
        bit = position;
    }

    private void startMiniblock(long valuesInPage) {
        if (miniblocksLeft == 0) {
            leastDelta = input.readZigzag();
            nextWidth = input.take(miniblocksPerBlock);
            miniblocksLeft = miniblocksPerBlock;
        }
        miniblocksLeft--;
        width = input.data[nextWidth++] & 0xFF;
        if (width > Long.SIZE) {
            throw Failures.damaged("a page packs numbers in " + width + " bits");
        }
        valuesLeft = miniblockSize;
        // The last miniblock should be padded to full size, but only the bytes that hold values are needed.
        long needed = (Math.min(valuesInPage, miniblockSize) * width + 7) / 8;
        bit = 8L * input.take(Math.max(needed, Math.min((long) miniblockSize / 8 * width, input.remaining())));
    }
}
