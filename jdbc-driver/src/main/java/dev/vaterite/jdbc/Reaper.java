package dev.vaterite.jdbc;

import dev.vaterite.runtime.context.SharedRuntime;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Frees what a connection or result set held once the program has dropped it unclosed. Unlike that of a {@code
 * Cleaner}, its thread ends as soon as the last connection is closed.
 */
final class Reaper implements SharedRuntime.Closing {
    private final ReferenceQueue<Object> dropped = new ReferenceQueue<>();
    private final Map<Reference<?>, Runnable> actions = new ConcurrentHashMap<>();
    private final Reference<Object> end = new PhantomReference<>(this, dropped);

    private Reaper() {}

    /** Runs {@code free}, which must not refer to {@code owner}, when that is unreachable. The result calls it off. */
    static Runnable watch(SharedRuntime runtime, Object owner, Runnable free) {
        Reaper reaper = runtime.service(Reaper.class, () -> {
            Reaper started = new Reaper();
            runtime.threads().execute(started::reap);
            return started;
        });
        Reference<Object> reference = new PhantomReference<>(owner, reaper.dropped);
        reaper.actions.put(reference, free);
        return () -> reaper.actions.remove(reference);
    }

    @Override
    public void close() {
        end.enqueue();
    }

    private void reap() {
        while (true) {
            try {
                Reference<?> reference = dropped.remove();
                if (reference == end) {
                    return;
                }
                Runnable free = actions.remove(reference);
                if (free != null) {
                    free.run();
                }
            } catch (InterruptedException | RuntimeException | OutOfMemoryError ignored) {
                // Nobody is left to tell, and other owners still depend on this thread.
            }
        }
    }
}
