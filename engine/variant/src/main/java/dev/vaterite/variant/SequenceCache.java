package dev.vaterite.variant;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Remembers what was computed from a short sequence of ints, and starts afresh when it is full. */
final class SequenceCache<T> {
    private static final int MAX_ENTRIES = 512;
    private static final int MAX_WEIGHT = 1 << 20;

    private static final class Entry<T> {
        final int hash;
        final int[] sequence;
        final T value;

        @Nullable
        Entry<T> next;

        Entry(int hash, int[] sequence, T value) {
            this.hash = hash;
            this.sequence = sequence;
            this.value = value;
        }
    }

    private List<@Nullable Entry<T>> buckets = emptyBuckets(4);
    private int entries;
    private long weight;

    /** The value for a sequence, or null. The hash must be a function of the sequence. */
    @Nullable
    T get(int hash, int[] sequence, int from, int to) {
        for (Entry<T> entry = buckets.get(bucket(hash)); entry != null; entry = entry.next) {
            if (entry.hash == hash && Arrays.equals(entry.sequence, 0, entry.sequence.length, sequence, from, to)) {
                return entry.value;
            }
        }
        return null;
    }

    /** Adds a value that holds about {@code bytes} of memory. It hides any earlier value for the sequence. */
    void put(int hash, int[] sequence, int from, int to, T value, long bytes) {
        if (entries == MAX_ENTRIES || weight > MAX_WEIGHT) {
            clear();
        }
        if (entries == buckets.size()) {
            List<@Nullable Entry<T>> old = buckets;
            buckets = emptyBuckets(4 * old.size());
            old.forEach(this::relink);
        }
        link(new Entry<>(hash, Arrays.copyOfRange(sequence, from, to), value));
        entries++;
        weight += bytes + (long) Integer.BYTES * (to - from);
    }

    void clear() {
        Collections.fill(buckets, null);
        entries = 0;
        weight = 0;
    }

    static int hash(int[] sequence, int from, int to) {
        int hash = 1;
        for (int i = from; i < to; i++) {
            hash = 31 * hash + sequence[i];
        }
        return hash;
    }

    private void relink(@Nullable Entry<T> chain) {
        if (chain != null) {
            relink(chain.next);
            link(chain);
        }
    }

    private void link(Entry<T> entry) {
        entry.next = buckets.set(bucket(entry.hash), entry);
    }

    private int bucket(int hash) {
        return hash * 0x9E3779B9 >>> 16 & buckets.size() - 1;
    }

    private static <T> List<@Nullable Entry<T>> emptyBuckets(int count) {
        return new ArrayList<>(Collections.nCopies(count, null));
    }
}
