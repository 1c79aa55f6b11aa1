package dev.vaterite.runtime.sort;

import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BatchCursor;
import java.util.Arrays;

/**
 * Rows in memory and their order. Many threads may read it.
 *
 * @param order the row at each position
 * @param breaks for each position, how its row differs from the one before
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to copy.
public record SortedBatch(Batch rows, int[] order, byte[] breaks) {
    public static final byte TIE = 0;
    public static final byte NEW_PEERS = 1;
    public static final byte NEW_PARTITION = 2;

    public int size() {
        return order.length;
    }

    /** The first {@code width} columns at some positions, gathered when they are used. */
    Batch slice(int from, int to, int width) {
        return rows.gather(Arrays.copyOfRange(order, from, to), to - from).firstColumns(width);
    }

    BatchCursor read(int from, int to, int width) {
        return BatchCursor.ofRange(from, to, (start, end) -> slice(start, end, width));
    }
}
