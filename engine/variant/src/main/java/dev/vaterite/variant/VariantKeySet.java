package dev.vaterite.variant;

import java.util.Arrays;
import java.util.List;

/** Several keys that are resolved together, in one pass over a dictionary. Immutable. */
public final class VariantKeySet {
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    private final VariantKey[] keys;

    // Chains of indexes into keys, ended by -1.
    private final int[] buckets;
    private final int[] next;

    /** A bit for each key's hash, which rules out nearly all other keys without a branch that is mispredicted. */
    private final long[] filter = new long[Long.SIZE];

    /** Compiles the keys, which may repeat. */
    public VariantKeySet(List<VariantKey> keys) {
        this.keys = keys.toArray(new VariantKey[0]);
        buckets = new int[Integer.highestOneBit(keys.size() | 1) * 4];
        next = new int[keys.size()];
        Arrays.fill(buckets, -1);

        for (int i = 0; i < next.length; i++) {
            byte[] utf8 = this.keys[i].bytes();
            long hash = hash(VariantMetadata.tail(utf8, 0, utf8.length), utf8.length);
            filter[(int) (hash >>> 58)] |= 1L << (hash >>> 52);
            int bucket = bucket(hash);
            next[i] = buckets[bucket];
            buckets[bucket] = i;
        }
    }

    /** The number of keys. */
    public int size() {
        return keys.length;
    }

    /** A key, by its place in the list. */
    public VariantKey key(int index) {
        return keys[index];
    }

    /** Sets {@code resolved[offset + i]} to what {@link VariantKey#resolve} gives for key i. Allocates nothing. */
    public void resolve(VariantMetadata metadata, int[] resolved, int offset) {
        Arrays.fill(resolved, offset, offset + keys.length, VariantKey.ABSENT);
        for (int id = nextLikely(metadata, 0); id < metadata.size(); id = nextLikely(metadata, id + 1)) {
            long span = metadata.span(id);
            int length = (int) span;
            long word = VariantMetadata.wordBefore(metadata.bytes(), VariantMetadata.start(span) + length);
            for (int i = buckets[bucket(hash(word, length))]; i >= 0; i = next[i]) {
                if (keys[i].matches(metadata.bytes(), span)) {
                    resolved[offset + i] = resolved[offset + i] == VariantKey.ABSENT ? id : VariantKey.REPEATED;
                }
            }
        }
    }

    /** The first id from {@code firstId} on that passes the filter, or else the dictionary's size. */
    private int nextLikely(VariantMetadata metadata, int firstId) {
        int size = metadata.size();
        int start = firstId < size ? metadata.keyOffset(firstId) : 0;
        for (int id = firstId; id < size; id++) {
            int end = metadata.keyEnd(id);
            long hash = hash(VariantMetadata.wordBefore(metadata.bytes(), end), end - start);
            if ((filter[(int) (hash >>> 58)] >>> (hash >>> 52) & 1) != 0) {
                return id;
            }
            start = end;
        }
        return size;
    }

    /** Of a key's last eight bytes. Those of a shorter key are at the top of the word. */
    private static long hash(long lastWord, int length) {
        return length == 0 ? 0 : (lastWord >>> -8 * Math.min(length, Long.BYTES)) * MULTIPLIER;
    }

    private int bucket(long hash) {
        return (int) (hash >>> Long.numberOfLeadingZeros(buckets.length - 1));
    }
}
