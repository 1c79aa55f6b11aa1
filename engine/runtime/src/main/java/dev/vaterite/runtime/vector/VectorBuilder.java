package dev.vaterite.runtime.vector;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.variant.ArrayLengths;
import dev.vaterite.variant.Heap;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers values into a new flat vector that owns its bytes. It grows as needed. */
public abstract sealed class VectorBuilder
        permits BooleanVectorBuilder,
                LongVectorBuilder,
                DoubleVectorBuilder,
                Int128VectorBuilder,
                BytesVectorBuilder,
                VariantVectorBuilder,
                ArrayVectorBuilder,
                RowVectorBuilder {
    final DataType type;
    int size;
    boolean @Nullable [] nulls;
    private int capacity;

    VectorBuilder(DataType type, int capacity) {
        Heap.require((long) Long.BYTES * capacity);
        this.type = type;
        this.capacity = capacity;
    }

    public static VectorBuilder of(DataType type, int capacity) {
        return switch (type.storage()) {
            case BOOLEAN -> new BooleanVectorBuilder(type, capacity);
            case LONG -> new LongVectorBuilder(type, capacity);
            case DOUBLE -> new DoubleVectorBuilder(type, capacity);
            case INT128 -> new Int128VectorBuilder(type, capacity);
            case BYTES -> new BytesVectorBuilder(type, capacity);
            case VARIANT -> new VariantVectorBuilder(capacity);
            case ARRAY -> new ArrayVectorBuilder(type, capacity);
            case ROW -> new RowVectorBuilder(type, capacity);
        };
    }

    /** The rows of several vectors, one vector after another. */
    public static FlatVector concat(DataType type, List<? extends Vector> parts) {
        VectorBuilder builder = of(
                type,
                ArrayLengths.checked(parts.stream().mapToLong(Vector::size).sum(), Long.BYTES));
        parts.forEach(builder::appendAll);
        return builder.build();
    }

    public final DataType type() {
        return type;
    }

    public final int size() {
        return size;
    }

    public final void appendNull() {
        int row = extend(1);
        if (nulls == null) {
            nulls = new boolean[capacity];
        }
        nulls[row] = true;
        skip();
    }

    /** Appends one row of a vector that has this builder's storage. */
    public final void append(Vector source, int row) {
        FlatVector flat = source.flat();
        if (flat.isNull(row)) {
            appendNull();
        } else {
            copy(flat, row, extend(1), 1);
        }
    }

    /** Appends every row of a vector that has this builder's storage. */
    public final void appendAll(Vector source) {
        appendRange(source, 0, source.size);
    }

    public final void appendRange(Vector source, int from, int count) {
        FlatVector flat = (source instanceof FlatVector ? source : source.slice(from, count)).flat();
        int start = source instanceof FlatVector ? from : 0;
        int first = extend(count);
        if (flat.nulls != null) {
            if (nulls == null) {
                nulls = new boolean[capacity];
            }
            System.arraycopy(flat.nulls, start, nulls, first, count);
        }
        copy(flat, start, first, count);
    }

    /** The rows so far. They share this builder's arrays, which later appends leave unchanged. */
    public abstract FlatVector build();

    public abstract long retainedBytes();

    /** Makes room for more rows and returns the first. It may replace the arrays, so call it before reading them. */
    final int extend(int count) {
        if (count > capacity - size) {
            capacity = ArrayLengths.grown(capacity, (long) size + count, Long.BYTES);
            nulls = nulls == null ? null : Arrays.copyOf(nulls, capacity);
            resize(capacity);
        }
        size += count;
        return size - count;
    }

    /** Called for a NULL row, by builders whose children must keep in step. */
    void skip() {}

    abstract void resize(int rows);

    abstract void copy(FlatVector source, int from, int to, int count);
}
