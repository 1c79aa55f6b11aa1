package dev.vaterite.runtime.pipeline;

import java.util.concurrent.atomic.AtomicLong;

/** Counts the batches that all queries have made and nobody has read yet, as those of an idle result. Thread-safe. */
final class ReadAhead {
    private static final long MOST_BYTES = Runtime.getRuntime().maxMemory() / 12;

    private final AtomicLong bytes = new AtomicLong();

    void add(long change) {
        bytes.addAndGet(change);
    }

    /** Whether a stream that holds so much may go on. It leaves as much again for the next one. */
    boolean hasRoomFor(long held) {
        return bytes.get() + held < MOST_BYTES;
    }
}
