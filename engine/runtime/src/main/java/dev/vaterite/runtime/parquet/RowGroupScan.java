package dev.vaterite.runtime.parquet;

import dev.vaterite.runtime.context.Counter;
import dev.vaterite.runtime.parquet.io.FileWindow;
import dev.vaterite.runtime.parquet.page.Chunk;
import dev.vaterite.runtime.parquet.prune.RowRanges;
import dev.vaterite.runtime.parquet.schema.Node;
import dev.vaterite.runtime.parquet.schema.RowGroupEntry;
import dev.vaterite.runtime.pipeline.Split;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the splits of one row group share. It is let go when the last of them closes. Thread-safe. */
final class RowGroupScan {
    private final FileScan scan;
    private final RowGroupEntry group;
    private final Map<Integer, Chunk> chunks = new HashMap<>();
    private int unfinishedSplits;
    private @Nullable RowRanges candidates;

    RowGroupScan(FileScan scan, RowGroupEntry group) {
        this.scan = scan;
        this.group = group;
    }

    FileScan scan() {
        return scan;
    }

    RowGroupEntry group() {
        return group;
    }

    synchronized Split split(long from, long to) {
        unfinishedSplits++;
        return () -> new SplitCursor(this, RowRanges.between(from, to));
    }

    synchronized Chunk chunk(Node.Leaf leaf) {
        return chunks.computeIfAbsent(leaf.index(), unused -> new Chunk(leaf, group));
    }

    /** The rows that the page indexes do not rule out. */
    synchronized RowRanges candidates(FileWindow file) {
        if (candidates == null) {
            candidates = scan.pruner().rows(group, this::chunk, file);
            scan.context().count(Counter.ROW_GROUPS_READ, 1);
        }
        return candidates;
    }

    synchronized void splitFinished() {
        if (--unfinishedSplits == 0) {
            chunks.clear();
        }
    }
}
