package dev.vaterite;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BatchCursor;
import dev.vaterite.sql.Outcome;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One run of a statement. Any thread may close it, which stops the work in hand and waits for that. */
final class Run implements BatchCursor {
    private final QueryContext context;
    private BatchCursor rows = () -> null;
    private boolean closed;

    Run(QueryContext context) {
        this.context = context;
    }

    static VateriteException closedError() {
        return new VateriteException(ErrorCode.CLOSED, "the folder has been closed");
    }

    QueryContext context() {
        return context;
    }

    synchronized <T> T call(Function<QueryContext, T> work) {
        requireOpen();
        return work.apply(context);
    }

    /** Like {@link #call}, and takes over the outcome's rows. */
    synchronized Outcome start(Function<QueryContext, Outcome> statement) {
        Outcome outcome = call(statement);
        if (outcome instanceof Outcome.Rows result) {
            rows = result.cursor();
        }
        return outcome;
    }

    @Override
    public synchronized @Nullable Batch next() {
        requireOpen();
        context.checkCancelled();
        return rows.next();
    }

    private void requireOpen() {
        if (closed) {
            throw closedError();
        }
    }

    @Override
    public void close() {
        context.cancel();
        synchronized (this) {
            if (!closed) {
                closed = true;
                try (context) {
                    rows.close();
                }
            }
        }
    }
}
