package dev.vaterite.runtime.vector;

import dev.vaterite.runtime.type.DataType;
import java.util.Arrays;

/** Builds an {@link ArrayVector}: append a row's elements to {@link #elements()}, then call {@link #endArray()}. */
public final class ArrayVectorBuilder extends VectorBuilder {
    private final VectorBuilder elements;
    private int[] offsets;
    private int[] lengths;
    private int closedElements;

    public ArrayVectorBuilder(DataType type, int capacity) {
        super(type, capacity);
        elements = VectorBuilder.of(type.element(), 0);
        offsets = new int[capacity];
        lengths = new int[capacity];
    }

    public VectorBuilder elements() {
        return elements;
    }

    public void endArray() {
        int row = extend(1);
        offsets[row] = closedElements;
        lengths[row] = elements.size - closedElements;
        closedElements = elements.size;
    }

    @Override
    public ArrayVector build() {
        return new ArrayVector(type, size, offsets, lengths, elements.build(), nulls);
    }

    @Override
    public long retainedBytes() {
        return 9L * offsets.length + elements.retainedBytes();
    }

    @Override
    void resize(int rows) {
        offsets = Arrays.copyOf(offsets, rows);
        lengths = Arrays.copyOf(lengths, rows);
    }

    @Override
    void copy(FlatVector source, int from, int to, int count) {
        ArrayVector arrays = source.slice(from, count).asArrays().packed();
        for (int i = 0; i < count; i++) {
            offsets[to + i] = elements.size + arrays.offsets()[i];
            lengths[to + i] = arrays.lengths()[i];
        }
        elements.appendAll(arrays.elements());
        closedElements = elements.size;
    }
}
