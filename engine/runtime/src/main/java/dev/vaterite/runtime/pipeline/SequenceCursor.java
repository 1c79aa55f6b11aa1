package dev.vaterite.runtime.pipeline;

import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BatchCursor;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Reads splits one after another, with one open at a time. */
final class SequenceCursor implements BatchCursor {
    private final Iterator<Split> unopened;
    private @Nullable BatchCursor open;

    SequenceCursor(Iterator<Split> splits) {
        this.unopened = splits;
    }

    @Override
    public @Nullable Batch next() {
        while (open != null || unopened.hasNext()) {
            if (open == null) {
                open = unopened.next().open();
            }
            Batch batch = open.next();
            if (batch != null) {
                return batch;
            }
            close();
        }
        return null;
    }

    @Override
    public void close() {
        BatchCursor closing = open;
        open = null;
        if (closing != null) {
            closing.close();
        }
    }
}
