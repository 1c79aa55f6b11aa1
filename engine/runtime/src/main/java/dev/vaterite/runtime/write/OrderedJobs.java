package dev.vaterite.runtime.write;

import dev.vaterite.runtime.context.Parallel;
import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.context.Reservation;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.spill.MemoryShare;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BatchCursor;
import dev.vaterite.runtime.write.format.FileEncoder;
import dev.vaterite.runtime.write.staging.OutputFile;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Encodes on the query's threads, and applies the results in order on the one thread that calls this class. That thread
 * waits whenever all threads are busy or memory is short, which holds back the reading.
 */
final class OrderedJobs implements AutoCloseable {
    /** So much may be held even when the limit is spent, like a batch in flight. */
    private static final long ALWAYS_ALLOWED = 16 << 20;

    private final QueryContext context;
    private final int threads;
    private final Semaphore turns;
    private final MemoryShare memory;
    private final Reservation fileMemory;
    private final Deque<Job> queue = new ArrayDeque<>();
    private @Nullable PieceJob open;
    private int encoding;

    /** A step that only writes claims no memory. */
    private record Job(CompletableFuture<Runnable> result, long memory) {}

    OrderedJobs(QueryContext context) {
        this.context = context;
        this.threads = context.settings().threads();
        this.turns = new Semaphore(threads, true);
        this.memory = new MemoryShare(context);
        this.fileMemory = context.reserve();
    }

    /** The same rows, made in turns with the jobs, so that both together keep to the query's number of threads. */
    Pipeline paced(Pipeline rows) {
        return rows.through(cursor -> new BatchCursor() {
            @Override
            public @Nullable Batch next() {
                turns.acquireUninterruptibly();
                try {
                    Batch batch = cursor.next();
                    return batch == null ? null : Batch.of(batch.size(), batch.columns());
                } finally {
                    turns.release();
                }
            }

            @Override
            public void close() {
                cursor.close();
            }
        });
    }

    /** Claims memory for a job to come, waiting for earlier jobs if need be. */
    boolean tryClaim(long bytes) {
        while (!queue.isEmpty() && queue.element().result().isDone()) {
            applyOldest();
        }
        while (!memory.tryAdd(bytes)) {
            if (queue.isEmpty()) {
                return false;
            }
            applyOldest();
        }
        return true;
    }

    /** Claims memory that the writer cannot do without. */
    void claim(long bytes) {
        if (tryClaim(bytes)) {
            return;
        }
        if (bytes > ALWAYS_ALLOWED && bytes > context.availableMemory()) {
            throw new VateriteException(
                    ErrorCode.OUT_OF_MEMORY,
                    "writing one row needs " + (bytes >> 20)
                            + " MB, which is more than is left under memory_limit; raise it, or the heap");
        }
        memory.add(bytes);
    }

    /** Accounts for what the open file keeps until it ends. */
    void holdForFile(long bytes) {
        if (!fileMemory.tryResize(bytes) && bytes > ALWAYS_ALLOWED) {
            fileMemory.resize(bytes, "the footer of a file with so many row groups");
        }
    }

    /** Adds rows, and the memory that was claimed for them, to the open piece or else to a new one. */
    void add(Batch rows, long claimed, FileEncoder file) {
        if (open == null) {
            while (encoding >= threads) {
                applyOldest();
            }
            open = new PieceJob(file, this::runInTurn);
        }
        open.add(rows, claimed);
    }

    /** Ends the open piece, if there is one. It is written in its turn, and then its memory is given back. */
    void endPiece(Consumer<Consumer<OutputFile>> write) {
        if (open != null) {
            queue.add(new Job(open.finish().thenApply(piece -> () -> write.accept(piece)), open.memory()));
            open = null;
            encoding++;
        }
    }

    private void runInTurn(Runnable step) {
        if (threads == 1) {
            step.run();
            return;
        }
        context.runtime().threads().execute(() -> {
            turns.acquireUninterruptibly();
            try {
                step.run();
            } finally {
                turns.release();
            }
        });
    }

    /** Queues a step that follows the results so far. */
    void then(Runnable step) {
        queue.add(new Job(CompletableFuture.completedFuture(step), 0));
    }

    void finish() {
        while (!queue.isEmpty()) {
            applyOldest();
        }
    }

    private void applyOldest() {
        context.checkCancelled();
        Job oldest = queue.remove();
        try {
            oldest.result().join().run();
        } catch (CompletionException e) {
            throw Parallel.rethrown(Objects.requireNonNull(e.getCause()));
        }
        encoding -= oldest.memory() > 0 ? 1 : 0;
        memory.add(-oldest.memory());
    }

    /** After a failure, waits for the jobs that still run and drops their results. */
    @Override
    public void close() {
        if (open != null) {
            await(open.abandon());
        }
        queue.forEach(job -> await(job.result()));
        queue.clear();
        memory.close();
        fileMemory.close();
    }

    private static void await(CompletableFuture<?> job) {
        job.handle((result, failure) -> true).join();
    }
}
