package dev.vaterite.runtime.sort;

import dev.vaterite.runtime.context.Parallel;
import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.spill.Concatenation;
import dev.vaterite.runtime.spill.MemoryShare;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.ConstantVector;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.Vector;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a sort has taken in. When they fill its memory they go to disk as one sorted run; the thread that does
 * that works in parallel while the others wait, so runs are as long as memory allows. Thread-safe.
 */
final class SortBuffer {
    private final SortLayout layout;
    private final long limit;
    private final QueryContext context;
    private final MemoryShare memory;
    private final List<Batch> chunks = new ArrayList<>();
    /** One for each chunk, or none. */
    private final List<Function<Vector, Selection>> retests = new ArrayList<>();

    private @Nullable SortedRuns runs;
    private long rows;
    private long bytes;
    /** Whether a chunk has rows of several arrivals. */
    private boolean mixed;

    private volatile @Nullable RowKeys bound;

    SortBuffer(SortLayout layout, long limit, QueryContext context) {
        this.layout = layout;
        this.limit = limit;
        this.context = context;
        this.memory = new MemoryShare(context);
    }

    /** A row that only earlier rows can displace from the first {@code limit}, once one is known. */
    @Nullable
    RowKeys bound() {
        return bound;
    }

    /** Takes an owned batch in the layout's columns, and perhaps its {@link RankFilter#retest}. */
    synchronized void add(Batch chunk, @Nullable Function<Vector, Selection> retest) {
        long needed = bytesOf(chunk);
        if (!memory.tryAdd(needed)) {
            spill();
            memory.add(needed);
        }
        keep(chunk, needed);
        if (retest != null) {
            retests.add(retest);
        }
        if (rows / 2 > limit && (bound == null || rows > Batch.ROWS)) {
            SortedBatch sorted = sortChunks(layout.types());
            Batch first = sorted.slice(0, (int) limit, layout.types().size()).copy();
            bound = layout.keysOf(first.slice(first.size() - 1, 1).copy());
            forgetChunks();
            memory.add(bytesOf(first));
            keep(first, bytesOf(first));
            mixed = true;
        }
    }

    /** Drops the rows that passed a filter only because better ones came later, or to another thread. */
    synchronized void retest() {
        int key = layout.keyColumn(layout.partitionKeys());
        List<Batch> narrowed = Parallel.map(context, retests.size(), number -> {
            Batch chunk = chunks.get(number);
            return chunk.narrow(retests.get(number).apply(chunk.column(key))).copy();
        });
        if (!narrowed.isEmpty()) {
            chunks.clear();
            forgetChunks();
            narrowed.stream().filter(chunk -> chunk.size() > 0).forEach(chunk -> keep(chunk, bytesOf(chunk)));
            memory.add(bytes);
        }
    }

    synchronized SortedRows finish() {
        if (runs == null) {
            SortedBatch sorted =
                    sortChunks(layout.types().subList(0, layout.types().size() - (mixed ? 0 : 1)));
            memory.add(-3L * Long.BYTES * rows);
            return new SortedRows.InMemory(sorted, memory);
        }
        spill();
        return new SortedRows.Merged(runs.merge(memory));
    }

    private void keep(Batch chunk, long size) {
        chunks.add(chunk);
        rows += chunk.size();
        bytes += size;
    }

    private void spill() {
        if (rows > 0) {
            if (runs == null) {
                runs = new SortedRuns(layout, memory.ceiling(), context);
            }
            runs.add(sortChunks(layout.types()), (int) Math.min(rows, limit));
            forgetChunks();
        }
    }

    private SortedBatch sortChunks(List<DataType> types) {
        if (!mixed) {
            chunks.sort(Comparator.comparingLong(SortBuffer::arrival));
        }
        return layout.sort(Concatenation.drain(types, chunks, context), !mixed, context);
    }

    private void forgetChunks() {
        memory.add(-bytes);
        rows = 0;
        bytes = 0;
        mixed = false;
        retests.clear();
    }

    private static long arrival(Batch chunk) {
        return ((ConstantVector) chunk.column(chunk.width() - 1))
                .value()
                .asLongs()
                .values()[0];
    }

    private static long bytesOf(Batch chunk) {
        return Concatenation.bytes(chunk) + (long) RowSorter.BYTES_PER_ROW * chunk.size();
    }
}
