package dev.vaterite.variant;

import java.util.Arrays;
import java.util.List;

/** Several keys that are resolved together, in one pass over a dictionary. Immutable. */
public final class VariantKeySet {

    private final VariantKey[] keys;

    // Chains of indexes into keys, ended by -1.
    private final int[] buckets;
    private final int[] next;

    private final KeyFilter filter = new KeyFilter();

    /** Compiles the keys, which may repeat. */
    public VariantKeySet(List<VariantKey> keys) {
        this.keys = keys.toArray(new VariantKey[0]);
        buckets = new int[Integer.highestOneBit(keys.size() | 1) * 4];
        next = new int[keys.size()];
        Arrays.fill(buckets, -1);

        for (int i = 0; i < next.length; i++) {
            byte[] utf8 = this.keys[i].bytes();
            filter.add(utf8);
            int bucket = bucket(utf8, 0, utf8.length);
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
        for (int id = metadata.nextPassing(filter, 0); id >= 0; id = metadata.nextPassing(filter, id + 1)) {
            long span = metadata.span(id);
            for (int i = buckets[bucket(metadata.bytes(), VariantMetadata.start(span), (int) span)];
                    i >= 0;
                    i = next[i]) {
                if (keys[i].matches(metadata.bytes(), span)) {
                    resolved[offset + i] = resolved[offset + i] == VariantKey.ABSENT ? id : VariantKey.REPEATED;
                }
            }
        }
    }

    private int bucket(byte[] bytes, int offset, int length) {
        return ByteHash.ofKey(bytes, offset, length) & buckets.length - 1;
    }
}
