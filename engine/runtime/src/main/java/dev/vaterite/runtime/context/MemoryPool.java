package dev.vaterite.runtime.context;

import java.util.concurrent.atomic.AtomicLong;

/** A count of bytes with a ceiling. */
final class MemoryPool {
    private final long limit;
    private final AtomicLong used = new AtomicLong();

    MemoryPool(long limit) {
        this.limit = limit;
    }

    /** Takes bytes if they fit. A negative count gives them back, which always succeeds. */
    boolean tryAdd(long bytes) {
        if (used.addAndGet(bytes) > limit && bytes > 0) {
            used.addAndGet(-bytes);
            return false;
        }
        return true;
    }

    long available() {
        return Math.max(0, limit - used.get());
    }
}
