package dev.vaterite.runtime.context;

import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;

/** The memory that one holder has claimed, from both its query's limit and the budget that all queries divide. */
public final class Reservation implements AutoCloseable {
    private final MemoryPool query;
    private final MemoryPool shared;
    private long bytes;

    Reservation(MemoryPool query, MemoryPool shared) {
        this.query = query;
        this.shared = shared;
    }

    /** Claims this many bytes in all. On false nothing has changed, and the holder should spill. */
    public synchronized boolean tryResize(long total) {
        long change = total - bytes;
        if (!query.tryAdd(change)) {
            return false;
        }
        if (!shared.tryAdd(change)) {
            query.tryAdd(-change);
            return false;
        }
        bytes = total;
        return true;
    }

    /** Claims memory for what cannot spill; {@code holder} names it in the error. */
    public void resize(long total, String holder) {
        if (!tryResize(total)) {
            throw new VateriteException(
                    ErrorCode.OUT_OF_MEMORY,
                    holder + " needs " + (total >> 20)
                            + " MB, which is more than is left under memory_limit; raise it, or the heap");
        }
    }

    @Override
    public void close() {
        tryResize(0);
    }
}
