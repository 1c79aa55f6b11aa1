package dev.vaterite.runtime.hash;

/** One thread's working arrays for looking keys up. */
final class Scratch {
    /** Written so that the compiler cannot drop the loads that made it. */
    long prefetched;

    private long[] hashes = {};

    long[] hashes(int count) {
        if (hashes.length < count) {
            hashes = new long[count];
        }
        return hashes;
    }
}
