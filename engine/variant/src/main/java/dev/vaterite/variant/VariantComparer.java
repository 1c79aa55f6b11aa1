package dev.vaterite.variant;

import java.util.Arrays;

/**
 * Compares and hashes by value, whatever the dictionary, key order or width of numbers. Reusable; not thread-safe.
 *
 * <p>The order is null, booleans, numbers, strings, binary, dates, times, timestamps, UUIDs, arrays, objects. Arrays
 * compare element by element, and objects key then value, in key order. A timestamp with a zone never equals one
 * without, and follows it when their clocks read the same.
 */
public final class VariantComparer {
    private final ChildCursor cursor = new ChildCursor();
    private final ByteSink keys = new ByteSink();

    /** A comparer. */
    public VariantComparer() {}

    /**
     * Appends a value's key: bytes that are equal exactly when values are equal, and whose unsigned order is the order
     * of values. No key is a prefix of another, so keys may be concatenated. They are not a format to store.
     */
    public void appendKey(VariantMetadata metadata, byte[] bytes, int position, int limit, ByteSink out) {
        VariantBytes.size(bytes, position, limit);
        SortKey.append(metadata, bytes, position, cursor, out);
    }

    /** Appends a tag, and then a key of the same kind for plain bytes. */
    public static void appendBytesKey(int tag, byte[] bytes, int offset, int length, ByteSink out) {
        SortKey.appendBytes(tag, bytes, offset, length, out);
    }

    /** A hash that equal values share, in every JVM. */
    public long hash(VariantMetadata metadata, byte[] bytes, int position, int limit) {
        keys.clear();
        appendKey(metadata, bytes, position, limit, keys);
        return ByteHash.of(keys.bytes(), 0, keys.size(), 0);
    }

    /** Negative, zero or positive as the left value is less than, equal to or greater than the right. */
    public int compare(
            VariantMetadata leftMetadata,
            byte[] left,
            int leftPosition,
            int leftLimit,
            VariantMetadata rightMetadata,
            byte[] right,
            int rightPosition,
            int rightLimit) {
        keys.clear();
        appendKey(leftMetadata, left, leftPosition, leftLimit, keys);
        int middle = keys.size();
        appendKey(rightMetadata, right, rightPosition, rightLimit, keys);
        return Arrays.compareUnsigned(keys.bytes(), 0, middle, keys.bytes(), middle, keys.size());
    }
}
