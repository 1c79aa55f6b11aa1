package dev.vaterite.jdbc;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.sql.Outcome;
import dev.vaterite.sql.result.RowReader;
import java.sql.SQLWarning;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One run of a statement. Any thread may cancel or close it. */
final class Run {
    private final QueryContext context;
    private volatile @Nullable RowReader rows;
    private volatile boolean ended;
    private long updateCount = -1;
    private int warningsCleared;

    Run(QueryContext context) {
        this.context = context;
        context.onClose(() -> ended = true);
    }

    QueryContext context() {
        return context;
    }

    /** Works until the first row is there, so that most errors come from {@code execute}, where clients expect them. */
    synchronized void start(Function<QueryContext, Outcome> statement, long mostRows) {
        boolean streaming = false;
        try {
            context.checkCancelled();
            Outcome outcome = statement.apply(context);
            if (outcome instanceof Outcome.Rows result) {
                RowReader reader = new RowReader(result.columns(), result.cursor(), mostRows, context);
                rows = reader;
                streaming = reader.hasNext();
            } else {
                updateCount = ((Outcome.Count) outcome).rows();
            }
        } finally {
            if (!streaming) {
                context.close();
            }
        }
    }

    /** Does some work in place of a statement, and ends. */
    synchronized <T> T only(Function<QueryContext, T> work) {
        try (context) {
            context.checkCancelled();
            return work.apply(context);
        }
    }

    @Nullable
    RowReader rows() {
        return rows;
    }

    long updateCount() {
        return updateCount;
    }

    /** Has this run closed if {@code owner} is dropped before the last row. */
    synchronized void closeAfter(Object owner) {
        if (!ended) {
            context.onClose(Reaper.watch(context.runtime(), owner, this::close));
        }
    }

    /** Waits for a thread that is working on it to stop, so that nothing is freed under that thread. */
    void close() {
        context.cancel();
        synchronized (this) {
            RowReader reader = rows;
            if (reader == null) {
                context.close();
            } else {
                reader.close();
            }
        }
    }

    @Nullable
    SQLWarning warnings() {
        List<String> messages = context.warnings();
        SQLWarning first = null;
        for (String message : messages.subList(warningsCleared, messages.size())) {
            if (first == null) {
                first = SqlErrors.warning(message);
            } else {
                first.setNextWarning(SqlErrors.warning(message));
            }
        }
        return first;
    }

    void clearWarnings() {
        warningsCleared = context.warnings().size();
    }
}
