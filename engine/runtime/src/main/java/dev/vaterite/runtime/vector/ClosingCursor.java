package dev.vaterite.runtime.vector;

import org.jspecify.annotations.Nullable;

/** See {@link BatchCursor#closing}. */
final class ClosingCursor implements BatchCursor {
    private final Runnable action;
    private @Nullable BatchCursor cursor;

    ClosingCursor(BatchCursor cursor, Runnable action) {
        this.cursor = cursor;
        this.action = action;
    }

    @Override
    public @Nullable Batch next() {
        return cursor == null ? null : cursor.next();
    }

    @Override
    public void close() {
        BatchCursor open = cursor;
        cursor = null;
        if (open != null) {
            open.close();
            action.run();
        }
    }
}
