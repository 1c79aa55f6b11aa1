package dev.vaterite.sql.result;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BatchCursor;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A position in a stream of batches. It owns the statement's context, which it closes as soon as it has the last batch.
 * One thread reads it, but any may close it.
 */
public final class RowReader implements AutoCloseable {
    private final List<Field> columns;
    private final BatchCursor cursor;
    private final QueryContext context;
    private final ColumnReader[] readers;
    private long rowsLeft;
    private @Nullable Batch batch;
    private @Nullable Batch peeked;
    private int size;
    private int row;
    private boolean ended;

    /** Why the rows stopped early. Every later read says so again, lest a part of them pass for the whole. */
    private @Nullable RuntimeException failure;

    /** The cursor's batches must be owned. At most {@code mostRows} rows are read. */
    public RowReader(List<Field> columns, BatchCursor cursor, long mostRows, QueryContext context) {
        this.columns = columns;
        this.cursor = cursor;
        this.context = context;
        this.rowsLeft = mostRows;
        this.readers = new ColumnReader[columns.size()];
        Arrays.setAll(readers, index -> new ColumnReader(this, index, columns.get(index), context));
    }

    public List<Field> columns() {
        return columns;
    }

    public ColumnReader column(int index) {
        return readers[index];
    }

    public boolean next() {
        if (++row < size) {
            return true;
        }
        batch = null;
        size = 0;
        row = 0;
        batch = take();
        size = batch == null ? 0 : batch.size();
        return batch != null;
    }

    /** Moves past the next rows, as many as lie in one batch, and gives them; or null at the end. */
    public @Nullable Batch nextBatch() {
        if (!next()) {
            return null;
        }
        Batch rest = row == 0 ? batch() : batch().slice(row, size - row);
        row = size - 1;
        return rest;
    }

    /** Whether {@link #next} would find a row. */
    public boolean hasNext() {
        return row + 1 < size || peek() != null;
    }

    @Override
    public void close() {
        // A thread that is reading holds the lock until it notices this.
        context.cancel();
        synchronized (this) {
            failure = new VateriteException(ErrorCode.CANCELLED, "the result was closed");
            peeked = null;
            size = 0;
            end();
        }
    }

    Batch batch() {
        if (batch == null) {
            throw new VateriteException(
                    ErrorCode.NO_CURRENT_ROW,
                    "the result is not on a row; call next() first, and stop when it is false");
        }
        return batch;
    }

    int row() {
        return row;
    }

    private synchronized @Nullable Batch take() {
        Batch next = peek();
        peeked = null;
        return next;
    }

    private synchronized @Nullable Batch peek() {
        if (failure != null) {
            throw failure;
        }
        if (peeked == null && !ended) {
            try {
                Batch next = rowsLeft == 0 ? null : cursor.next();
                peeked = next == null || next.size() <= rowsLeft ? next : next.slice(0, (int) rowsLeft);
                rowsLeft -= peeked == null ? 0 : peeked.size();
            } catch (RuntimeException | Error e) {
                failure = e instanceof RuntimeException unchecked
                        ? unchecked
                        : new VateriteException(ErrorCode.INVALID_STATE, "the result failed earlier: " + e, e);
                throw e;
            } finally {
                if (peeked == null || rowsLeft == 0) {
                    end();
                }
            }
        }
        return peeked;
    }

    private void end() {
        if (!ended) {
            ended = true;
            context.finish(cursor::close);
        }
    }
}
