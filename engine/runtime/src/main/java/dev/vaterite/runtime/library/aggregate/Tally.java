package dev.vaterite.runtime.library.aggregate;

import dev.vaterite.runtime.hash.KeyTable;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.ArrayVector;
import dev.vaterite.runtime.vector.Gather;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntBinaryOperator;
import org.jspecify.annotations.Nullable;

/** Keeps each of a group's distinct values once, with its count. The result is all of them, or the commonest. */
final class Tally extends GrowingAccumulator {
    private final DataType counted;
    private final boolean mode;
    /** Entry {@code i} is this one's value {@code i}. */
    private final GroupLists lists;

    private final KeyTable entries;
    private long[] counts = {};

    Tally(DataType type, boolean mode) {
        this.counted = stateType(type).element();
        this.mode = mode;
        this.lists = new GroupLists(type);
        this.entries = new KeyTable(List.of(DataType.INTEGER, type));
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
        Selection present = Selection.where(values.nulls(), false, values.size());
        int[] rows = present.positions();
        int[] ids = new int[present.count()];
        long[] owners = new long[ids.length];
        Arrays.setAll(owners, i -> groups[rows[i]]);
        Vector[] keys = {new LongVector(DataType.INTEGER, ids.length, owners, null), values.gather(present)};
        entries.insert(keys, ids.length, ids);
        if (entries.size() > counts.length) {
            counts = Arrays.copyOf(counts, Math.max(entries.size(), 2 * counts.length));
        }
        boolean[] isNew = new boolean[values.size()];
        for (int i = 0; i < ids.length; i++) {
            isNew[rows[i]] = counts[ids[i]] == 0;
            counts[ids[i]] += weights == null ? 1 : weights[rows[i]];
        }
        lists.append(groups, values, Selection.where(isNew, true, isNew.length));
    }

    @Override
    public Vector states(int[] groups, int count) {
        GroupLists.Indexes found = lists.indexes(groups, count);
        int total = found.indexes().length;
        return found.over(States.of(
                counted,
                total,
                lists.values().gather(found.indexes(), total),
                States.bigints(Gather.longs(counts, found.indexes(), total), total)));
    }

    @Override
    public Vector results(int[] groups, int count) {
        if (!mode) {
            return lists.arrays(groups, count);
        }
        ArrayVector tallies = states(groups, count).asArrays();
        Vector values = States.part(tallies.elements(), 0);
        long[] times = States.longs(tallies.elements(), 1);
        IntBinaryOperator order = OrderKeys.comparison(values);
        int[] winners = new int[count];
        for (int i = 0; i < count; i++) {
            int best = -1;
            for (int entry = tallies.offsets()[i]; entry < tallies.offsets()[i] + tallies.lengths()[i]; entry++) {
                if (best < 0
                        || times[entry] > times[best]
                        || (times[entry] == times[best] && order.applyAsInt(entry, best) < 0)) {
                    best = entry;
                }
            }
            winners[i] = best;
        }
        return values.gatherOrNull(winners, count);
    }

    @Override
    public boolean collectsRows() {
        return true;
    }

    @Override
    public long retainedBytes() {
        return lists.retainedBytes() + entries.retainedBytes() + 8L * counts.length;
    }
}
