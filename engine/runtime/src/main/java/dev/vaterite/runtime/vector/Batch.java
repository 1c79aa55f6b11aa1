package dev.vaterite.runtime.vector;

import dev.vaterite.runtime.type.DataType;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Some rows, as columns. A column may be loaded only when it is first used, and then only for the rows that are left:
 * that is how a filter spares a scan from decoding what it rejects.
 *
 * <p>A batch from a cursor is borrowed until the cursor's next call. {@link #copy()} gives one to keep.
 */
public final class Batch {
    /** The rows that producers aim for. Consumers must cope with more. */
    public static final int ROWS = 4096;

    /** Makes columns on demand. */
    @FunctionalInterface
    public interface Loader {
        /** The given rows of a column, and no others. Called at most once for each column of a batch. */
        Vector load(int column, Selection rows);
    }

    private final int size;
    private final @Nullable Vector[] columns;
    private final @Nullable Loader loader;

    private Batch(int size, @Nullable Vector[] columns, @Nullable Loader loader) {
        this.size = size;
        this.columns = columns;
        this.loader = loader;
    }

    public static Batch of(int size, Vector... columns) {
        return new Batch(size, columns, null);
    }

    public static Batch of(int size, List<? extends Vector> columns) {
        return of(size, columns.toArray(new Vector[0]));
    }

    public static Batch ofNulls(List<DataType> types, int size) {
        return lazy(size, types.size(), (column, rows) -> ConstantVector.ofNull(types.get(column), rows.count()));
    }

    public static Batch lazy(int size, int width, Loader loader) {
        return new Batch(size, new Vector[width], loader);
    }

    public int size() {
        return size;
    }

    public int width() {
        return columns.length;
    }

    public Vector column(int index) {
        Vector column = columns[index];
        if (column == null) {
            column = take(index, Selection.all(size));
            columns[index] = column;
        }
        return column;
    }

    public Vector[] columns() {
        Vector[] all = new Vector[columns.length];
        Arrays.setAll(all, this::column);
        return all;
    }

    /** Some rows of a column, loading no others. The column may not be used again. */
    public Vector take(int index, Selection rows) {
        Vector column = columns[index];
        return column == null ? Objects.requireNonNull(loader).load(index, rows) : column.gather(rows);
    }

    /** Only the given rows, for good: this batch may not be used again, so the others need never be loaded. */
    public Batch narrow(Selection rows) {
        return rows.isAll() ? this : lazy(rows.count(), width(), new Narrowed(this, rows));
    }

    /** A view of the given rows, which leaves this batch whole. */
    public Batch subset(Selection rows) {
        if (rows.isAll()) {
            return this;
        }
        return lazy(rows.count(), width(), (index, inner) -> column(index).gather(rows.then(inner)));
    }

    /** The rows at the first {@code count} positions, in any order and with repeats. */
    public Batch gather(int[] positions, int count) {
        return lazy(
                count,
                width(),
                (index, rows) -> column(index)
                        .gather(
                                rows.isAll() ? positions : Gather.ints(positions, rows.positions(), rows.count()),
                                rows.count()));
    }

    public Batch slice(int from, int count) {
        return subset(Selection.of(Selection.run(from, count), count, size));
    }

    /** The columns of this batch and then those of another of the same size. Neither may be used again. */
    public Batch beside(Batch right) {
        int width = width();
        return lazy(
                size,
                width + right.width(),
                (index, rows) -> index < width ? take(index, rows) : right.take(index - width, rows));
    }

    /** Only the first columns. This batch may not be used again. */
    public Batch firstColumns(int width) {
        return lazy(size, width, this::take);
    }

    /** The same rows, loaded, in memory that no scan recycles. */
    public Batch copy() {
        Vector[] copies = new Vector[columns.length];
        Arrays.setAll(copies, index -> column(index).copy());
        return of(size, copies);
    }

    public long retainedBytes() {
        long bytes = 64L * (1 + columns.length);
        for (Vector column : columns()) {
            bytes += column.retainedBytes();
        }
        return bytes;
    }

    private static final class Narrowed implements Loader {
        private final Batch parent;
        private final Selection kept;
        private @Nullable Selection lastAsked;
        private Selection lastComposed;

        Narrowed(Batch parent, Selection kept) {
            this.parent = parent;
            this.kept = kept;
            this.lastComposed = kept;
        }

        @Override
        public Vector load(int column, Selection rows) {
            if (rows != lastAsked) {
                lastAsked = rows;
                lastComposed = kept.then(rows);
            }
            return parent.take(column, lastComposed);
        }
    }
}
