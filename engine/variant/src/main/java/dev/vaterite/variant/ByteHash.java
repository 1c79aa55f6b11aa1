package dev.vaterite.variant;

import java.util.concurrent.ThreadLocalRandom;

/** A fast 64-bit hash of bytes. Not cryptographic. */
public final class ByteHash {
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    private static final long SECOND_MULTIPLIER = 0xD6E8FEB86659FD93L;

    /** Unpredictable, so that no file can hold keys chosen to collide. No result depends on it. */
    private static final long KEY_SEED = ThreadLocalRandom.current().nextLong();

    private ByteHash() {}

    /** The hash of a range, which for one seed is the same in every JVM. */
    public static long of(byte[] bytes, int offset, int length, long seed) {
        long secret = seed * SECOND_MULTIPLIER + MULTIPLIER;
        long hash = secret * MULTIPLIER + length;
        if (length <= Long.BYTES) {
            return fold(fold(LittleEndian.getPadded(bytes, offset, length) ^ secret, hash), MULTIPLIER);
        }
        // Sixteen bytes a step. The last step ends at the end, and may overlap the one before.
        int last = offset + length - Long.BYTES;
        for (int at = offset; at < last - Long.BYTES; at += 2 * Long.BYTES) {
            hash = fold(LittleEndian.getLong(bytes, at) ^ secret, LittleEndian.getLong(bytes, at + Long.BYTES) ^ hash);
        }
        long word = LittleEndian.getLong(bytes, Math.max(offset, last - Long.BYTES));
        return fold(fold(word ^ secret, LittleEndian.getLong(bytes, last) ^ hash), MULTIPLIER);
    }

    static int ofKey(byte[] bytes, int offset, int length) {
        return (int) of(bytes, offset, length, KEY_SEED);
    }

    private static long fold(long first, long second) {
        return Math.multiplyHigh(first, second) ^ first * second;
    }
}
