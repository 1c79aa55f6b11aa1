package dev.vaterite.runtime.operator;

import dev.vaterite.runtime.context.Counter;
import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BatchCursor;
import org.jspecify.annotations.Nullable;

/** Watches a source's split. A filter may drop any number of batches, so this is where a scan notices a cancel. */
final class ScanCursor implements BatchCursor {
    private final BatchCursor source;
    private final QueryContext context;

    ScanCursor(BatchCursor source, QueryContext context) {
        this.source = source;
        this.context = context;
    }

    @Override
    public @Nullable Batch next() {
        context.checkCancelled();
        return source.next();
    }

    @Override
    public void close() {
        context.count(Counter.SPLITS_DONE, 1);
        source.close();
    }
}
