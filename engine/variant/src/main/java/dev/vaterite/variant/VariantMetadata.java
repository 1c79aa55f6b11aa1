package dev.vaterite.variant;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A view of a dictionary of keys. Thread-safe. The array is borrowed: nobody may change those bytes while the view is
 * in use. The {@code sorted_strings} flag is never trusted, and one string may be under several ids.
 */
public final class VariantMetadata {
    /** The dictionary with no keys. */
    public static final VariantMetadata EMPTY = of(new byte[] {1, 0, 0});

    static final int VERSION = 1;
    static final int SORTED = 0x10;

    /** An index costs about as much to build as this many scans. */
    private static final int SCANS_BEFORE_INDEX = 16;

    private final byte[] bytes;
    private final int offset;
    private final int width;
    private final int size;
    private final int strings;
    private final int stringsLength;

    // Threads may race on these two. At worst the index is built twice, and its fields are final.
    private int scans;
    private @Nullable DictionaryIndex index;

    private VariantMetadata(byte[] bytes, int offset, int available) {
        if (available == 0) {
            throw Errors.malformed("the metadata is empty");
        }
        int header = bytes[offset];
        if ((header & 0x0F) != VERSION) {
            throw Errors.malformed("unsupported metadata version " + (header & 0x0F));
        }
        this.bytes = bytes;
        this.offset = offset;
        width = (header >> 6 & 3) + 1;
        size = available > width ? LittleEndian.getUnsigned(bytes, offset + 1, width) : -1;
        long table = 1 + (size + 2L) * width;
        if (size < 0 || table > available) {
            throw Errors.malformed("the metadata ends within its offsets");
        }
        strings = offset + (int) table;
        stringsLength = LittleEndian.getUnsigned(bytes, strings - width, width);
        if (stringsLength < 0 || stringsLength > available - table) {
            throw Errors.malformed("the metadata ends within its keys");
        }
    }

    /** Opens the dictionary at the start of a range, in constant time and without copying. */
    public static VariantMetadata of(byte[] bytes, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        return new VariantMetadata(bytes, offset, length);
    }

    /** Opens the dictionary at the start of an array. */
    public static VariantMetadata of(byte[] bytes) {
        return new VariantMetadata(bytes, 0, bytes.length);
    }

    /** The borrowed array, which must not be changed. */
    public byte[] bytes() {
        return bytes;
    }

    /** Where the dictionary starts in {@link #bytes()}. */
    public int offset() {
        return offset;
    }

    /** The bytes that the dictionary takes, which may be fewer than it was opened with. */
    public int length() {
        return strings + stringsLength - offset;
    }

    /** The number of ids. */
    public int size() {
        return size;
    }

    /** Where a key's UTF-8 starts in {@link #bytes()}. */
    public int keyOffset(int id) {
        return start(span(id));
    }

    /** The length of a key's UTF-8. */
    public int keyLength(int id) {
        return (int) span(id);
    }

    /** A key as a String. */
    public String key(int id) {
        long span = span(id);
        return new String(bytes, start(span), (int) span, StandardCharsets.UTF_8);
    }

    /** Whether the {@code sorted_strings} flag is set although the keys do not strictly ascend. */
    public boolean falselyClaimsOrder() {
        if ((bytes[offset] & SORTED) != 0) {
            for (int id = 1; id < size; id++) {
                if (KeySorter.compare(bytes, span(id - 1), span(id)) >= 0) {
                    return true;
                }
            }
        }
        return false;
    }

    /** A copy of the dictionary's bytes. */
    public byte[] toByteArray() {
        return Arrays.copyOfRange(bytes, offset, offset + length());
    }

    /** A key's checked place: its offset in the high half and its length in the low half. */
    long span(int id) {
        if (id < 0 || id >= size) {
            throw unknownId(id);
        }
        int entry = offset + 1 + (id + 1) * width;
        int start = LittleEndian.getUnsigned(bytes, entry, width);
        int end = LittleEndian.getUnsigned(bytes, entry + width, width);
        if ((start | end | end - start | stringsLength - end) < 0) {
            throw badOffsets();
        }
        return (long) (strings + start) << 32 | end - start;
    }

    /** The first id from {@code firstId} on that holds a key, or -1. Most ids cost two reads and one comparison. */
    int nextId(byte[] key, int keyOffset, int keyLength, int firstId) {
        long mask = tailMask(keyLength);
        long tail = tail(key, keyOffset, keyLength);
        for (int id = nextEndingIn(tail, mask, firstId); id >= 0; id = nextEndingIn(tail, mask, id + 1)) {
            long span = span(id);
            if ((int) span == keyLength
                    && Utf8.compare(bytes, start(span), keyLength, key, keyOffset, keyLength) == 0) {
                return id;
            }
        }
        return -1;
    }

    /** The first id from {@code firstId} on whose key passes a filter, or -1. */
    int nextPassing(KeyFilter filter, int firstId) {
        int start = firstId < size ? keyOffset(firstId) : 0;
        for (int id = firstId; id < size; id++) {
            int end = keyEnd(id);
            // At least four bytes of header and offsets come before the keys.
            if (filter.passes(LittleEndian.getInt(bytes, end - Integer.BYTES), end - start)) {
                return id;
            }
            start = end;
        }
        return -1;
    }

    private int nextEndingIn(long tail, long mask, int firstId) {
        for (int id = firstId; id < size; id++) {
            if ((wordBefore(bytes, keyEnd(id)) & mask) == tail) {
                return id;
            }
        }
        return -1;
    }

    /** Where the key of an id below {@link #size()} ends in {@link #bytes()}. */
    private int keyEnd(int id) {
        // Reads the four bytes that end with the offset, which serves every width without a branch.
        int end = LittleEndian.getInt(bytes, offset + (id + 3) * width - 3) >>> 32 - 8 * width;
        if ((end | stringsLength - end) < 0) {
            throw badOffsets();
        }
        return strings + end;
    }

    /** The eight bytes before a position. Scans look at the ends of keys, where similar ones tend to differ. */
    private static long wordBefore(byte[] bytes, int end) {
        return end >= Long.BYTES
                ? LittleEndian.getLong(bytes, end - Long.BYTES)
                : LittleEndian.getPadded(bytes, 0, end) << 64 - 8 * end;
    }

    /** What {@link #wordBefore} gives, masked, at the end of this key. Apart, so that its rare branch stays rare. */
    private static long tail(byte[] key, int offset, int length) {
        int count = Math.min(length, Long.BYTES);
        return LittleEndian.getPadded(key, offset + length - count, count) << 64 - 8 * count;
    }

    /** The bits of {@link #wordBefore} that belong to a key of this length. */
    private static long tailMask(int keyLength) {
        // Two shifts, since one of 64 bits would do nothing.
        int half = 4 * Math.min(keyLength, Long.BYTES);
        return ~(-1L >>> half >>> half);
    }

    private static VateriteException badOffsets() {
        return Errors.malformed("the offsets of a key are out of order or range");
    }

    static int start(long span) {
        return (int) (span >>> 32);
    }

    private VateriteException unknownId(int id) {
        return Errors.malformed(
                "field id " + Integer.toUnsignedString(id) + " is not in a dictionary of " + size + " keys");
    }

    /** The index, if it has been built. */
    @Nullable
    DictionaryIndex index() {
        return index;
    }

    /** The index, once enough scans have been made to pay for it. A caller that gets null scans. */
    @Nullable
    DictionaryIndex indexInsteadOfScan() {
        DictionaryIndex built = index;
        if (built == null && ++scans > SCANS_BEFORE_INDEX) {
            built = new DictionaryIndex(this);
            index = built;
        }
        return built;
    }
}
