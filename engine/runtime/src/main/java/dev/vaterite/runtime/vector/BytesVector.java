package dev.vaterite.runtime.vector;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.variant.Heap;
import dev.vaterite.variant.Utf8;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Strings, binaries and UUIDs, as slices of one array. Slices may overlap and lie in any order. */
public final class BytesVector extends FlatVector {
    private final byte[] data;
    private final int[] offsets;
    private final int[] lengths;

    public BytesVector(DataType type, int size, byte[] data, int[] offsets, int[] lengths, boolean @Nullable [] nulls) {
        super(type, size, nulls);
        this.data = data;
        this.offsets = offsets;
        this.lengths = lengths;
    }

    public byte[] data() {
        return data;
    }

    public int[] offsets() {
        return offsets;
    }

    public int[] lengths() {
        return lengths;
    }

    public String string(int row) {
        return Utf8.decode(data, offsets[row], lengths[row]);
    }

    public byte[] bytes(int row) {
        Heap.requireBriefly(lengths[row]);
        return Arrays.copyOfRange(data, offsets[row], offsets[row] + lengths[row]);
    }

    /** The unsigned order of a row's bytes and those of a row of another vector. */
    public int compare(int row, BytesVector other, int otherRow) {
        return Utf8.compare(
                data, offsets[row], lengths[row], other.data, other.offsets[otherRow], other.lengths[otherRow]);
    }

    @Override
    public BytesVector gather(int[] positions, int count) {
        return new BytesVector(
                type,
                count,
                data,
                Gather.ints(offsets, positions, count),
                Gather.ints(lengths, positions, count),
                gatherNulls(positions, count));
    }

    @Override
    BytesVector withNulls(boolean @Nullable [] replacement) {
        return new BytesVector(type, size, data, offsets, lengths, replacement);
    }

    @Override
    public long retainedBytes() {
        return data.length + 9L * offsets.length;
    }
}
