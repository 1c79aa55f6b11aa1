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
        byte[] bytes = keys.data();
        int[] offsets = keys.offsets();
        int[] lengths = keys.lengths();
        long[] hashes = scratch.hashes(count);
        for (int row = 0; row < count; row++) {
            hashes[row] = ByteHash.of(bytes, offsets[row], lengths[row], SEED);
        }
        scratch.prefetched = prefetch(hashes, count);
        for (int row = 0; row < count; row++) {
            ids[row] =
                    keys.isNull(row) ? numberNull(add) : numberOne(bytes, offsets[row], lengths[row], hashes[row], add);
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

    /** The JDK's comparison goes byte by byte through keys that are shorter than a word. */
    private boolean isKey(int id, byte[] bytes, int offset, int length) {
        int start = starts[id];
        if (length > Long.BYTES) {
            return Arrays.equals(data.bytes(), start, starts[id + 1], bytes, offset, offset + length);
        }
        return starts[id + 1] - start == length
                && LittleEndian.getPadded(data.bytes(), start, length) == LittleEndian.getPadded(bytes, offset, length);
    }

    private void endKey() {
        if (size + 1 == starts.length) {
            starts = Arrays.copyOf(starts, 2 * starts.length);
        }
        starts[size + 1] = data.size();
    }
}
