package dev.vaterite.runtime.sort;

import dev.vaterite.runtime.context.Parallel;
import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.spill.Concatenation;
import dev.vaterite.runtime.spill.MemoryShare;
import dev.vaterite.runtime.spill.SharedSplits;
import dev.vaterite.runtime.spill.SpillFile;
import dev.vaterite.runtime.vector.Batch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sorted runs on disk, and their merge.
 *
 * <p>The last key of every block stays in memory. Those keys cut the whole order into ranges of a few blocks from each
 * run, and a range is read, trimmed and sorted on its own. So the merge is parallel and has no loop over single rows.
 */
final class SortedRuns {
    private static final int LEAST_BLOCK_ROWS = 8;
    private static final long HUGE_BLOCK_BYTES = 256 << 10;

    private final SortLayout layout;
    private final QueryContext context;
    private final long blockBytes;
    private long largestBlockBytes;
    private final Deque<Run> runs = new ArrayDeque<>();

    private record Block(int number, RowKeys last) {}

    private record Run(SpillFile file, List<Block> blocks) {}

    /** The rows after one key, up to and with another. Null stands for no bound. */
    private record KeyRange(
            @Nullable RowKeys after, @Nullable RowKeys through) {}

    SortedRuns(SortLayout layout, long memoryBytes, QueryContext context) {
        this.layout = layout;
        this.context = context;
        this.blockBytes = Math.max(
                4 << 10,
                Math.min(256 << 10, memoryBytes / 512 / context.settings().threads()));
    }

    /** Writes the first {@code count} rows as a run. */
    void add(SortedBatch sorted, int count) {
        SpillFile file = new SpillFile(layout.types(), context);
        int each = blockRows(sorted);
        largestBlockBytes = Math.max(largestBlockBytes, each * rowBytes(sorted));
        runs.add(new Run(
                file,
                Parallel.map(
                        context,
                        (count + each - 1) / each,
                        block -> write(sorted, block * each, Math.min(count, (block + 1) * each), file))));
    }

    /** All rows in order, with all the layout's columns. The files and the memory are freed once they have been read. */
    Pipeline merge(MemoryShare memory) {
        // A range has four blocks for each run, and each thread holds one range twice over while it sorts.
        long bytesPerRun =
                8 * Math.max(blockBytes, largestBlockBytes) * context.settings().threads();
        int mostRuns = (int) Math.max(4, memory.ceiling() / bytesPerRun);
        memory.add(Math.min(mostRuns, runs.size()) * bytesPerRun);
        while (runs.size() > mostRuns) {
            runs.add(combine(Stream.generate(runs::remove)
                    .limit(Math.min(mostRuns, runs.size() - mostRuns + 1))
                    .toList()));
        }
        List<Run> last = List.copyOf(runs);
        List<KeyRange> ranges = divide(last);
        return SharedSplits.of(
                ranges.size(),
                range -> {
                    SortedBatch sorted = read(last, ranges.get(range));
                    return sorted.read(0, sorted.size(), layout.types().size());
                },
                () -> {
                    last.forEach(run -> run.file.close());
                    memory.close();
                });
    }

    private Run combine(List<Run> group) {
        SpillFile file = new SpillFile(layout.types(), context);
        List<KeyRange> ranges = divide(group);
        List<List<Block>> written = Parallel.map(context, ranges.size(), range -> {
            SortedBatch sorted = read(group, ranges.get(range));
            List<Block> blocks = new ArrayList<>();
            int each = blockRows(sorted);
            for (int from = 0; from < sorted.size(); from += each) {
                blocks.add(write(sorted, from, Math.min(sorted.size(), from + each), file));
            }
            return blocks;
        });
        group.forEach(run -> run.file.close());
        return new Run(file, written.stream().flatMap(List::stream).toList());
    }

    private static long rowBytes(SortedBatch sorted) {
        return sorted.rows().retainedBytes() / Math.max(1, sorted.size()) + RowSorter.BYTES_PER_ROW;
    }

    private int blockRows(SortedBatch sorted) {
        long rowBytes = rowBytes(sorted);
        long least = Math.max(1, Math.min(LEAST_BLOCK_ROWS, HUGE_BLOCK_BYTES / rowBytes));
        return (int) Math.max(least, Math.min(Batch.ROWS, blockBytes / rowBytes));
    }

    private Block write(SortedBatch sorted, int from, int to, SpillFile file) {
        int width = layout.types().size();
        Batch last = sorted.slice(to - 1, to, width);
        Batch owned = Batch.lazy(
                1, width, (column, rows) -> last.column(column).flat().copy());
        return new Block(file.write(sorted.slice(from, to, width)), layout.keysOf(owned));
    }

    private static List<KeyRange> divide(List<Run> group) {
        List<RowKeys> fences = group.stream()
                .flatMap(run -> run.blocks.stream())
                .map(Block::last)
                .sorted((first, second) -> first.compare(0, second, 0))
                .toList();
        List<KeyRange> ranges = new ArrayList<>();
        RowKeys after = null;
        int blocksEach = 3 * group.size();
        for (int fence = blocksEach - 1; fence < fences.size() - 1; fence += blocksEach) {
            ranges.add(new KeyRange(after, fences.get(fence)));
            after = fences.get(fence);
        }
        ranges.add(new KeyRange(after, null));
        return ranges;
    }

    private SortedBatch read(List<Run> group, KeyRange range) {
        List<Batch> parts = new ArrayList<>();
        for (Run run : group) {
            int first = range.after == null ? 0 : blocksThrough(run, range.after);
            int end = range.through == null
                    ? run.blocks.size()
                    : Math.min(run.blocks.size(), blocksThrough(run, range.through) + 1);
            for (int block = first; block < end; block++) {
                Batch rows = run.file.read(run.blocks.get(block).number);
                int from = block == first && range.after != null ? rowsThrough(rows, range.after) : 0;
                int to = block == end - 1 && range.through != null ? rowsThrough(rows, range.through) : rows.size();
                parts.add(rows.slice(from, to - from));
            }
        }
        return layout.sort(Concatenation.drain(layout.types(), parts, context), false, context);
    }

    private static int blocksThrough(Run run, RowKeys key) {
        return Bisection.firstFailing(
                0, run.blocks.size(), block -> run.blocks.get(block).last.compare(0, key, 0) <= 0);
    }

    private int rowsThrough(Batch rows, RowKeys key) {
        RowKeys keys = layout.keysOf(rows);
        return Bisection.firstFailing(0, rows.size(), row -> keys.compare(row, key, 0) <= 0);
    }
}
