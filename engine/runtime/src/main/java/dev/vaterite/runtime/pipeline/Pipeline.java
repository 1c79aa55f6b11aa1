package dev.vaterite.runtime.pipeline;

import dev.vaterite.runtime.context.Parallel;
import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BatchCursor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Rows, in splits that can be read in parallel. Their order is that of the splits, and then of each split's batches.
 * A streaming operator wraps each split; a blocking one consumes the pipeline and returns another. It is read once.
 */
public record Pipeline(List<Split> splits) {
    public static Pipeline of(Split split) {
        return new Pipeline(List.of(split));
    }

    /** Owned batches, shared out over enough splits to keep the threads busy. */
    public static Pipeline of(List<Batch> batches, QueryContext context) {
        int each = Math.max(1, batches.size() / (4 * context.settings().threads()));
        List<Split> splits = new ArrayList<>();
        for (int from = 0; from < batches.size(); from += each) {
            List<Batch> part = batches.subList(from, Math.min(batches.size(), from + each));
            splits.add(() -> BatchCursor.of(part));
        }
        return new Pipeline(splits);
    }

    /** Wraps each split's cursor as it opens. State made inside {@code operator} belongs to that split alone. */
    public Pipeline through(UnaryOperator<BatchCursor> operator) {
        return new Pipeline(splits.stream()
                .<Split>map(split -> () -> {
                    BatchCursor input = split.open();
                    try {
                        return operator.apply(input);
                    } catch (RuntimeException e) {
                        input.close();
                        throw e;
                    }
                })
                .toList());
    }

    /** Every batch, in order, on the calling thread alone. */
    public BatchCursor inSequence() {
        return Split.inTurn(splits.iterator());
    }

    /** Feeds every batch, in no particular order, to one sink for each thread, and returns the sinks: at least one. */
    public <S extends Consumer<Batch>> List<S> consume(QueryContext context, Supplier<S> newSink) {
        return Parallel.run(
                context,
                splits.size(),
                newSink,
                (sink, index) -> drain(splits.get(index).open(), context, sink));
    }

    /** Every batch, in order, while other threads work a bounded way ahead. These batches are owned, not borrowed. */
    public BatchCursor stream(QueryContext context) {
        OrderedStream stream = new OrderedStream(splits, context);
        context.onClose(stream::close);
        return stream;
    }

    /** At most {@code count} rows, from the one at {@code offset} on. */
    public Pipeline limit(long offset, long count, QueryContext context) {
        return of(() -> new LimitCursor(this, offset, count, context));
    }

    /** Feeds a cursor's batches to a sink, and closes it. */
    public static void drain(BatchCursor cursor, QueryContext context, Consumer<Batch> sink) {
        try (cursor) {
            for (Batch batch = cursor.next(); batch != null; batch = cursor.next()) {
                context.checkCancelled();
                sink.accept(batch);
            }
        }
    }
}
