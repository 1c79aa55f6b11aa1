package dev.vaterite.spark;

import dev.vaterite.runtime.context.QueryContext;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.spark.FutureAction;
import scala.jdk.javaapi.FutureConverters;

/** A Spark job under way. It is stopped as soon as its statement is, even while nobody waits for it. */
final class Job {
    private static final int WATCH_MILLIS = 25;

    private final FutureAction<?> action;
    private final Map<Integer, CompletableFuture<byte[]>> results;
    private final QueryContext context;
    private final CompletableFuture<Void> end = new CompletableFuture<>();

    /** {@code check} is called now and then, and stops the job by throwing. */
    Job(FutureAction<?> action, Map<Integer, CompletableFuture<byte[]>> results, Runnable check, QueryContext context) {
        this.action = action;
        this.results = results;
        this.context = context;
        context.runtime().threads().execute(() -> watch(check));
    }

    private void watch(Runnable check) {
        CompletableFuture<?> outcome = FutureConverters.asJava(action).toCompletableFuture();
        try {
            while (!hasEnded(outcome)) {
                context.checkCancelled();
                check.run();
            }
            end.complete(null);
        } catch (ExecutionException e) {
            end.completeExceptionally(Objects.requireNonNull(e.getCause()));
        } catch (InterruptedException | RuntimeException e) {
            end.completeExceptionally(e);
            action.cancel();
        }
    }

    private static boolean hasEnded(CompletableFuture<?> outcome) throws ExecutionException, InterruptedException {
        try {
            outcome.get(WATCH_MILLIS, TimeUnit.MILLISECONDS);
            return true;
        } catch (TimeoutException e) {
            return false;
        }
    }

    void await() {
        await(end);
    }

    /** Waits for one task's result, and forgets it. */
    <T> T take(int task, Class<T> type) {
        CompletableFuture<byte[]> result = Objects.requireNonNull(results.get(task));
        await(CompletableFuture.anyOf(result, end));
        results.remove(task);
        return Wire.read(result.join(), type);
    }

    private void await(CompletableFuture<?> event) {
        try {
            event.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            context.checkCancelled();
        } catch (ExecutionException e) {
            throw Failure.ofJob(Objects.requireNonNull(e.getCause()));
        }
    }

    /** Whether all of its tasks have ended well. */
    boolean succeeded() {
        return action.value().exists(outcome -> outcome.isSuccess());
    }

    void cancel() {
        if (!action.isCompleted()) {
            action.cancel();
        }
    }
}
