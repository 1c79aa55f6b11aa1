package dev.vaterite.runtime.context;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs numbered tasks on a query's threads, in rising order. The calling thread is one of them, so a short query never
 * waits for a long one to give up a thread.
 */
public final class Parallel {
    private final int tasks;
    private final AtomicInteger next = new AtomicInteger();
    private volatile int failedTask = Integer.MAX_VALUE;
    private @Nullable Throwable failure;

    private Parallel(int tasks) {
        this.tasks = tasks;
    }

    /** The results of all tasks, in task order. */
    public static <T> List<T> map(QueryContext context, int tasks, IntFunction<T> task) {
        List<T> results = new ArrayList<>(Collections.nCopies(tasks, null));
        run(context, tasks, () -> results, (shared, index) -> shared.set(index, task.apply(index)));
        return results;
    }

    /**
     * Gives each thread a state of its own, and returns the states: at least one. If tasks fail, the error is that of the
     * earliest, whatever the thread count.
     */
    public static <S> List<S> run(QueryContext context, int tasks, Supplier<S> newState, ObjIntConsumer<S> task) {
        Parallel parallel = new Parallel(tasks);
        int threads = Math.max(1, Math.min(tasks, context.settings().threads()));
        List<S> states = Stream.generate(newState).limit(threads).toList();
        Semaphore unstarted = new Semaphore(threads - 1);
        Semaphore ended = new Semaphore(0);
        for (S state : states.subList(1, threads)) {
            context.runtime().threads().execute(() -> {
                if (unstarted.tryAcquire()) {
                    try {
                        parallel.work(context, state, task);
                    } finally {
                        ended.release();
                    }
                }
            });
        }
        parallel.work(context, states.get(0), task);
        // Waking a thread can take longer than the tasks did, so one that has not started is not waited for.
        ended.acquireUninterruptibly(threads - 1 - unstarted.drainPermits());
        if (parallel.failure != null) {
            throw rethrown(parallel.failure);
        }
        return states;
    }

    /** Throws an error, or returns the unchecked exception, that another thread caught. */
    public static RuntimeException rethrown(Throwable failure) {
        if (failure instanceof Error error) {
            throw error;
        }
        return (RuntimeException) failure;
    }

    private <S> void work(QueryContext context, S state, ObjIntConsumer<S> task) {
        for (int index = next.getAndIncrement(); index < Math.min(tasks, failedTask); index = next.getAndIncrement()) {
            try {
                context.checkCancelled();
                task.accept(state, index);
            } catch (RuntimeException | Error e) {
                fail(index, e);
            }
        }
    }

    private synchronized void fail(int index, Throwable cause) {
        if (index < failedTask) {
            failedTask = index;
            failure = cause;
        }
    }
}
