package dev.vaterite.runtime.hash;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.variant.ByteHash;
import dev.vaterite.variant.ByteSink;
import dev.vaterite.variant.LittleEndian;
import java.util.Arrays;

/** Numbers byte strings, and NULL. */
public final class BytesTable extends Slots {
    private final ByteSink data = new ByteSink();
    private int[] starts = new int[16];
    private int nullId = ABSENT;

    long retainedBytes() {
        return 8L * slots.length + 4L * starts.length + data.bytes().length;
    }

    /** The number of ids given out. */
    public int count() {
        return size;
    }

    /** The keys, one after another in the order of their ids. */
    public byte[] bytes() {
        return data.bytes();
    }

    /** Where a key starts in {@link #bytes()}, and the one before it ends. */
    public int start(int id) {
        return starts[id];
    }

    /** One key's id. A new key is added, or else gets -1. */
    public int number(byte[] bytes, int offset, int length, boolean add) {
        return numberOne(bytes, offset, length, ByteHash.of(bytes, offset, length, SEED), add);
    }

    /** New keys are added, or else get -1. */
    void number(BytesVector keys, boolean add, Scratch scratch, int[] ids) {
        int count = keys.size();
        long[] hashes = scratch.hashes(count);
        KeyHash.ofBytes(keys, SEED, hashes);
        guess(hashes, count, ids);
        if (keys.nulls() != null) {
            forget(keys.nulls(), count, ids);
        }
        int guessed = scratch.listRows(true, ids, count);
        if (isLarge()) {
            scratch.prefetched = prefetch(scratch.rows(), guessed, ids);
        }
        if (!verify(keys, scratch.rows(), guessed, ids) || guessed < count) {
            int missed = scratch.listRows(false, ids, count);
            search(keys, hashes, scratch.rows(), missed, add, ids);
        }
    }

    private static void forget(boolean[] nulls, int count, int[] ids) {
        for (int row = 0; row < count; row++) {
            ids[row] |= nulls[row] ? ABSENT : 0;
        }
    }

    /** Loads the guessed keys in one tight loop, so that their cache misses overlap. */
    private int prefetch(int[] rows, int count, int[] ids) {
        byte[] bytes = data.bytes();
        int seen = 0;
        for (int i = 0; i < count && bytes.length > 0; i++) {
            seen += bytes[Math.min(starts[ids[rows[i]]], bytes.length - 1)];
        }
        return seen;
    }

    /** Takes back the guesses that are wrong, and tells whether all were right. */
    private boolean verify(BytesVector keys, int[] rows, int count, int[] ids) {
        boolean right = true;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            if (!isKey(ids[row], keys.data(), keys.offsets()[row], keys.lengths()[row])) {
                ids[row] = ABSENT;
                right = false;
            }
        }
        return right;
    }

    private void search(BytesVector keys, long[] hashes, int[] rows, int count, boolean add, int[] ids) {
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            ids[row] = keys.isNull(row)
                    ? numberNull(add)
                    : numberOne(keys.data(), keys.offsets()[row], keys.lengths()[row], hashes[row], add);
        }
    }

    /** The keys that have these ids. They share this table's bytes, which never change. */
    BytesVector keys(DataType type, int[] ids, int count) {
        int[] offsets = new int[count];
        int[] lengths = new int[count];
        boolean[] nulls = nullId == ABSENT ? null : new boolean[count];
        for (int i = 0; i < count; i++) {
            offsets[i] = starts[ids[i]];
            lengths[i] = starts[ids[i] + 1] - offsets[i];
            if (nulls != null) {
                nulls[i] = ids[i] == nullId;
            }
        }
        return new BytesVector(type, count, data.bytes(), offsets, lengths, nulls);
    }

    private int numberNull(boolean add) {
        if (nullId == ABSENT && add) {
            endKey();
            nullId = size++;
        }
        return nullId;
    }

    private int numberOne(byte[] bytes, int offset, int length, long hash, boolean add) {
        int index = (int) (hash >>> shift);
        for (long slot = slots[index]; slot != 0; slot = slots[index]) {
            int id = id(slot);
            if (hasTag(slot, hash) && isKey(id, bytes, offset, length)) {
                return id;
            }
            index = index + 1 & slots.length - 1;
        }
        if (!add) {
            return ABSENT;
        }
        data.append(bytes, offset, length);
        endKey();
        return claim(index, hash);
    }

    /** The JDK's comparison is a call, which costs more than the few words of a usual key. */
    private boolean isKey(int id, byte[] bytes, int offset, int length) {
        byte[] own = data.bytes();
        int start = starts[id];
        if (starts[id + 1] - start != length) {
            return false;
        }
        if (length < Long.BYTES) {
            return LittleEndian.getPadded(own, start, length) == LittleEndian.getPadded(bytes, offset, length);
        }
        int last = length - Long.BYTES;
        long difference = LittleEndian.getLong(own, start + last) ^ LittleEndian.getLong(bytes, offset + last);
        for (int at = 0; at < last && difference == 0; at += Long.BYTES) {
            difference = LittleEndian.getLong(own, start + at) ^ LittleEndian.getLong(bytes, offset + at);
        }
        return difference == 0;
    }

    private void endKey() {
        if (size + 1 == starts.length) {
            starts = Arrays.copyOf(starts, 2 * starts.length);
        }
        starts[size + 1] = data.size();
    }
}
