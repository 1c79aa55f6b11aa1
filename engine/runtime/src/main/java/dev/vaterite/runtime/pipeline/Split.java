package dev.vaterite.runtime.pipeline;

import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BatchCursor;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** A part of a pipeline that one thread reads: a row group, a range of a file, a partition of a hash table. */
@FunctionalInterface
public interface Split {
    /** Called at most once. A split holds no file open until then. */
    BatchCursor open();

    /** The batches of several splits. Each is asked for only when the one before has been read and closed. */
    static BatchCursor inTurn(Iterator<Split> splits) {
        return new BatchCursor() {
            private BatchCursor current = () -> null;

            @Override
            public @Nullable Batch next() {
                Batch batch = current.next();
                while (batch == null) {
                    close();
                    if (!splits.hasNext()) {
                        break;
                    }
                    current = splits.next().open();
                    batch = current.next();
                }
                return batch;
            }

            @Override
            public void close() {
                BatchCursor open = current;
                current = () -> null;
                open.close();
            }
        };
    }
}
