package dev.vaterite.runtime.vector;

import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A stream of batches, pulled by one thread at a time, though not always the same one. */
@FunctionalInterface
public interface BatchCursor extends AutoCloseable {
    /** The next batch, which is never empty and is borrowed until the next call; or null at the end. */
    @Nullable
    Batch next();

    @Override
    default void close() {}

    static BatchCursor of(List<Batch> batches) {
        Iterator<Batch> remaining =
                batches.stream().filter(batch -> batch.size() > 0).iterator();
        return () -> remaining.hasNext() ? remaining.next() : null;
    }

    /** A batch for each piece of a range of rows, made from the piece's start and end. */
    static BatchCursor ofRange(int from, int to, BiFunction<Integer, Integer, Batch> piece) {
        Iterator<Long> starts = LongStream.iterate(from, start -> start < to, start -> start + Batch.ROWS)
                .iterator();
        return () -> {
            if (!starts.hasNext()) {
                return null;
            }
            long start = starts.next();
            return piece.apply((int) start, (int) Math.min(to, start + Batch.ROWS));
        };
    }

    /** The same batches. The first close also runs an action, and lets go of this cursor. */
    default BatchCursor closing(Runnable action) {
        return new ClosingCursor(this, action);
    }

    /** Turns each batch into one other. Empty results are dropped. */
    default BatchCursor map(UnaryOperator<Batch> step) {
        return flatMap(batch -> {
            Batch result = step.apply(batch);
            Iterator<Batch> once = (result.size() == 0 ? List.<Batch>of() : List.of(result)).iterator();
            return () -> once.hasNext() ? once.next() : null;
        });
    }

    /** Turns each batch into any number of others. The cursors that {@code step} returns need no closing. */
    default BatchCursor flatMap(Function<Batch, BatchCursor> step) {
        BatchCursor input = this;
        return new BatchCursor() {
            private BatchCursor current = () -> null;

            @Override
            public @Nullable Batch next() {
                Batch output = current.next();
                while (output == null) {
                    current = () -> null;
                    Batch batch = input.next();
                    if (batch == null) {
                        return null;
                    }
                    current = step.apply(batch);
                    output = current.next();
                }
                return output;
            }

            @Override
            public void close() {
                input.close();
            }
        };
    }
}
