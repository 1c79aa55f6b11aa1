package dev.vaterite.jdbc;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.context.SharedRuntime;
import dev.vaterite.sql.Session;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * All that a connection must free: its session, and the runs in progress. It refers to no JDBC object, so that a
 * program's dropping those can be noticed.
 */
final class OpenSession {
    private final Session session;
    private final SharedRuntime runtime = SharedRuntime.acquire();
    private final Set<Run> runs = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean freed = new AtomicBoolean();
    private volatile Runnable stopWatching = () -> {};
    private volatile boolean stopped;

    OpenSession(Session session) {
        this.session = session;
    }

    Session session() {
        return session;
    }

    void closeAfter(Object owner) {
        stopWatching = Reaper.watch(runtime, owner, this::close);
    }

    Run newRun() {
        Run run = new Run(new QueryContext(session.settings()));
        runs.add(run);
        run.context().onClose(() -> runs.remove(run));
        if (stopped) {
            run.context().cancel();
        }
        return run;
    }

    boolean isStopped() {
        return stopped;
    }

    /** Cancels all runs, present and future, without waiting for them. */
    void stop() {
        stopped = true;
        runs.forEach(run -> run.context().cancel());
    }

    void close() {
        stop();
        if (!freed.getAndSet(true)) {
            stopWatching.run();
            try (session) {
                runs.forEach(Run::close);
            } finally {
                runtime.release();
            }
        }
    }
}
