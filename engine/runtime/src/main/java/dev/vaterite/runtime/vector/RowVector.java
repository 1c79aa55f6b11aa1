package dev.vaterite.runtime.vector;

import dev.vaterite.runtime.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows, as one vector for each member. */
public final class RowVector extends FlatVector {
    private final List<Vector> members;

    public RowVector(DataType type, int size, List<? extends Vector> members, boolean @Nullable [] nulls) {
        super(type, size, nulls);
        this.members = List.copyOf(members);
    }

    /** The members as stored: they are arbitrary where the row is NULL. */
    public List<Vector> members() {
        return members;
    }

    /** One member, NULL where the row is. */
    public Vector member(int index) {
        return members.get(index).nullWhere(nulls);
    }

    @Override
    public RowVector gather(int[] positions, int count) {
        List<Vector> gathered =
                members.stream().map(member -> member.gather(positions, count)).toList();
        return new RowVector(type, count, gathered, gatherNulls(positions, count));
    }

    @Override
    RowVector withNulls(boolean @Nullable [] replacement) {
        return new RowVector(type, size, members, replacement);
    }

    @Override
    public long retainedBytes() {
        return size + members.stream().mapToLong(Vector::retainedBytes).sum();
    }
}
