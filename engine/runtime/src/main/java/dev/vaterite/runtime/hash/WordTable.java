package dev.vaterite.runtime.hash;

import dev.vaterite.variant.ArrayLengths;
import java.util.Arrays;

/** Numbers keys that are a fixed count of longs. */
final class WordTable extends Slots {
    private final int width;
    private long[] keys;

    WordTable(int width) {
        this.width = width;
        keys = new long[16 * width];
    }

    long word(int id, int index) {
        return keys[id * width + index];
    }

    long retainedBytes() {
        return 8L * (slots.length + keys.length);
    }

    /** Numbers the keys {@code words[0][row], words[1][row]…}. New ones are added, or else get -1. */
    void number(long[][] words, int count, boolean add, Scratch scratch, int[] ids) {
        long[] hashes = scratch.hashes(count);
        long[] first = words[0];
        for (int row = 0; row < count; row++) {
            hashes[row] = KeyHash.mix(first[row] + SEED);
        }
        for (int word = 1; word < width; word++) {
            KeyHash.combine(hashes, words[word], count);
        }
        scratch.prefetched = prefetch(hashes, count);
        if (width == 1) {
            for (int row = 0; row < count; row++) {
                ids[row] = numberOne(first[row], hashes[row], add);
            }
        } else {
            for (int row = 0; row < count; row++) {
                ids[row] = numberMany(words, row, hashes[row], add);
            }
        }
    }

    private int numberOne(long key, long hash, boolean add) {
        int index = (int) (hash >>> shift);
        for (long slot = slots[index]; slot != 0; slot = slots[index]) {
            if (hasTag(slot, hash) && keys[id(slot)] == key) {
                return id(slot);
            }
            index = index + 1 & slots.length - 1;
        }
        if (!add) {
            return ABSENT;
        }
        makeRoom();
        keys[size] = key;
        return claim(index, hash);
    }

    private int numberMany(long[][] words, int row, long hash, boolean add) {
        int index = (int) (hash >>> shift);
        for (long slot = slots[index]; slot != 0; slot = slots[index]) {
            if (hasTag(slot, hash) && holds(id(slot) * width, words, row)) {
                return id(slot);
            }
            index = index + 1 & slots.length - 1;
        }
        if (!add) {
            return ABSENT;
        }
        makeRoom();
        for (int word = 0; word < width; word++) {
            keys[size * width + word] = words[word][row];
        }
        return claim(index, hash);
    }

    private boolean holds(int start, long[][] words, int row) {
        long difference = keys[start] ^ words[0][row] | keys[start + 1] ^ words[1][row];
        for (int word = 2; word < width; word++) {
            difference |= keys[start + word] ^ words[word][row];
        }
        return difference == 0;
    }

    private void makeRoom() {
        if (keys.length - size * width < width) {
            keys = Arrays.copyOf(keys, ArrayLengths.grown(keys.length, (size + 1L) * width, Long.BYTES));
        }
    }
}
