package dev.vaterite.variant;

/** Lets one thread's loop that keeps many small objects ask the {@link Heap} for them now and then. */
public final class SmallObjects {
    private static final long BETWEEN_REQUESTS = 64 << 10;

    private long bytes;

    /** Notes about how many bytes were just made. */
    public void add(long more) {
        bytes += more;
        if (bytes >= BETWEEN_REQUESTS) {
            long made = bytes;
            bytes = 0;
            Heap.require(made);
        }
    }
}
