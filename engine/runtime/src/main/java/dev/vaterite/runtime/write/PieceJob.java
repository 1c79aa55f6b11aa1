package dev.vaterite.runtime.write;

import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.write.format.FileEncoder;
import dev.vaterite.runtime.write.format.PieceEncoder;
import dev.vaterite.runtime.write.staging.OutputFile;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** Encodes one piece while its rows are still arriving: one step after another, each on any thread. */
final class PieceJob {
    private final Executor steps;
    private final CompletableFuture<PieceEncoder> encoder;
    private CompletableFuture<PieceEncoder> latest;
    private long memory;

    PieceJob(FileEncoder file, Executor steps) {
        this.steps = steps;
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

    private <T> CompletableFuture<T> closing(CompletableFuture<T> last) {
        return last.whenComplete((result, failure) -> {
            if (!encoder.isCompletedExceptionally()) {
                encoder.join().close();
            }
        });
    }
}
