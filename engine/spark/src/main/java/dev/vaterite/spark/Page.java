package dev.vaterite.spark;

import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BatchCursor;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one task hands the driver: its rows, and then perhaps an error.
 *
 * @param overflowed whether the rows were too many, in which case none is here
 */
record Page(
        List<byte[]> blocks, boolean overflowed, @Nullable Failure failure, List<Long> counts) implements Serializable {
    static Page of(Task task, long limit) {
        List<byte[]> blocks = new ArrayList<>();
        try {
            return fill(blocks, task.rows(), limit)
                    ? new Page(blocks, false, null, task.counts())
                    : new Page(List.of(), true, null, List.of());
        } catch (RuntimeException e) {
            return new Page(blocks, false, Failure.of(e, task.context()), task.counts());
        }
    }

    /** Encodes rows until they end or pass a limit, and says whether they ended. */
    static boolean fill(List<byte[]> blocks, Pipeline rows, long limit) {
        long bytes = 0;
        try (BatchCursor cursor = rows.inSequence()) {
            for (Batch batch = cursor.next(); batch != null; batch = cursor.next()) {
                byte[] block = Wire.encode(batch);
                bytes += block.length;
                if (bytes > limit) {
                    return false;
                }
                blocks.add(block);
            }
        }
        return true;
    }

    long bytes() {
        return blocks.stream().mapToLong(block -> block.length).sum();
    }
}
