package dev.vaterite;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.sql.Session;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The statements that are under way in one session. Thread-safe. */
final class Runs {
    private final Session session;

    /** Each with the handle that started it. */
    private final Map<Run, Object> open = new HashMap<>();

    private boolean closed;

    Runs(Session session) {
        this.session = session;
    }

    synchronized Run begin(Object handle) {
        if (closed) {
            throw Run.closedError();
        }
        Run run = new Run(new QueryContext(session.settings()));
        open.put(run, handle);
        run.context().onClose(() -> forget(run));
        return run;
    }

    private synchronized void forget(Run run) {
        open.remove(run);
    }

    synchronized void cancel(Object handle) {
        open.forEach((run, owner) -> {
            if (owner == handle) {
                run.context().cancel();
            }
        });
    }

    void close() {
        List<Run> left;
        synchronized (this) {
            closed = true;
            left = List.copyOf(open.keySet());
        }
        left.forEach(run -> run.context().cancel());
        left.forEach(Run::close);
    }
}
