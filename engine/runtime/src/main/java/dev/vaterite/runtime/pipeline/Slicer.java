package dev.vaterite.runtime.pipeline;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BatchCursor;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.runtime.vector.VectorBuilder;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.Heap;
import dev.vaterite.variant.VateriteException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a step that makes large values from making thousands at once. The step gets a whole batch; if it asks the heap
 * for too much it is stopped, and starts again on fewer rows. So it must leave its input whole, and survive an error.
 * One thread's.
 */
public final class Slicer {
    private static final int SHRINKAGE = 8;
    private static final int LEAST_BYTES_PER_VALUE = 16;

    private final QueryContext context;
    private final long allowance;
    private final int mostRows;
    private int rows;
    private long spent;
    private boolean loading;

    /** @param width how many vectors the step holds at once, since those of a fixed width are not metered */
    public Slicer(QueryContext context, int width) {
        this.context = context;
        this.allowance = context.batchBytes();
        this.mostRows = (int) Math.max(1, allowance / LEAST_BYTES_PER_VALUE / Math.max(1, width));
        this.rows = mostRows;
    }

    /** The same rows in batches to keep. A value that rows merely share may be written out for each of them. */
    public BatchCursor copies(Batch input, UnaryOperator<Batch> copy) {
        return slices(Batch.of(input.size(), input.columns()), copy);
    }

    /** The step's result for one slice after another: at least one, even of an empty batch. */
    public BatchCursor slices(Batch input, UnaryOperator<Batch> step) {
        return new BatchCursor() {
            private int from;
            private boolean done;

            @Override
            public @Nullable Batch next() {
                Batch result = null;
                while (result == null && !done) {
                    int count = Math.min(rows, input.size() - from);
                    result = attempt(step, count == input.size() ? input : input.slice(from, count));
                    from += result == null ? 0 : count;
                    done = result != null && from == input.size();
                }
                return result;
            }
        };
    }

    /** The step's results for all rows. Slices still help where only the values on the way are large. */
    public Batch whole(Batch input, UnaryOperator<Batch> step) {
        BatchCursor slices = slices(input, step);
        Batch first = Objects.requireNonNull(slices.next());
        if (first.size() == input.size()) {
            return first;
        }
        List<VectorBuilder> columns = Arrays.stream(first.columns())
                .map(column -> VectorBuilder.of(column.type(), input.size()))
                .toList();
        for (Batch part = first; part != null; part = slices.next()) {
            for (int column = 0; column < columns.size(); column++) {
                columns.get(column).appendAll(part.column(column));
            }
        }
        return Batch.of(input.size(), columns.stream().map(VectorBuilder::build).toList());
    }

    /** How a step reads its input. A scan cannot start again, so it is never stopped, and its errors are final. */
    public Vector load(Batch input, int column) {
        loading = true;
        Vector values = input.column(column);
        loading = false;
        return values;
    }

    /** Null if the rows were too many. */
    private @Nullable Batch attempt(UnaryOperator<Batch> step, Batch slice) {
        int size = slice.size();
        spent = 0;
        loading = false;
        try {
            Batch result = Heap.metered(bytes -> spend(bytes, size), () -> step.apply(slice));
            if (rows < mostRows) {
                context.checkCancelled();
                rows = size == rows && spent < allowance / 4 ? Math.min(mostRows, 2 * rows) : rows;
            }
            return result;
        } catch (VateriteException e) {
            if (e.code() != ErrorCode.OUT_OF_MEMORY || loading || size <= 1) {
                throw e;
            }
            rows = Math.max(1, size / SHRINKAGE);
            return null;
        }
    }

    private void spend(long bytes, int size) {
        spent += loading ? 0 : bytes;
        if (spent > allowance && size > 1 && !loading) {
            throw new VateriteException(ErrorCode.OUT_OF_MEMORY, "the values of one batch of rows are too large");
        }
    }
}
