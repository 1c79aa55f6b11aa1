package dev.vaterite.runtime.aggregate;

import dev.vaterite.runtime.context.Parallel;
import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.spill.SharedSplits;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.Selection;
import java.util.ArrayList;
import java.util.List;

/**
 * Merges the tables of a few threads without building another. A group hands its state to the first table that has its
 * key, and is a result itself if that is its own.
 */
final class InPlaceMerge {
    /** Each group is looked up in all tables before its own, so with more it is cheaper to divide them by partition. */
    static final int MOST_TABLES = 4;

    private static final int SPLIT_GROUPS = 4 * Batch.ROWS;

    private record Range(int table, int from, int count) {}

    private final List<GroupTable> tables;
    private final QueryContext context;

    private InPlaceMerge(List<GroupTable> tables, QueryContext context) {
        this.tables = tables;
        this.context = context;
    }

    /** The aggregation's results. {@code release} runs once they have been read. */
    static Pipeline results(List<GroupTable> tables, QueryContext context, Runnable release) {
        List<Range> ranges = new ArrayList<>();
        for (int table = 0; table < tables.size(); table++) {
            int size = tables.get(table).size();
            for (int from = 0; from < size; from += SPLIT_GROUPS) {
                ranges.add(new Range(table, from, Math.min(SPLIT_GROUPS, size - from)));
            }
        }
        InPlaceMerge merge = new InPlaceMerge(tables, context);
        List<int[]> kept = Parallel.map(context, ranges.size(), index -> merge.handOver(ranges.get(index)));
        return SharedSplits.of(
                ranges.size(), index -> tables.get(ranges.get(index).table()).results(kept.get(index)), release);
    }

    /** Returns the groups that no earlier table has. */
    private int[] handOver(Range range) {
        int[] groups = Selection.run(range.from(), range.count());
        for (GroupTable earlier : tables.subList(0, range.table())) {
            context.checkCancelled();
            Selection unknown = earlier.mergeKnown(tables.get(range.table()).statesAtOnce(groups));
            groups = unknown.pick(groups);
        }
        return groups;
    }
}
