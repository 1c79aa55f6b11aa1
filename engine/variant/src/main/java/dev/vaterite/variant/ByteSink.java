package dev.vaterite.variant;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A growing byte array that its owner clears and reuses. Not thread-safe. */
public final class ByteSink {
    private static final int MAX_ARRAY = Integer.MAX_VALUE - 16;

    private final int limit;
    private byte[] bytes;
    private int size;

    /** An empty sink. */
    public ByteSink() {
        this(64);
    }

    /** An empty sink with room for {@code capacity} bytes. */
    public ByteSink(int capacity) {
        this(capacity, MAX_ARRAY);
    }

    ByteSink(int capacity, int limit) {
        Heap.require(capacity);
        this.bytes = new byte[capacity];
        this.limit = limit;
    }

    /** The array itself, of which the first {@link #size()} bytes count. Growing replaces it. */
    public byte[] bytes() {
        return bytes;
    }

    /** The number of bytes written. */
    public int size() {
        return size;
    }

    /** Drops the bytes from {@code size} on, or takes in those that were written after {@link #reserve}. */
    public void setSize(int size) {
        this.size = size;
    }

    /** Drops all bytes and keeps the array. */
    public void clear() {
        size = 0;
    }

    /** Makes room for {@code count} more bytes, and returns the array to write them into at {@link #size()}. */
    public byte[] reserve(long count) {
        if (count > bytes.length - size) {
            grow(size + count);
        }
        return bytes;
    }

    private void grow(long needed) {
        if (needed > limit) {
            throw Errors.tooLarge(limit);
        }
        bytes = ArrayLengths.grown(bytes, needed, limit);
    }

    /** Appends the low eight bits. */
    public void append(int value) {
        reserve(1)[size++] = (byte) value;
    }

    /** Appends a range of bytes. */
    public void append(byte[] source, int offset, int length) {
        System.arraycopy(source, offset, reserve(length), size, length);
        size += length;
    }

    /** Appends text as UTF-8. */
    public void append(String text) {
        byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
        append(utf8, 0, utf8.length);
    }

    /** A copy of the bytes written. */
    public byte[] toByteArray() {
        Heap.requireBriefly(size);
        return Arrays.copyOf(bytes, size);
    }

    /** The bytes written, read as UTF-8. */
    @Override
    public String toString() {
        return Utf8.decode(bytes, 0, size);
    }
}
