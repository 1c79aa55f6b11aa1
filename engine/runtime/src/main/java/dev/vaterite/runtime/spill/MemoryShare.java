package dev.vaterite.runtime.spill;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.context.Reservation;
import dev.vaterite.variant.Heap;

/**
 * The memory of one operator that can spill. It never takes more than half of what the others have left, so the next
 * operator finds room too; and it may always have a little, so it makes progress when there is none. Thread-safe.
 */
public final class MemoryShare implements AutoCloseable {
    /** Rows in memory become one array a column, and an array ends at 2 GiB. */
    private static final long MOST_BYTES = 2000L << 20;

    private final QueryContext context;
    private final Reservation reservation;
    private final long assured;
    private long held;
    private long reserved;

    public MemoryShare(QueryContext context) {
        this.context = context;
        this.reservation = context.reserve();
        this.assured = context.assuredMemory();
    }

    /** The most that it could hold just now. */
    public synchronized long ceiling() {
        return Math.max(assured, Math.min(MOST_BYTES, context.availableMemory() / 2 + reserved / 2));
    }

    /** Takes more bytes. On false nothing has changed, and the holder should spill. */
    public synchronized boolean tryAdd(long bytes) {
        if (held + bytes > ceiling()) {
            return false;
        }
        add(bytes);
        return true;
    }

    /** Counts bytes that must be held whether or not they fit, such as a single batch; or gives some back. */
    public synchronized void add(long bytes) {
        Heap.require(bytes);
        held += bytes;
        if (reservation.tryResize(held)) {
            reserved = held;
        }
    }

    /** Replaces an estimate by what is really held. */
    public synchronized void set(long bytes) {
        add(bytes - held);
    }

    @Override
    public void close() {
        set(0);
    }
}
