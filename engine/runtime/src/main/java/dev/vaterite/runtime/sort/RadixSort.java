package dev.vaterite.runtime.sort;

import java.util.Arrays;

/** Sorts ranges of non-negative longs, most significant digit first. One thread's; threads may share the arrays. */
final class RadixSort {
    static final int MOST_DIGIT_BITS = 11;
    private static final int MOST_INSERTED = 24;

    private final long[] entries;
    private final long[] scratch;
    private final int sortedBits;
    private final int[][] endsByLevel = new int[Long.SIZE][0];

    /** Entries that differ only in their lowest {@code sortedBits} bits are already in order. */
    RadixSort(long[] entries, long[] scratch, int sortedBits) {
        this.entries = entries;
        this.scratch = scratch;
        this.sortedBits = sortedBits;
    }

    void sort(int from, int to) {
        if (to - from <= MOST_INSERTED) {
            insert(from, to);
        } else {
            distribute(from, to, 0);
        }
    }

    private void distribute(int from, int to, int level) {
        long varying = 0;
        long descents = 0;
        for (int i = from + 1; i < to; i++) {
            varying |= entries[i] ^ entries[i - 1];
            descents |= entries[i] - entries[i - 1];
        }
        if (descents >= 0) {
            return;
        }
        int topBit = Long.SIZE - Long.numberOfLeadingZeros(varying);
        int width = Math.min(MOST_DIGIT_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(to - from));
        int shift = Math.max(sortedBits, topBit - width);
        int buckets = 1 << (topBit - shift);
        int[] ends = scatter(from, to, shift, buckets, level);
        if (shift > sortedBits) {
            // Runs of small buckets are finished by one insertion sort, in which no entry moves far.
            int unfinished = from;
            int start = from;
            for (int bucket = 0; bucket < buckets; start = ends[bucket++]) {
                if (ends[bucket] - start > MOST_INSERTED) {
                    insert(unfinished, start);
                    distribute(start, ends[bucket], level + 1);
                    unfinished = ends[bucket];
                }
            }
            insert(unfinished, to);
        }
    }

    /** Orders a range by one digit, stably, and gives the end of each bucket. */
    private int[] scatter(int from, int to, int shift, int buckets, int level) {
        if (endsByLevel[level].length < buckets) {
            endsByLevel[level] = new int[buckets];
        }
        int[] next = endsByLevel[level];
        Arrays.fill(next, 0, buckets, 0);
        int mask = buckets - 1;
        for (int i = from; i < to; i++) {
            next[(int) (entries[i] >>> shift) & mask]++;
        }
        int start = from;
        for (int bucket = 0; bucket < buckets; bucket++) {
            int count = next[bucket];
            next[bucket] = start;
            start += count;
        }
        for (int i = from; i < to; i++) {
            scratch[next[(int) (entries[i] >>> shift) & mask]++] = entries[i];
        }
        System.arraycopy(scratch, from, entries, from, to - from);
        return next;
    }

    private void insert(int from, int to) {
        for (int i = from + 1; i < to; i++) {
            long entry = entries[i];
            int at = i;
            for (; at > from && entries[at - 1] > entry; at--) {
                entries[at] = entries[at - 1];
            }
            entries[at] = entry;
        }
    }
}
