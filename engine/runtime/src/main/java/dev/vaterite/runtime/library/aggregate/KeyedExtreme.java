package dev.vaterite.runtime.library.aggregate;

import dev.vaterite.runtime.hash.OrderedLongs;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.FlatVector;
import dev.vaterite.runtime.vector.Gather;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.ShreddedVector;
import dev.vaterite.runtime.vector.Vector;
import java.util.Arrays;
import java.util.function.Function;

/** The first argument of the row whose last argument is least or greatest. Of rows that tie, the first wins. */
final class KeyedExtreme extends GrowingAccumulator {
    private final DataType state;
    private final boolean greatest;
    private final Function<Vector, BytesVector> keys;
    private final BytesExtreme bestKeys;
    private final ValueSlots values;

    KeyedExtreme(DataType valueType, Function<Vector, BytesVector> keys, boolean greatest) {
        this.state = stateType(valueType);
        this.greatest = greatest;
        this.keys = keys;
        this.bestKeys = new BytesExtreme(DataType.VARBINARY, greatest);
        this.values = new ValueSlots(valueType);
    }

    static DataType stateType(DataType valueType) {
        return States.type(valueType, DataType.VARBINARY);
    }

    @Override
    void resize(int capacity) {
        bestKeys.resize(capacity);
        values.resize(capacity);
    }

    @Override
    public void add(int[] groups, Vector[] arguments, int size) {
        Vector ranking = arguments[arguments.length - 1];
        Selection rows = contenders(groups, ranking, size);
        int[] theirGroups = rows.isAll() ? groups : Gather.ints(groups, rows.positions(), rows.count());
        offer(theirGroups, arguments[0].gather(rows), keys.apply(ranking.gather(rows)));
    }

    /** Spares most rows their key: of a group's rows that compare as longs, only the best can win. */
    private Selection contenders(int[] groups, Vector ranking, int size) {
        Vector typed = ranking instanceof ShreddedVector shredded ? shredded.typed() : ranking;
        if (!OrderedLongs.canHold(typed.type()) || groupCount() > size) {
            return Selection.all(size);
        }
        FlatVector flat = typed.flat();
        long[] ordered = OrderedLongs.of(flat);
        long flip = greatest ? -1 : 0;
        int[] leaders = new int[groupCount()];
        Arrays.fill(leaders, -1);
        boolean[] contends = new boolean[size];
        for (int row = 0; row < size; row++) {
            int leader = leaders[groups[row]];
            if (flat.isNull(row)) {
                contends[row] = !ranking.isNull(row);
            } else if (leader < 0 || (ordered[row] ^ flip) < (ordered[leader] ^ flip)) {
                contends[leader < 0 ? row : leader] = false;
                contends[row] = true;
                leaders[groups[row]] = row;
            }
        }
        return Selection.where(contends, true, size);
    }

    private void offer(int[] groups, Vector candidates, BytesVector theirKeys) {
        for (int row = 0; row < theirKeys.size(); row++) {
            if (bestKeys.offer(groups[row], theirKeys, row)) {
                values.choose(groups[row], row);
            }
        }
        values.keep(candidates);
    }

    @Override
    public void merge(int[] groups, Vector states, int size) {
        offer(groups, States.part(states, 0), States.part(states, 1).asBytes());
    }

    @Override
    public Vector states(int[] groups, int count) {
        return States.of(state, count, values.get(groups, count), bestKeys.states(groups, count));
    }

    @Override
    public Vector results(int[] groups, int count) {
        return values.get(groups, count);
    }

    @Override
    public long retainedBytes() {
        return bestKeys.retainedBytes() + values.retainedBytes();
    }
}
