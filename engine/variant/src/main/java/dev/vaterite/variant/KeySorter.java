package dev.vaterite.variant;

import java.util.Arrays;

/** A reusable stable sort of keys that lie in one array, by unsigned bytes. */
final class KeySorter {
    private static final int INSERTION_RUN = 12;

    private byte[] keys = {};
    private long[] spans = {};
    private long[] words = {};
    private int[] scratch = {};

    /** Makes room for the keys, and returns the array to put their {@link VariantMetadata#span spans} in. */
    long[] spans(int count) {
        if (spans.length < count) {
            int length = ArrayLengths.grown(spans.length, count, 2 * Long.BYTES + Integer.BYTES);
            spans = new long[length];
            words = new long[spans.length];
            scratch = new int[spans.length];
        }
        return spans;
    }

    /** Fills {@code order} with the indexes of the spans, from the least key to the greatest. */
    void sort(byte[] keys, int count, int[] order) {
        this.keys = keys;
        int shared = count > INSERTION_RUN ? sharedPrefixLength(count) : 0;
        for (int i = 0; i < count; i++) {
            words[i] = Utf8.prefix(keys, VariantMetadata.start(spans[i]) + shared, (int) spans[i] - shared);
            order[i] = i;
        }
        sort(order, 0, count);
    }

    /** Whether two of the keys just sorted are the same. */
    boolean same(int left, int right) {
        return compare(left, right) == 0;
    }

    private int sharedPrefixLength(int count) {
        int first = VariantMetadata.start(spans[0]);
        int shared = (int) spans[0];
        for (int i = 1; i < count && shared > 0; i++) {
            int start = VariantMetadata.start(spans[i]);
            shared = Math.min(shared, (int) spans[i]);
            int mismatch = Arrays.mismatch(keys, first, first + shared, keys, start, start + shared);
            shared = mismatch < 0 ? shared : mismatch;
        }
        return shared;
    }

    private void sort(int[] order, int from, int to) {
        if (to - from <= INSERTION_RUN) {
            for (int i = from + 1; i < to; i++) {
                int moving = order[i];
                int hole = i;
                for (; hole > from && compare(order[hole - 1], moving) > 0; hole--) {
                    order[hole] = order[hole - 1];
                }
                order[hole] = moving;
            }
            return;
        }
        int middle = from + to >>> 1;
        sort(order, from, middle);
        sort(order, middle, to);
        if (compare(order[middle - 1], order[middle]) > 0) {
            System.arraycopy(order, from, scratch, from, middle - from);
            int right = middle;
            for (int left = from, target = from; left < middle; target++) {
                order[target] =
                        right < to && compare(scratch[left], order[right]) > 0 ? order[right++] : scratch[left++];
            }
        }
    }

    private int compare(int left, int right) {
        if (words[left] != words[right]) {
            return words[left] < words[right] ? -1 : 1;
        }
        return compare(keys, spans[left], spans[right]);
    }

    static int compare(byte[] keys, long left, long right) {
        return Utf8.compare(
                keys, VariantMetadata.start(left), (int) left, keys, VariantMetadata.start(right), (int) right);
    }
}
