package dev.vaterite.runtime.library.aggregate;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.ArrayVector;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.Gather;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ByteHash;
import dev.vaterite.variant.ByteSink;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Keeps each of a group's distinct values once, with its count. The result is all of them, or the commonest. */
final class Tally extends GrowingAccumulator {
    private final DataType counted;
    private final boolean mode;
    /** Entry {@code i} is this one's value {@code i}. */
    private final GroupLists lists;

    private final ByteSink keyBytes = new ByteSink();
    private int[] keyStarts = new int[9];
    private long[] hashes = new long[8];
    private int[] owners = new int[8];
    private long[] counts = new long[8];
    private int entryCount;
    /** Open addressing, at most half full: an entry plus one, or zero. */
    private int[] table = new int[16];

    Tally(DataType type, boolean mode) {
        this.counted = stateType(type).element();
        this.mode = mode;
        this.lists = new GroupLists(type);
    }

    static DataType stateType(DataType type) {
        return DataType.array(States.type(type, DataType.BIGINT));
    }

    @Override
    void resize(int capacity) {
        lists.resize(capacity);
    }

    @Override
    public void add(int[] groups, Vector[] arguments, int size) {
        tally(groups, arguments[0], null);
    }

    @Override
    public void merge(int[] groups, Vector states, int size) {
        ArrayVector packed = states.asArrays().packed();
        tally(GroupLists.spread(groups, packed), States.part(packed.elements(), 0), States.longs(packed.elements(), 1));
    }

    private void tally(int[] groups, Vector values, long @Nullable [] weights) {
        BytesVector rowKeys = OrderKeys.of(values);
        boolean[] isNew = new boolean[values.size()];
        for (int row = 0; row < isNew.length; row++) {
            if (!rowKeys.isNull(row)) {
                int entry = entry(groups[row], rowKeys.data(), rowKeys.offsets()[row], rowKeys.lengths()[row]);
                isNew[row] = counts[entry] == 0;
                counts[entry] += weights == null ? 1 : weights[row];
            }
        }
        lists.append(groups, values, Selection.where(isNew, true, isNew.length));
    }

    private int entry(int group, byte[] key, int offset, int length) {
        if (entryCount == hashes.length) {
            enlarge();
        }
        long hash = ByteHash.of(key, offset, length, group);
        int slot = (int) hash & table.length - 1;
        for (; table[slot] != 0; slot = slot + 1 & table.length - 1) {
            int entry = table[slot] - 1;
            if (hashes[entry] == hash
                    && owners[entry] == group
                    && Arrays.equals(
                            keyBytes.bytes(), keyStarts[entry], keyStarts[entry + 1], key, offset, offset + length)) {
                return entry;
            }
        }
        keyBytes.append(key, offset, length);
        hashes[entryCount] = hash;
        owners[entryCount] = group;
        table[slot] = ++entryCount;
        keyStarts[entryCount] = keyBytes.size();
        return entryCount - 1;
    }

    private void enlarge() {
        int capacity = 2 * entryCount;
        keyStarts = Arrays.copyOf(keyStarts, capacity + 1);
        hashes = Arrays.copyOf(hashes, capacity);
        owners = Arrays.copyOf(owners, capacity);
        counts = Arrays.copyOf(counts, capacity);
        table = new int[2 * capacity];
        for (int entry = 0; entry < entryCount; entry++) {
            int slot = (int) hashes[entry] & table.length - 1;
            while (table[slot] != 0) {
                slot = slot + 1 & table.length - 1;
            }
            table[slot] = entry + 1;
        }
    }

    @Override
    public Vector states(int[] groups, int count) {
        GroupLists.Indexes entries = lists.indexes(groups, count);
        int total = entries.indexes().length;
        return entries.over(States.of(
                counted,
                total,
                lists.values().gather(entries.indexes(), total),
                States.bigints(Gather.longs(counts, entries.indexes(), total), total)));
    }

    @Override
    public Vector results(int[] groups, int count) {
        if (!mode) {
            return lists.arrays(groups, count);
        }
        GroupLists.Indexes entries = lists.indexes(groups, count);
        int[] winners = new int[count];
        Arrays.fill(winners, -1);
        for (int i = 0; i < count; i++) {
            for (int place = 0; place < entries.lengths()[i]; place++) {
                int entry = entries.indexes()[entries.offsets()[i] + place];
                if (winners[i] < 0 || beats(entry, winners[i])) {
                    winners[i] = entry;
                }
            }
        }
        return lists.values().gatherOrNull(winners, count);
    }

    private boolean beats(int entry, int other) {
        if (counts[entry] != counts[other]) {
            return counts[entry] > counts[other];
        }
        byte[] bytes = keyBytes.bytes();
        return Arrays.compareUnsigned(
                        bytes, keyStarts[entry], keyStarts[entry + 1], bytes, keyStarts[other], keyStarts[other + 1])
                < 0;
    }

    @Override
    public long retainedBytes() {
        return lists.retainedBytes() + keyBytes.bytes().length + 32L * hashes.length;
    }
}
