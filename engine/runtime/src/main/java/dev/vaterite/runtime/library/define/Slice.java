package dev.vaterite.runtime.library.define;

import dev.vaterite.variant.ByteSink;

/** A range of an array, packed into a long so that a body can return it without allocating. */
public final class Slice {
    public static final long EMPTY = 0;

    private Slice() {}

    public static long of(int start, int end) {
        return (long) start << Integer.SIZE | end - start;
    }

    public static int start(long slice) {
        return (int) (slice >>> Integer.SIZE);
    }

    public static int length(long slice) {
        return (int) slice;
    }

    public static int end(long slice) {
        return start(slice) + length(slice);
    }

    /** Appends a slice of an array. */
    public static void append(byte[] bytes, long slice, ByteSink out) {
        out.append(bytes, start(slice), length(slice));
    }
}
