package dev.vaterite.runtime.vector;

import dev.vaterite.runtime.type.DataType;
import java.util.List;

/** Builds a {@link RowVector}: append one value to each {@link #member(int)}, then call {@link #endRow()}. */
public final class RowVectorBuilder extends VectorBuilder {
    private final List<VectorBuilder> members;

    public RowVectorBuilder(DataType type, int capacity) {
        super(type, capacity);
        members = type.fields().stream()
                .map(field -> VectorBuilder.of(field.type(), capacity))
                .toList();
    }

    public VectorBuilder member(int index) {
        return members.get(index);
    }

    public void endRow() {
        extend(1);
    }

    @Override
    public RowVector build() {
        return new RowVector(
                type, size, members.stream().map(VectorBuilder::build).toList(), nulls);
    }

    @Override
    public long retainedBytes() {
        return size + members.stream().mapToLong(VectorBuilder::retainedBytes).sum();
    }

    @Override
    void skip() {
        members.forEach(VectorBuilder::appendNull);
    }

    @Override
    void resize(int rows) {}

    @Override
    void copy(FlatVector source, int from, int to, int count) {
        RowVector rows = source.slice(from, count).asRows();
        for (int i = 0; i < members.size(); i++) {
            members.get(i).appendAll(rows.member(i));
        }
    }
}
