package dev.vaterite.variant;

/** An immutable hash table from the keys of a dictionary to their ids. */
final class DictionaryIndex {
    private final VariantMetadata metadata;

    /** A key's first id plus one, negated if it has other ids too; 0 where free. */
    private final int[] entries;

    private final int[] hashes;

    DictionaryIndex(VariantMetadata metadata) {
        this.metadata = metadata;
        if (metadata.length() > Variant.MAX_SIZE) {
            throw Errors.tooLarge(Variant.MAX_SIZE);
        }
        entries = new int[ArrayLengths.checked(Integer.highestOneBit(metadata.size() | 1) * 4L, 2 * Integer.BYTES)];
        hashes = new int[entries.length];
        byte[] bytes = metadata.bytes();
        for (int id = 0; id < metadata.size(); id++) {
            long span = metadata.span(id);
            int start = VariantMetadata.start(span);
            int hash = ByteHash.ofKey(bytes, start, (int) span);
            int bucket = bucket(bytes, start, (int) span, hash);
            entries[bucket] = entries[bucket] == 0 ? id + 1 : -Math.abs(entries[bucket]);
            hashes[bucket] = hash;
        }
    }

    /** The key's id, {@link VariantKey#ABSENT} or {@link VariantKey#REPEATED}. */
    int resolve(byte[] key, int offset, int length, int hash) {
        int entry = entries[bucket(key, offset, length, hash)];
        return entry < 0 ? VariantKey.REPEATED : entry - 1;
    }

    /** The key's first id, or -1. */
    int firstId(byte[] key, int offset, int length, int hash) {
        return Math.abs(entries[bucket(key, offset, length, hash)]) - 1;
    }

    private int bucket(byte[] key, int offset, int length, int hash) {
        int mask = entries.length - 1;
        int bucket = hash & mask;
        while (entries[bucket] != 0) {
            if (hashes[bucket] == hash) {
                long span = metadata.span(Math.abs(entries[bucket]) - 1);
                if (Utf8.compare(metadata.bytes(), VariantMetadata.start(span), (int) span, key, offset, length) == 0) {
                    break;
                }
            }
            bucket = bucket + 1 & mask;
        }
        return bucket;
    }
}
