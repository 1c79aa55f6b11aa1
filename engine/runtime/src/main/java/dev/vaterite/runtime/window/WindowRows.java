package dev.vaterite.runtime.window;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.sort.RowKeys;
import dev.vaterite.runtime.sort.SortLayout;
import dev.vaterite.runtime.sort.SortedBatch;
import dev.vaterite.runtime.sort.SortedRows;
import dev.vaterite.runtime.spill.MemoryShare;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BatchCursor;
import dev.vaterite.runtime.vector.Gather;
import java.util.BitSet;
import java.util.function.Supplier;

/**
 * A window's input in order, whether in memory or on disk.
 *
 * @param partitionStarts the position of each partition's first row, and {@code size}
 * @param peerStarts the same for each run of rows that tie
 * @param release frees the rows
 */
record WindowRows(int size, Supplier<RowReader> readers, BitSet partitionStarts, BitSet peerStarts, Runnable release) {
    static WindowRows of(SortedRows sorted, SortLayout layout, QueryContext context) {
        return sorted instanceof SortedRows.InMemory held
                ? inMemory(held.sorted(), held.memory())
                : paged(((SortedRows.Merged) sorted).rows(), layout, context);
    }

    private static WindowRows inMemory(SortedBatch sorted, MemoryShare memory) {
        RowReader reader = (column, positions, count) ->
                sorted.rows().column(column).gather(Gather.ints(sorted.order(), positions, count), count);
        return new WindowRows(
                sorted.size(),
                () -> reader,
                starts(sorted.breaks(), SortedBatch.NEW_PARTITION),
                starts(sorted.breaks(), SortedBatch.NEW_PEERS),
                memory::close);
    }

    private static BitSet starts(byte[] breaks, int least) {
        long[] words = new long[breaks.length / Long.SIZE + 1];
        for (int word = 0; word < words.length; word++) {
            int first = word * Long.SIZE;
            long bits = 0;
            for (int position = Math.min(breaks.length, first + Long.SIZE) - 1; position >= first; position--) {
                bits = bits << 1 | (least - 1 - breaks[position]) >>> 31;
            }
            words[word] = bits;
        }
        BitSet starts = BitSet.valueOf(words);
        starts.set(breaks.length);
        return starts;
    }

    private static WindowRows paged(Pipeline merged, SortLayout layout, QueryContext context) {
        MemoryShare memory = new MemoryShare(context);
        PagedRows rows = new PagedRows(layout.types(), memory, context);
        BitSet partitionStarts = new BitSet();
        BitSet peerStarts = new BitSet();
        try (BatchCursor cursor = merged.stream(context)) {
            RowKeys previous = null;
            int previousRow = 0;
            for (Batch batch = cursor.next(); batch != null; batch = cursor.next()) {
                int first = rows.size();
                rows.append(batch);
                memory.add(batch.size() / 2);
                RowKeys keys = layout.keysOf(batch);
                for (int row = 0; row < batch.size(); row++) {
                    byte kind = previous == null
                            ? SortedBatch.NEW_PARTITION
                            : layout.breakOf(keys.compare(row, previous, previousRow));
                    partitionStarts.set(first + row, kind == SortedBatch.NEW_PARTITION);
                    peerStarts.set(first + row, kind != SortedBatch.TIE);
                    previous = keys;
                    previousRow = row;
                }
            }
        }
        partitionStarts.set(rows.size());
        peerStarts.set(rows.size());
        return new WindowRows(rows.size(), rows::newReader, partitionStarts, peerStarts, () -> {
            rows.close();
            memory.close();
        });
    }
}
