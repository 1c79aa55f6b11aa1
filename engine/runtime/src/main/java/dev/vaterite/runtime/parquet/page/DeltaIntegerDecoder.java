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
        for (int i = 0; i < slots.count(); i++) {
            values[i] = next();
        }
        return slots.spread(type, values);
    }

    @Override
    public void skip(int count) {
        for (int i = 0; i < count; i++) {
            next();
        }
    }

    long next() {
        if (undecoded <= 0) {
            throw Failures.pageEndsEarly();
        }
        if (started) {
            if (valuesLeft == 0) {
                startMiniblock(undecoded);
            }
            long delta = Integer.toUnsignedLong(BitUnpacker.single(input.data, bit, Math.min(width, Integer.SIZE)));
            if (width > Integer.SIZE) {
                delta |=
                        (long) BitUnpacker.single(input.data, bit + Integer.SIZE, width - Integer.SIZE) << Integer.SIZE;
            }
            previous += leastDelta + delta;
            bit += width;
            valuesLeft--;
        }
        started = true;
        undecoded--;
        return narrow ? (int) previous : previous;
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
