package dev.vaterite.runtime.library.aggregate;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.Vector;
import org.jspecify.annotations.Nullable;

/** The value of one of a group's rows, chosen by its place. */
final class Pick extends GrowingAccumulator {
    enum Place {
        FIRST,
        LAST,
        /** A second row is an error. */
        ONLY
    }

    private final DataType state;
    private final Place place;
    private final boolean skipNulls;
    private final ValueSlots values;

    Pick(DataType type, Place place, boolean skipNulls) {
        this.state = States.type(type);
        this.place = place;
        this.skipNulls = skipNulls;
        this.values = new ValueSlots(type);
    }

    @Override
    void resize(int capacity) {
        values.resize(capacity);
    }

    @Override
    public void add(int[] groups, Vector[] arguments, int size) {
        offer(groups, arguments[0], skipNulls ? arguments[0].nulls() : null, size);
    }

    @Override
    public void merge(int[] groups, Vector states, int size) {
        offer(groups, States.part(states, 0), states.nulls(), size);
    }

    private void offer(int[] groups, Vector candidates, boolean @Nullable [] skipped, int size) {
        for (int row = 0; row < size; row++) {
            if (skipped != null && skipped[row]) {
                continue;
            }
            if (place == Place.LAST || values.isEmpty(groups[row])) {
                values.choose(groups[row], row);
            } else if (place == Place.ONLY) {
                throw OnlyRow.broken();
            }
        }
        values.keep(candidates);
    }

    /** A group with no row has a NULL state, which differs from a state that holds NULL. */
    @Override
    public Vector states(int[] groups, int count) {
        boolean[] empty = new boolean[count];
        for (int i = 0; i < count; i++) {
            empty[i] = values.isEmpty(groups[i]);
        }
        return States.of(state, count, values.get(groups, count)).nullWhere(empty);
    }

    @Override
    public Vector results(int[] groups, int count) {
        return values.get(groups, count);
    }

    @Override
    public long retainedBytes() {
        return values.retainedBytes();
    }
}
