package dev.vaterite.variant;

import java.util.Arrays;
import java.util.List;

/** Several keys that are resolved together, in one pass over a dictionary. Immutable. */
public final class VariantKeySet {
    private final VariantKey[] keys;

    /** Bit n is set if some key's length is n modulo 64. */
    private final long lengths;

    // Chains of indexes into keys, ended by -1.
    private final int[] buckets;
    private final int[] next;

    /** Compiles the keys, which may repeat. */
    public VariantKeySet(List<VariantKey> keys) {
        this.keys = keys.toArray(new VariantKey[0]);
        buckets = new int[Math.max(256, Integer.highestOneBit(keys.size()) * 8)];
        next = new int[keys.size()];
        Arrays.fill(buckets, -1);
        long seen = 0;
        for (int i = 0; i < next.length; i++) {
            byte[] utf8 = this.keys[i].bytes();
            int bucket = bucket(utf8, 0, utf8.length);
            next[i] = buckets[bucket];
            buckets[bucket] = i;
            seen |= 1L << utf8.length;
        }
        lengths = seen;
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
        for (int id = 0; id < metadata.size(); id++) {
            long span = metadata.span(id);
            if ((lengths >>> (int) span & 1) == 0) {
                continue;
            }
            for (int i = buckets[bucket(bytes, VariantMetadata.start(span), (int) span)]; i >= 0; i = next[i]) {
                if (keys[i].matches(bytes, span)) {
                    resolved[offset + i] = resolved[offset + i] == VariantKey.ABSENT ? id : VariantKey.REPEATED;
                }
            }
        }
    }

    /** Hashes the last eight bytes, where similar keys tend to differ. */
    private int bucket(byte[] bytes, int start, int length) {
        int tail = Math.min(length, Long.BYTES);
        long word = LittleEndian.getPadded(bytes, start + length - tail, tail);
        return (int) (word * 0x9E3779B97F4A7C15L >>> Long.numberOfLeadingZeros(buckets.length - 1L));
    }
}
