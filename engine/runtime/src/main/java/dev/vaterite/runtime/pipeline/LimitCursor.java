package dev.vaterite.runtime.pipeline;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BatchCursor;
import org.jspecify.annotations.Nullable;

/** OFFSET and LIMIT, in input order. It stops its input as soon as it has enough. */
final class LimitCursor implements BatchCursor {
    private final BatchCursor input;
    private long toSkip;
    private long toGive;

    LimitCursor(Pipeline rows, long offset, long count, QueryContext context) {
        input = rows.stream(context);
        toSkip = offset;
        toGive = count;
    }

    @Override
    public @Nullable Batch next() {
        while (toGive > 0) {
            Batch batch = input.next();
            if (batch == null) {
                return null;
            }
            int skipped = (int) Math.min(toSkip, batch.size());
            int given = (int) Math.min(toGive, batch.size() - skipped);
            toSkip -= skipped;
            toGive -= given;
            if (toGive == 0) {
                input.close();
            }
            if (given > 0) {
                return batch.slice(skipped, given);
            }
        }
        return null;
    }

    @Override
    public void close() {
        input.close();
    }
}
