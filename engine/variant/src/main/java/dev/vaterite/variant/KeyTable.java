package dev.vaterite.variant;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Numbers the keys that a builder has met, from row to row. A key's number is its symbol. */
final class KeyTable {
    private final ByteSink text = new ByteSink(128, 2 * Variant.MAX_SIZE);
    private long[] spans = new long[16];
    private int[] hashes = new int[16];
    private int size;

    /** Symbols plus one; 0 where free. */
    private int[] buckets = new int[32];

    // A cache in front, in pairs of places, that spares known Strings their encoding.
    private @Nullable String[] names = new String[256];
    private int[] nameSymbols = new int[256];

    int size() {
        return size;
    }

    /** The array in which the keys lie. */
    byte[] bytes() {
        return text.bytes();
    }

    int textSize() {
        return text.size();
    }

    long span(int symbol) {
        return spans[symbol];
    }

    int hash(int symbol) {
        return hashes[symbol];
    }

    String name(int symbol) {
        return new String(bytes(), VariantMetadata.start(spans[symbol]), (int) spans[symbol], StandardCharsets.UTF_8);
    }

    /** The symbol of a String met before, or -1. Never that of a String with an unpaired surrogate. */
    int cachedSymbol(String name) {
        int place = place(name);
        if (name.equals(names[place])) {
            return nameSymbols[place];
        }
        return name.equals(names[place + 1]) ? nameSymbols[place + 1] : -1;
    }

    int symbol(String name) {
        int symbol = cachedSymbol(name);
        if (symbol >= 0) {
            return symbol;
        }
        byte[] utf8 = name.getBytes(StandardCharsets.UTF_8);
        symbol = symbol(utf8, 0, utf8.length, ByteHash.ofKey(utf8, 0, utf8.length));
        if (!Utf8.hasUnpairedSurrogate(name)) {
            int place = place(name);
            names[place + 1] = names[place];
            nameSymbols[place + 1] = nameSymbols[place];
            names[place] = name;
            nameSymbols[place] = symbol;
        }
        return symbol;
    }

    private int place(String name) {
        return name.hashCode() * 0x9E3779B9 >>> 16 & names.length - 2;
    }

    int symbol(byte[] key, int offset, int length, int hash) {
        int mask = buckets.length - 1;
        int bucket = hash & mask;
        for (int symbol = buckets[bucket] - 1; symbol >= 0; symbol = buckets[bucket] - 1) {
            long span = spans[symbol];
            if (hashes[symbol] == hash
                    && Utf8.compare(bytes(), VariantMetadata.start(span), (int) span, key, offset, length) == 0) {
                return symbol;
            }
            bucket = bucket + 1 & mask;
        }
        spans[size] = (long) text.size() << 32 | length;
        hashes[size] = hash;
        text.append(key, offset, length);
        buckets[bucket] = ++size;
        if (size == spans.length) {
            grow();
        }
        return size - 1;
    }

    private void grow() {
        Heap.require(32L * size);
        spans = Arrays.copyOf(spans, 2 * size);
        hashes = ArrayLengths.doubled(hashes);
        buckets = new int[4 * size];
        int mask = buckets.length - 1;
        for (int symbol = 0; symbol < size; symbol++) {
            int bucket = hashes[symbol] & mask;
            while (buckets[bucket] != 0) {
                bucket = bucket + 1 & mask;
            }
            buckets[bucket] = symbol + 1;
        }
        if (names.length < 1 << 15) {
            names = new String[16 * size];
            nameSymbols = new int[16 * size];
        }
    }
}
