package dev.vaterite.spark;

import dev.vaterite.runtime.expression.Projection;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.spill.Scatter;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BatchCursor;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.spark.util.CollectionAccumulator;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** A task's rows as the records of a shuffle: each a key, and an encoded batch or a {@link Failure}. */
final class ShuffleOutput implements Iterator<Tuple2<Integer, Object>> {
    private static final long BUFFER_BYTES = 16 << 20;

    private final Task task;
    private final Routing routing;
    private final CollectionAccumulator<Report> reports;
    private final Deque<Tuple2<Integer, Object>> ready = new ArrayDeque<>();
    private final Consumer<Batch> router;
    private final Scatter scatter;
    private final BatchCursor rows;
    private long bytes;
    private int page;
    private long bytesBeforePage;
    private boolean ended;

    /** What the driver learns of a task that has ended. */
    record Report(
            int task,
            long bytes,
            int pages,
            List<Long> counts,
            @Nullable Failure failure) implements Serializable {}

    ShuffleOutput(Task task, Routing routing, CollectionAccumulator<Report> reports) {
        this.task = task;
        this.routing = routing;
        this.reports = reports;
        this.rows = Pipeline.of(() -> task.rows().inSequence()).inSequence();
        this.scatter =
                new Scatter(task.plan().types(), routing.partitions(), BUFFER_BYTES / routing.partitions(), this::emit);
        if (routing instanceof Routing.ByKeys byKeys) {
            Projection keys = new Projection(byKeys.keys(), task.context());
            this.router = batch -> scatter.add(batch, byKeys.partitionsOf(keys.evaluate(batch), batch.size()));
        } else {
            this.router = batch -> addToPage(batch, ((Routing.InOrder) routing).pageBytes());
        }
        task.context().onClose(rows::close);
    }

    @Override
    public boolean hasNext() {
        while (ready.isEmpty() && !ended) {
            try {
                advance();
            } catch (RuntimeException e) {
                fail(Failure.of(e, task.context()));
            }
        }
        return !ready.isEmpty();
    }

    @Override
    public Tuple2<Integer, Object> next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        return ready.remove();
    }

    private void advance() {
        task.context().checkCancelled();
        Batch batch = rows.next();
        if (batch == null) {
            scatter.flush();
            end(null);
        } else {
            router.accept(batch);
        }
    }

    private void addToPage(Batch batch, long pageBytes) {
        if (bytes - bytesBeforePage >= pageBytes) {
            page++;
            bytesBeforePage = bytes;
        }
        emit(batch, page);
    }

    private void emit(Batch batch, int key) {
        byte[] block = Wire.encode(batch);
        bytes += block.length;
        ready.add(new Tuple2<>(key, block));
    }

    /** Whoever would have read the rows that are missing meets the failure. */
    private void fail(Failure failure) {
        (routing instanceof Routing.ByKeys ? IntStream.range(0, routing.partitions()) : IntStream.of(page))
                .forEach(key -> ready.add(new Tuple2<>(key, failure)));
        end(failure);
    }

    private void end(@Nullable Failure failure) {
        ended = true;
        reports.add(new Report(task.index(), bytes, page + 1, task.counts(), failure));
    }
}
