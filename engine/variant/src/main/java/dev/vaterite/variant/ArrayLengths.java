package dev.vaterite.variant;

import java.util.Arrays;

/** Sizes the arrays that grow with the data. Each must find room in the {@link Heap}, and take at most a quarter of it. */
public final class ArrayLengths {
    private static final int LONGEST = Integer.MAX_VALUE - 16;
    private static final long MOST_BYTES = Runtime.getRuntime().maxMemory() / 4;

    private ArrayLengths() {}

    /** The length, unless an array of so many elements of {@code width} bytes is too large. */
    public static int checked(long length, int width) {
        checkLimits(length, width);
        Heap.require(length * width);
        return (int) length;
    }

    /** The next length of an array that must hold {@code needed} elements of {@code width} bytes. */
    public static int grown(int capacity, long needed, int width) {
        return checked(next(capacity, needed, width), width);
    }

    /** A longer copy, with room for {@code needed} bytes and at most {@code most}. */
    public static byte[] grown(byte[] array, long needed, int most) {
        int length = Math.min(most, next(array.length, needed, 1));
        return Heap.allocate(length, () -> Arrays.copyOf(array, length));
    }

    /** A copy of twice the length. */
    public static int[] doubled(int[] array) {
        return Arrays.copyOf(array, checked(2L * array.length, Integer.BYTES));
    }

    private static int next(int capacity, long needed, int width) {
        checkLimits(needed, width);

        return (int) Math.max(needed, Math.min(2L * capacity, Math.min(LONGEST, MOST_BYTES / width)));
    }

    private static void checkLimits(long length, int width) {
        if (length > LONGEST) {
            throw new VateriteException(ErrorCode.OUT_OF_MEMORY, "one column of a batch would pass 2 GiB");
        }
        if (length * width > MOST_BYTES) {
            throw new VateriteException(
                    ErrorCode.OUT_OF_MEMORY,
                    "a value, or one column of a batch of rows, would pass " + (MOST_BYTES >> 20)
                            + " MB, which is a quarter of the heap; raise the heap");
        }
    }
}
