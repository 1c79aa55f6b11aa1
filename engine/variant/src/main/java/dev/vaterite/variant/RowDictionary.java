package dev.vaterite.variant;

import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;

/**
 * The dictionary of the value being built. Keys get ids as they first appear, after those of a base dictionary. What
 * recurs from row to row (symbols, the order of an object's keys, whole dictionaries) is remembered, within bounds.
 */
final class RowDictionary {
    static final int LONG_KEY = 256;

    private static final int MAX_KEPT_KEYS = 1 << 14;
    private static final int MAX_KEPT_TEXT = 1 << 20;

    private record Extension(VariantMetadata base, VariantMetadata extended) {}

    private final KeySorter sorter = new KeySorter();
    private final SequenceCache<int[]> orders = new SequenceCache<>();
    private final SequenceCache<Extension> dictionaries = new SequenceCache<>();
    private final IdentityHashMap<VariantMetadata, Map<Integer, Integer>> longKeys = new IdentityHashMap<>(1);
    private KeyTable keys = new KeyTable();
    private VariantMetadata base = VariantMetadata.EMPTY;

    /** By symbol: the row in which it last got an id in the high half, and that id in the low half. */
    private long[] ids = new long[16];

    private int row = 1;
    private int[] added = new int[16];
    private int addedCount;

    void reset(VariantMetadata base) {
        this.base = base;
        addedCount = 0;
        if (!longKeys.isEmpty()) {
            longKeys.clear();
        }
        if (++row == Integer.MAX_VALUE || keys.size() > MAX_KEPT_KEYS || keys.textSize() > MAX_KEPT_TEXT) {
            keys = new KeyTable();
            ids = new long[16];
            row = 1;
            orders.clear();
            dictionaries.clear();
        }
    }

    KeyTable keys() {
        return keys;
    }

    VariantMetadata base() {
        return base;
    }

    /** A long key is read once in a row, however many objects have it. */
    int symbolOfLongKey(VariantMetadata metadata, int id) {
        int start = metadata.keyOffset(id);
        int length = metadata.keyLength(id);
        return longKeys.computeIfAbsent(metadata, unused -> new HashMap<>())
                .computeIfAbsent(
                        id,
                        unused -> keys.symbol(
                                metadata.bytes(), start, length, ByteHash.ofKey(metadata.bytes(), start, length)));
    }

    /** Gives a symbol an id in this row, unless it has one. */
    void use(int symbol) {
        if (symbol >= ids.length) {
            ids = Arrays.copyOf(ids, 2 * symbol);
        }
        if (ids[symbol] >>> 32 != row) {
            int id = base.size() == 0 ? -1 : idInBase(symbol);
            if (id < 0) {
                if (addedCount == added.length) {
                    added = Arrays.copyOf(added, 2 * addedCount);
                }
                id = base.size() + addedCount;
                added[addedCount++] = symbol;
            }
            ids[symbol] = (long) row << 32 | id;
        }
    }

    int id(int symbol) {
        return (int) ids[symbol];
    }

    private int idInBase(int symbol) {
        int start = VariantMetadata.start(keys.span(symbol));
        int length = (int) keys.span(symbol);
        DictionaryIndex index = base.indexInsteadOfScan();
        return index != null
                ? index.firstId(keys.bytes(), start, length, keys.hash(symbol))
                : base.nextId(keys.bytes(), start, length, 0);
    }

    /** Indexes, counted from {@code from}, that put symbols in key order. Of duplicates only the last is listed. */
    int[] order(int[] symbols, int from, int to) {
        int hash = SequenceCache.hash(symbols, from, to);
        int[] order = orders.get(hash, symbols, from, to);
        if (order == null) {
            order = sort(symbols, from, to - from);
            orders.put(hash, symbols, from, to, order, (long) Integer.BYTES * order.length);
        }
        return order;
    }

    private int[] sort(int[] symbols, int from, int count) {
        long[] spans = sorter.spans(count);
        for (int i = 0; i < count; i++) {
            spans[i] = keys.span(symbols[from + i]);
        }
        int[] order = new int[count];
        sorter.sort(keys.bytes(), count, order);
        int kept = 0;
        for (int i = 0; i < count; i++) {
            if (i + 1 == count || symbols[from + order[i]] != symbols[from + order[i + 1]]) {
                order[kept++] = order[i];
            }
        }
        return kept == count ? order : Arrays.copyOf(order, kept);
    }

    VariantMetadata finish() {
        if (addedCount == 0) {
            return base;
        }
        int hash = SequenceCache.hash(added, 0, addedCount) + System.identityHashCode(base);
        Extension known = dictionaries.get(hash, added, 0, addedCount);
        if (known != null && known.base() == base) {
            return known.extended();
        }
        VariantMetadata extended = encode();
        // A base may be a view of a large page, which the entry keeps alive.
        long weight = (long) extended.length() + base.bytes().length;
        dictionaries.put(hash, added, 0, addedCount, new Extension(base, extended), weight);
        return extended;
    }

    private VariantMetadata encode() {
        int size = base.size() + addedCount;
        long textLength = 0;
        for (int id = 0; id < size; id++) {
            textLength += (int) span(id);
        }
        int width = Header.widthOf((int) Math.max(textLength, size));
        long length = 1 + (size + 2L) * width + textLength;
        if (length > Variant.MAX_SIZE) {
            throw Errors.tooLarge(Variant.MAX_SIZE);
        }
        // Every number is written as four bytes, and what follows overwrites the excess. The padding also lets a
        // lookup read the last key as a whole word.
        byte[] bytes = new byte[ArrayLengths.checked(length + Long.BYTES, 1)];
        LittleEndian.putInt(bytes, 1, size);
        for (int id = 0, end = 0; id < size; id++) {
            end += (int) span(id);
            LittleEndian.putInt(bytes, 1 + (id + 2) * width, end);
        }
        boolean sorted = true;
        long previous = 0;
        for (int id = 0, position = (int) (length - textLength); id < size; id++) {
            long span = span(id);
            byte[] source = id < base.size() ? base.bytes() : keys.bytes();
            System.arraycopy(source, VariantMetadata.start(span), bytes, position, (int) span);
            long written = (long) position << 32 | (int) span;
            sorted = sorted && (id == 0 || KeySorter.compare(bytes, previous, written) < 0);
            previous = written;
            position += (int) span;
        }
        bytes[0] = (byte) (VariantMetadata.VERSION | (sorted ? VariantMetadata.SORTED : 0) | width - 1 << 6);
        return VariantMetadata.of(bytes);
    }

    private long span(int id) {
        return id < base.size() ? base.span(id) : keys.span(added[id - base.size()]);
    }
}
