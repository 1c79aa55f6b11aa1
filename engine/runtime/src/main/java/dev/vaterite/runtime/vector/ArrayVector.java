package dev.vaterite.runtime.vector;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.variant.ArrayLengths;
import org.jspecify.annotations.Nullable;

/** Arrays and maps, as ranges of one vector of elements. Elements outside every range belong to no row. */
public final class ArrayVector extends FlatVector {
    private final int[] offsets;
    private final int[] lengths;
    private final Vector elements;

    public ArrayVector(
            DataType type, int size, int[] offsets, int[] lengths, Vector elements, boolean @Nullable [] nulls) {
        super(type, size, nulls);
        this.offsets = offsets;
        this.lengths = lengths;
        this.elements = elements;
    }

    public int[] offsets() {
        return offsets;
    }

    public int[] lengths() {
        return lengths;
    }

    public Vector elements() {
        return elements;
    }

    /** The same arrays over exactly their own elements, in row order. NULL rows have length 0. */
    public ArrayVector packed() {
        int[] starts = new int[size];
        int[] counts = new int[size];
        long total = 0;
        boolean inPlace = true;
        for (int row = 0; row < size; row++) {
            starts[row] = (int) total;
            counts[row] = isNull(row) ? 0 : lengths[row];
            inPlace &= counts[row] == 0 || offsets[row] == total;
            total += counts[row];
        }
        if (inPlace && total == elements.size) {
            return new ArrayVector(type, size, starts, counts, elements, nulls);
        }
        int[] positions = new int[ArrayLengths.checked(total, Long.BYTES)];
        for (int row = 0; row < size; row++) {
            for (int i = 0; i < counts[row]; i++) {
                positions[starts[row] + i] = offsets[row] + i;
            }
        }
        return new ArrayVector(type, size, starts, counts, elements.gather(positions, positions.length), nulls);
    }

    /** The same ranges of other elements, as an array or map of another type. */
    public ArrayVector withElements(DataType newType, Vector replacement) {
        return new ArrayVector(newType, size, offsets, lengths, replacement, nulls);
    }

    @Override
    public ArrayVector gather(int[] positions, int count) {
        return new ArrayVector(
                type,
                count,
                Gather.ints(offsets, positions, count),
                Gather.ints(lengths, positions, count),
                elements,
                gatherNulls(positions, count));
    }

    @Override
    ArrayVector withNulls(boolean @Nullable [] replacement) {
        return new ArrayVector(type, size, offsets, lengths, elements, replacement);
    }

    @Override
    public long retainedBytes() {
        return 9L * offsets.length + elements.retainedBytes();
    }
}
