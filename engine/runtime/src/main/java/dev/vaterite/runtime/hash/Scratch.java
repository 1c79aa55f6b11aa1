package dev.vaterite.runtime.hash;

/** One thread's working arrays for looking keys up. */
final class Scratch {

    /** Written so that the compiler cannot drop the loads that made it. */
    int prefetched;

    private long[] hashes = {};
    private int[] rows = {};

    long[] hashes(int count) {
        if (hashes.length < count) {
            hashes = new long[count];
        }
        return hashes;
    }

    /** Lists in {@link #rows()} the rows that have an id, or those that have none, and returns how many. */
    int listRows(boolean found, int[] ids, int count) {
        if (rows.length < count) {
            rows = new int[count];
        }
        int[] listed = rows;
        int flip = found ? 1 : 0;
        int kept = 0;
        for (int row = 0; row < count; row++) {
            listed[kept] = row;
            kept += ids[row] >>> 31 ^ flip;
        }
        return kept;
    }

    int[] rows() {
        return rows;
    }
}
