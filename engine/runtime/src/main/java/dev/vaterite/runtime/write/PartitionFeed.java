package dev.vaterite.runtime.write;

import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BytesVector;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Takes rows that are sorted by their last column, a folder's path, and starts a file wherever that changes. */
final class PartitionFeed {
    private final Function<String, FileFeed> files;
    private byte[] path = {};
    private @Nullable FileFeed file;
    private long rows;

    PartitionFeed(Function<String, FileFeed> files) {
        this.files = files;
    }

    void add(Batch batch) {
        BytesVector paths = batch.column(batch.width() - 1).asBytes();
        Batch data = Batch.of(batch.size(), Arrays.copyOf(batch.columns(), batch.width() - 1));
        for (int from = 0; from < batch.size(); ) {
            if (file == null || !isCurrent(paths, from)) {
                finish();
                path = paths.bytes(from);
                file = files.apply(paths.string(from));
            }
            int to = from + 1;
            while (to < batch.size() && isCurrent(paths, to)) {
                to++;
            }
            // A copy lets go of the other partitions' rows.
            file.add(
                    to - from == batch.size()
                            ? data
                            : data.slice(from, to - from).copy());
            from = to;
        }
    }

    private boolean isCurrent(BytesVector paths, int row) {
        int offset = paths.offsets()[row];
        return Arrays.equals(paths.data(), offset, offset + paths.lengths()[row], path, 0, path.length);
    }

    /** Ends the current file, and returns the number of rows in all files. */
    long finish() {
        if (file != null) {
            rows += file.finish();
            file = null;
        }
        return rows;
    }
}
