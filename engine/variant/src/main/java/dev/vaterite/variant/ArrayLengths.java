package dev.vaterite.variant;

/** Sizes the arrays that grow with the data. None may take more than a quarter of the heap, which is the host's too. */
public final class ArrayLengths {
    private static final int LONGEST = Integer.MAX_VALUE - 16;
    private static final long MOST_BYTES = Runtime.getRuntime().maxMemory() / 4;

    private ArrayLengths() {}

    /** The length, unless an array of so many elements of {@code width} bytes is too large. */
    public static int checked(long length, int width) {
        if (length > LONGEST) {
            throw new VateriteException(ErrorCode.LIMIT_EXCEEDED, "one column of a batch would pass 2 GiB");
        }
        if (length * width > MOST_BYTES) {
            throw new VateriteException(
                    ErrorCode.OUT_OF_MEMORY,
                    "a value, or one column of a batch of rows, would pass " + (MOST_BYTES >> 20)
                            + " MB, which is a quarter of the heap; raise the heap");
        }
        return (int) length;
    }

    /** The next length of an array that must hold {@code needed} elements of {@code width} bytes. */
    public static int grown(int capacity, long needed, int width) {
        return Math.max(checked(needed, width), (int) Math.min(2L * capacity, Math.min(LONGEST, MOST_BYTES / width)));
    }
}
