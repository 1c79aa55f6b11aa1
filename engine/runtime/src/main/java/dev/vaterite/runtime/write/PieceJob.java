package dev.vaterite.runtime.write;

import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.write.format.FileEncoder;
import dev.vaterite.runtime.write.format.PieceEncoder;
import dev.vaterite.runtime.write.staging.OutputFile;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Encodes one piece while its rows are still arriving: one step after another, each on any thread. */
final class PieceJob {
    private final Executor threads;
    private final Executor steps = this::schedule;
    private final Deque<Runnable> ready = new ArrayDeque<>();
    private final CompletableFuture<PieceEncoder> encoder;
    private CompletableFuture<PieceEncoder> latest;
    private long memory;
    private boolean running;

    PieceJob(FileEncoder file, Executor threads) {
        this.threads = threads;
        this.encoder = CompletableFuture.supplyAsync(file::newPiece, steps);
        this.latest = encoder;
    }

    void add(Batch rows, long claimed) {
        memory += claimed;
        latest = latest.thenApplyAsync(
                piece -> {
                    piece.add(rows);
                    return piece;
                },
                steps);
    }

    /** The memory that was claimed for the rows so far. */
    long memory() {
        return memory;
    }

    /** What writes the piece, once the encoder is done and closed. */
    CompletableFuture<Consumer<OutputFile>> finish() {
        return closing(latest.thenApplyAsync(PieceEncoder::finish, steps));
    }

    CompletableFuture<?> abandon() {
        return closing(latest);
    }

    /** A thread stays with the piece while there is work, so rows are encoded while they are still in its cache. */
    private void schedule(Runnable step) {
        synchronized (this) {
            ready.add(step);
            if (running) {
                return;
            }
            running = true;
        }
        threads.execute(() -> {
            for (Runnable next = nextStep(); next != null; next = nextStep()) {
                next.run();
            }
        });
    }

    private synchronized @Nullable Runnable nextStep() {
        running = !ready.isEmpty();
        return ready.poll();
    }

    private <T> CompletableFuture<T> closing(CompletableFuture<T> last) {
        return last.whenComplete((result, failure) -> {
            if (!encoder.isCompletedExceptionally()) {
                encoder.join().close();
            }
        });
    }
}
