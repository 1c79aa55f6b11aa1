package dev.vaterite.variant;

import java.util.concurrent.ThreadLocalRandom;

/** A fast 64-bit hash of bytes. Not cryptographic. */
public final class ByteHash {
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    /** Unpredictable, so that no file can hold keys chosen to collide. No result depends on it. */
    private static final long KEY_SEED = ThreadLocalRandom.current().nextLong();

    private ByteHash() {}

    /** The hash of a range, which for one seed is the same in every JVM. */
    public static long of(byte[] bytes, int offset, int length, long seed) {
        long hash = mix(seed + length + MULTIPLIER);
        for (int done = 0; done < length; done += Long.BYTES) {
            hash = mix(hash ^ LittleEndian.getPadded(bytes, offset + done, length - done));
        }
        return mix(hash);
    }

    static int ofKey(byte[] bytes, int offset, int length) {
        return (int) of(bytes, offset, length, KEY_SEED);
    }

    private static long mix(long value) {
        return Math.multiplyHigh(value, MULTIPLIER) ^ value * MULTIPLIER;
    }
}
