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
        hash(words[0], count, hashes);
        for (int word = 1; word < width; word++) {
            KeyHash.combine(hashes, words[word], count);
        }
        guess(hashes, count, ids);
        int wrong = 0;
        for (int word = 0; word < width; word++) {
            wrong |= verify(word, words[word], count, ids);
        }
        if (wrong < 0) {
            int missed = scratch.listRows(false, ids, count);
            search(words, hashes, scratch.rows(), missed, add, ids);
        }
    }

    private static void hash(long[] words, int count, long[] hashes) {
        for (int row = 0; row < count; row++) {
            hashes[row] = KeyHash.mix(words[row] + SEED);
        }
    }

    /** Takes back each guess whose key has another word here. The result is negative if any row is left without an id. */
    private int verify(int word, long[] values, int count, int[] ids) {
        int signs = 0;
        for (int row = 0; row < count; row++) {
            int id = ids[row];
            long difference = keys[(id & ~(id >> 31)) * width + word] ^ values[row];
            id |= (int) ((difference | -difference) >> 63);
            ids[row] = id;
            signs |= id;
        }
        return signs;
    }

    private void search(long[][] words, long[] hashes, int[] rows, int count, boolean add, int[] ids) {
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            long hash = hashes[row];
            int index = (int) (hash >>> shift);
            long slot = slots[index];
            while (slot != 0 && !(hasTag(slot, hash) && holds(id(slot) * width, words, row))) {
                index = index + 1 & slots.length - 1;
                slot = slots[index];
            }
            if (slot == 0 && add) {
                makeRoom();
                for (int word = 0; word < width; word++) {
                    keys[size * width + word] = words[word][row];
                }
                ids[row] = claim(index, hash);
            } else {
                ids[row] = id(slot);
            }
        }
    }

    private boolean holds(int start, long[][] words, int row) {
        long difference = 0;
        for (int word = 0; word < width; word++) {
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
