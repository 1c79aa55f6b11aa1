package dev.vaterite.variant;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Unaligned little-endian numbers in byte arrays. */
public final class LittleEndian {
    private static final VarHandle SHORT = MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private LittleEndian() {}

    /** Reads two bytes. */
    public static short getShort(byte[] bytes, int position) {
        return (short) SHORT.get(bytes, position);
    }

    /** Reads four bytes. */
    public static int getInt(byte[] bytes, int position) {
        return (int) INT.get(bytes, position);
    }

    /** Reads eight bytes. */
    public static long getLong(byte[] bytes, int position) {
        return (long) LONG.get(bytes, position);
    }

    /** Reads one to four bytes. The result is negative if the top bit of four bytes is set. */
    public static int getUnsigned(byte[] bytes, int position, int width) {
        // Widths vary from value to value, so a branch on them would be mispredicted.
        return position <= bytes.length - Integer.BYTES
                ? getInt(bytes, position) & -1 >>> -8 * width
                : (int) getPadded(bytes, position, width);
    }

    /** Reads up to eight of {@code length} bytes, with zeros in place of the rest. */
    public static long getPadded(byte[] bytes, int position, int length) {
        if (position <= bytes.length - Long.BYTES) {
            long word = getLong(bytes, position);
            return length >= Long.BYTES ? word : word & ~(-1L << (length << 3));
        }
        long word = 0;
        for (int i = length - 1; i >= 0; i--) {
            word = word << 8 | bytes[position + i] & 0xFF;
        }
        return word;
    }

    /** Writes two bytes. */
    public static void putShort(byte[] bytes, int position, short value) {
        SHORT.set(bytes, position, value);
    }

    /** Writes four bytes. */
    public static void putInt(byte[] bytes, int position, int value) {
        INT.set(bytes, position, value);
    }

    /** Writes eight bytes. */
    public static void putLong(byte[] bytes, int position, long value) {
        LONG.set(bytes, position, value);
    }
}
