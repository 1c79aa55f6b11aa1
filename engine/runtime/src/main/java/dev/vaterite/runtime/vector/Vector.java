package dev.vaterite.runtime.vector;

import dev.vaterite.runtime.type.DataType;
import org.jspecify.annotations.Nullable;

/**
 * One column of a batch. Any vector can be made {@link #flat()}; code that knows the constant, dictionary and shredded
 * encodings is only faster. Arrays may be longer than {@link #size()}.
 */
public abstract sealed class Vector permits FlatVector, ConstantVector, DictionaryVector, ShreddedVector {
    final DataType type;
    final int size;

    Vector(DataType type, int size) {
        this.type = type;
        this.size = size;
    }

    public final DataType type() {
        return type;
    }

    public final int size() {
        return size;
    }

    public abstract boolean isNull(int row);

    /** Which rows are NULL, or null when none is known to be. */
    public abstract boolean @Nullable [] nulls();

    /** The same values, one after another. The children of arrays and rows may still be encoded. */
    public abstract FlatVector flat();

    /** The rows at the first {@code count} positions, in any order and with repeats. Bytes are shared, not copied. */
    public abstract Vector gather(int[] positions, int count);

    /** About how much memory the values keep alive. */
    public abstract long retainedBytes();

    /** The same values in memory that no scan recycles, and that keeps little else alive. */
    public Vector copy() {
        VectorBuilder builder = VectorBuilder.of(type, size);
        builder.appendAll(this);
        return builder.build();
    }

    public final Vector gather(Selection rows) {
        return rows.isAll() ? this : gather(rows.positions(), rows.count());
    }

    /** Like {@link #gather(int[], int)}, with NULL for each negative position. */
    public final Vector gatherOrNull(int[] positions, int count) {
        if (size == 0) {
            return ConstantVector.ofNull(type, count);
        }
        int[] present = new int[count];
        boolean[] absent = new boolean[count];
        int signs = 0;
        for (int i = 0; i < count; i++) {
            present[i] = Math.max(positions[i], 0);
            absent[i] = positions[i] < 0;
            signs |= positions[i];
        }
        Vector gathered = gather(present, count);
        return signs < 0 ? gathered.nullWhere(absent) : gathered;
    }

    /** The same values, except that the marked rows are NULL too. */
    public Vector nullWhere(boolean @Nullable [] marked) {
        if (marked == null) {
            return this;
        }
        FlatVector flat = flat();
        return flat.withNulls(Nulls.either(flat.nulls, marked, size));
    }

    public final Vector slice(int from, int count) {
        return from == 0 && count == size ? this : gather(Selection.run(from, count), count);
    }

    public final BooleanVector asBooleans() {
        return (BooleanVector) flat();
    }

    public final LongVector asLongs() {
        return (LongVector) flat();
    }

    public final DoubleVector asDoubles() {
        return (DoubleVector) flat();
    }

    public final Int128Vector asInt128s() {
        return (Int128Vector) flat();
    }

    public final BytesVector asBytes() {
        return (BytesVector) flat();
    }

    public final VariantVector asVariants() {
        return (VariantVector) flat();
    }

    public final ArrayVector asArrays() {
        return (ArrayVector) flat();
    }

    public final RowVector asRows() {
        return (RowVector) flat();
    }
}
