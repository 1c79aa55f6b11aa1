package dev.vaterite.runtime.sort;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.spill.SharedSplits;
import dev.vaterite.runtime.vector.Batch;
import java.util.List;

/** Runs {@link Plan.Sort}. Rows that tie keep the order of the input. */
public final class Sorting {
    private static final int SPLIT_ROWS = 8 * Batch.ROWS;

    private Sorting() {}

    /** Reads all of the input. The output's splits gather their rows as they are read. */
    public static Pipeline run(Plan.Sort plan, Pipeline input, QueryContext context) {
        long limit = plan.limit();
        if (limit == 0) {
            return new Pipeline(List.of());
        }
        SortLayout layout = new SortLayout(plan.types(), List.of(), plan.keys());
        int width = layout.inputWidth();
        SortedRows rows = SortedRows.of(input, layout, limit, limit, context);
        if (rows instanceof SortedRows.InMemory held) {
            SortedBatch sorted = held.sorted();
            int size = (int) Math.min(limit, sorted.size());
            return SharedSplits.of(
                    (size + SPLIT_ROWS - 1) / SPLIT_ROWS,
                    split -> sorted.read(split * SPLIT_ROWS, Math.min(size, (split + 1) * SPLIT_ROWS), width),
                    held.memory()::close);
        }
        Pipeline merged =
                ((SortedRows.Merged) rows).rows().through(cursor -> cursor.map(batch -> batch.firstColumns(width)));
        return limit == Plan.UNLIMITED ? merged : merged.limit(0, limit, context);
    }
}
