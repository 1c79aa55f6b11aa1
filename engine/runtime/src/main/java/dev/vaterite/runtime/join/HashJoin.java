package dev.vaterite.runtime.join;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.pipeline.Split;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.spill.MemoryShare;
import dev.vaterite.runtime.spill.SharedSplits;
import dev.vaterite.runtime.spill.SpillFile;
import dev.vaterite.runtime.vector.Batch;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Runs {@link Plan.Join}. When the right side does not fit in memory, both sides go to disk in partitions by key, and
 * each pair of partitions is a smaller join. One that partitioning cannot shrink is left to {@link BlockJoin}.
 */
public final class HashJoin {
    private static final int SPLIT_ROWS = 8 * Batch.ROWS;

    private final JoinLayout layout;
    private final QueryContext context;

    private HashJoin(JoinLayout layout, QueryContext context) {
        this.layout = layout;
        this.context = context;
    }

    /**
     * Reads all of the right side, and only then starts the left, if it is needed at all.
     *
     * @param left is given hints over its columns
     */
    public static Pipeline run(
            Plan.Join plan, Function<List<KeyHint>, Pipeline> left, Pipeline right, QueryContext context) {
        JoinLayout layout = new JoinLayout(plan);
        return new HashJoin(layout, context)
                .join(left, right.through(rows -> layout.keep(rows, context)), Long.MAX_VALUE, 0);
    }

    private Pipeline join(Function<List<KeyHint>, Pipeline> left, Pipeline keptRows, long expectedRows, int level) {
        BuildSide right = new BuildSide(layout, expectedRows, level, context);
        keptRows.consume(context, () -> right);
        if (right.rows() == 0 && !layout.kind().keepsUnmatchedLeft()) {
            return new Pipeline(List.of());
        }
        if (!right.isSpilled()) {
            BuildTable table = right.toTable();
            return probe(left.apply(table.hints()), table, right.memory());
        }
        List<SpillFile> rightFiles = right.toFiles();
        List<SpillFile> leftFiles = right.partitionAlike(left.apply(right.hints()));
        long rows = right.rows();
        return new Pipeline(IntStream.range(0, rightFiles.size())
                .mapToObj(part -> joinFiles(leftFiles.get(part), rightFiles.get(part), rows, level + 1))
                .toList());
    }

    private Split joinFiles(SpillFile left, SpillFile right, long parentRows, int level) {
        boolean divisible = right.batches() > 1 && right.rows() <= parentRows / 4 * 3;
        Supplier<Iterator<Split>> steps = () -> divisible
                ? join(hints -> left.pipeline(), right.pipeline(), right.rows(), level)
                        .splits()
                        .iterator()
                : new BlockJoin(layout, left, right, context);
        return () -> Split.inTurn(steps.get()).closing(() -> {
            left.close();
            right.close();
        });
    }

    private Pipeline probe(Pipeline left, BuildTable table, MemoryShare memory) {
        Pipeline output = left.through(rows -> rows.flatMap(new Probe(layout, table, context)::match));
        if (!layout.kind().outputsLeft() || output.splits().isEmpty()) {
            output.<Consumer<Batch>>consume(context, () -> nothing -> {});
            return SharedSplits.of(
                    (table.size() + SPLIT_ROWS - 1) / SPLIT_ROWS,
                    split -> table.remainder(split * SPLIT_ROWS, Math.min(table.size(), (split + 1) * SPLIT_ROWS)),
                    memory::close);
        }
        // The split that finishes last goes on to the unmatched right rows: one that waited for it could block the
        // rest.
        AtomicInteger unfinished = new AtomicInteger(output.splits().size());
        Split remainder = () -> table.remainder(unfinished.decrementAndGet() == 0 ? 0 : table.size(), table.size());
        return SharedSplits.of(
                output.splits().size(),
                split -> Split.inTurn(
                        List.of(output.splits().get(split), remainder).iterator()),
                memory::close);
    }
}
