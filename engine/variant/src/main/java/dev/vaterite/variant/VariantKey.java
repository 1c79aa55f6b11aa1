package dev.vaterite.variant;

import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A key, compiled for lookups that are right whatever order an object's fields are in. Immutable. A key is its UTF-8
 * bytes; an unpaired surrogate encodes as Java encodes it, as {@code ?}.
 *
 * <p>Use {@link #find(VariantMetadata, byte[], int, int)} on a dictionary that serves a row or two. For one that serves
 * many, {@link #resolve} once and then call {@link #findResolved}, which compares ids alone.
 */
public final class VariantKey implements Serializable {
    /** What {@link #resolve} gives when the dictionary lacks the key. */
    public static final int ABSENT = -1;

    /** What {@link #resolve} gives when the dictionary holds the key under several ids. */
    public static final int REPEATED = -2;

    /** Up to this many fields, a scan is as fast as a binary search, and its miss is final. */
    private static final int NARROW = 16;

    /** From this many fields on, a binary search beats comparing ids. */
    private static final int VERY_WIDE = 512;

    private static final long serialVersionUID = 1L;

    private final @Nullable String name;
    private final byte[] utf8;
    private final long firstWord;
    private final long secondWord;

    /** Computed when first needed, since a single lookup does without it. It differs between JVMs. */
    private transient int tableHash;

    private VariantKey(@Nullable String name, byte[] utf8) {
        this.name = name;
        this.utf8 = utf8;
        firstWord = Utf8.prefix(utf8, 0, utf8.length);
        secondWord = utf8.length > Long.BYTES ? Utf8.prefix(utf8, Long.BYTES, utf8.length - Long.BYTES) : 0;
    }

    /** Compiles a key. */
    public static VariantKey of(String name) {
        return new VariantKey(name, name.getBytes(StandardCharsets.UTF_8));
    }

    /** Compiles a copy of some UTF-8 bytes. */
    public static VariantKey of(byte[] bytes, int offset, int length) {
        return new VariantKey(null, Arrays.copyOfRange(bytes, offset, offset + length));
    }

    /** The key's UTF-8, borrowed: it must not be changed. */
    public byte[] bytes() {
        return utf8;
    }

    /** The checked position of this key's value; -1 if there is none, or the value at the position is no object. */
    public int find(VariantMetadata metadata, byte[] bytes, int position, int limit) {
        if (!VariantBytes.isObject(bytes, position)) {
            return -1;
        }
        int index = indexIn(metadata, bytes, position);
        return index < 0 ? -1 : VariantBytes.child(bytes, position, limit, index);
    }

    /** This key's id in a dictionary, {@link #ABSENT} or {@link #REPEATED}. Takes one pass and allocates nothing. */
    public int resolve(VariantMetadata metadata) {
        int id = metadata.nextId(utf8, 0, utf8.length, 0);
        return id < 0 || metadata.nextId(utf8, 0, utf8.length, id + 1) < 0 ? id : REPEATED;
    }

    /** As {@link #find}, given whatever {@link #resolve} or {@link VariantKeySet#resolve} said of this dictionary. */
    public int findResolved(int resolved, VariantMetadata metadata, byte[] bytes, int position, int limit) {
        if (resolved == ABSENT || !VariantBytes.isObject(bytes, position)) {
            return -1;
        }
        int index = resolved == REPEATED
                ? indexIn(metadata, bytes, position)
                : VariantBytes.indexOfFieldId(bytes, position, resolved);
        return index < 0 ? -1 : VariantBytes.child(bytes, position, limit, index);
    }

    /** The stored index of this key in an object, or -1. */
    int indexIn(VariantMetadata metadata, byte[] bytes, int position) {
        int header = bytes[position];
        int count = VariantBytes.count(bytes, position);
        int ids = position + 1 + Header.countWidth(header);
        int width = Header.idWidth(header);
        if (count > NARROW) {
            // A hit is final. A miss proves nothing, since the writer may have used another order.
            int found =
                    count >= VERY_WIDE || metadata.index() == null ? search(metadata, bytes, ids, width, count) : -1;
            if (found >= 0) {
                return found;
            }
            int id = resolveIfQuickerThanScan(metadata, count);
            if (id != REPEATED) {
                return id == ABSENT ? -1 : VariantBytes.indexOfFieldId(bytes, position, id);
            }
        }
        return scan(metadata, bytes, ids, width, count);
    }

    /** As {@link #resolve}, or else {@link #REPEATED}, which leaves it to a scan of the object's own keys. */
    private int resolveIfQuickerThanScan(VariantMetadata metadata, int count) {
        DictionaryIndex index = metadata.indexInsteadOfScan();
        if (index != null) {
            return index.resolve(utf8, 0, utf8.length, tableHash());
        }
        return metadata.size() / 4 <= count ? resolve(metadata) : REPEATED;
    }

    private int search(VariantMetadata metadata, byte[] bytes, int ids, int width, int count) {
        int low = 0;
        int high = count - 1;
        while (low <= high) {
            int middle = low + high >>> 1;
            long span = metadata.span(LittleEndian.getUnsigned(bytes, ids + middle * width, width));
            int order = compareTo(metadata.bytes(), VariantMetadata.start(span), (int) span);
            if (order == 0) {
                return middle;
            }
            if (order > 0) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return -1;
    }

    private int scan(VariantMetadata metadata, byte[] bytes, int ids, int width, int count) {
        for (int index = 0; index < count; index++) {
            if (matches(metadata.bytes(), metadata.span(LittleEndian.getUnsigned(bytes, ids + index * width, width)))) {
                return index;
            }
        }
        return -1;
    }

    boolean matches(byte[] keys, long span) {
        return (int) span == utf8.length && compareTo(keys, VariantMetadata.start(span), (int) span) == 0;
    }

    private int compareTo(byte[] keys, int start, int length) {
        long word = Utf8.prefix(keys, start, length);
        if (word != firstWord) {
            return firstWord < word ? -1 : 1;
        }
        int common = Math.min(length, utf8.length);
        if (common > 8) {
            word = Utf8.prefix(keys, start + 8, length - 8);
            if (word != secondWord) {
                return secondWord < word ? -1 : 1;
            }
            if (common > 16) {
                return Utf8.compare(utf8, 16, utf8.length - 16, keys, start + 16, length - 16);
            }
        }
        return utf8.length - length;
    }

    /** The String that this was compiled from, if any. */
    @Nullable
    String name() {
        return name;
    }

    int tableHash() {
        int hash = tableHash;
        if (hash == 0) {
            hash = ByteHash.ofKey(utf8, 0, utf8.length);
            tableHash = hash;
        }
        return hash;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof VariantKey key && Arrays.equals(utf8, key.utf8);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(utf8);
    }

    /** The key's text. */
    @Override
    public String toString() {
        return new String(utf8, StandardCharsets.UTF_8);
    }
}
