package dev.vaterite.runtime.hash;

import dev.vaterite.runtime.type.Storage;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.DictionaryVector;
import dev.vaterite.runtime.vector.Gather;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ByteHash;

/** Hashes of keys by value, the same for every encoding and in every JVM. All 64 bits are good for partitioning. */
public final class KeyHash {
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;
    private static final long SECOND_MULTIPLIER = 0xD6E8FEB86659FD93L;

    private KeyHash() {}

    /** One hash for each row of the key columns. */
    public static long[] of(Vector[] keys, int size) {
        long[] hashes = new long[size];
        for (Vector key : keys) {
            int words = FixedWidth.words(key.type());
            if (words == 0) {
                combine(hashes, ofVaryingWidth(key), size);
            }
            for (int word = 0; word < words; word++) {
                combine(hashes, FixedWidth.word(key.flat(), word), size);
            }
        }
        return hashes;
    }

    static void combine(long[] hashes, long[] words, int size) {
        for (int row = 0; row < size; row++) {
            hashes[row] = mix(hashes[row] + words[row]);
        }
    }

    static long mix(long value) {
        long mixed = (value ^ value >>> 32) * MULTIPLIER;
        mixed = (mixed ^ mixed >>> 32) * SECOND_MULTIPLIER;
        return mixed ^ mixed >>> 32;
    }

    private static long[] ofVaryingWidth(Vector values) {
        if (values instanceof DictionaryVector coded
                && coded.dictionary().size() < coded.size()
                && coded.type().storage() == Storage.BYTES) {
            return Gather.longs(ofVaryingWidth(coded.dictionary()), coded.ids(), coded.size());
        }
        BytesVector bytes = values.type().storage() == Storage.BYTES ? values.asBytes() : KeyEncoder.encode(values);
        long[] hashes = new long[bytes.size()];
        ofBytes(bytes, 0, hashes);
        return hashes;
    }

    static void ofBytes(BytesVector values, long seed, long[] hashes) {
        for (int row = 0; row < values.size(); row++) {
            hashes[row] = values.isNull(row)
                    ? 0
                    : ByteHash.of(values.data(), values.offsets()[row], values.lengths()[row], seed);
        }
    }
}
