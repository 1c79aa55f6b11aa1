package dev.vaterite.variant;

import java.util.Arrays;
import java.util.List;

/** Several keys that are resolved together, in one pass over a dictionary. Immutable. */
public final class VariantKeySet {
    private final VariantKey[] keys;

    // Chains of indexes into keys, ended by -1.
    private final int[] buckets;
    private final int[] next;

    /** Compiles the keys, which may repeat. */
    public VariantKeySet(List<VariantKey> keys) {
        this.keys = keys.toArray(new VariantKey[0]);
        buckets = new int[Math.max(1024, Integer.highestOneBit(keys.size()) * 8)];
        next = new int[keys.size()];
        Arrays.fill(buckets, -1);

        for (int i = 0; i < next.length; i++) {
            byte[] utf8 = this.keys[i].bytes();
            int bucket = bucket(VariantMetadata.tail(utf8, 0, utf8.length));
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
        byte[] bytes = metadata.bytes();
        int start = metadata.size() == 0 ? 0 : metadata.keyOffset(0);
        for (int id = 0; id < metadata.size(); id++) {
            int end = metadata.keyEnd(id);
            long tail = VariantMetadata.wordBefore(bytes, end) & VariantMetadata.tailMask(end - start);
            for (int i = buckets[bucket(tail)]; i >= 0; i = next[i]) {
                if (keys[i].matches(bytes, metadata.span(id))) {
                    resolved[offset + i] = resolved[offset + i] == VariantKey.ABSENT ? id : VariantKey.REPEATED;
                }
            }
            start = end;
        }
    }

    private int bucket(long tail) {
        return (int) ((tail ^ tail >>> 32) * 0x9E3779B97F4A7C15L >>> 40) & buckets.length - 1;
    }
}
