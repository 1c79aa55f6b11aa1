package dev.vaterite.runtime.aggregate;

import dev.vaterite.runtime.context.Parallel;
import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.pipeline.Split;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.spill.MemoryShare;
import dev.vaterite.runtime.spill.SharedSplits;
import dev.vaterite.runtime.vector.BatchCursor;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Runs an aggregation whose calls have no DISTINCT and no ORDER BY; {@link Lowering} removes those. */
public final class HashAggregation {
    /** About as many groups as fit in a core's cache. */
    private static final int GROUPS_PER_PARTITION = 16 << 10;

    private static final int MOST_PARTITION_BITS = 7;

    private final Plan.Aggregate plan;
    private final QueryContext context;
    private final Overflow overflow;

    private final MemoryShare memory;

    private HashAggregation(Plan.Aggregate plan, QueryContext context) {
        this.plan = plan;
        this.context = context;
        this.overflow = new Overflow(plan, 0, context);
        this.memory = new MemoryShare(context);
    }

    public static Pipeline run(Plan.Aggregate plan, Pipeline input, QueryContext context) {
        boolean ordered = plan.calls().stream().anyMatch(call -> call.function().orderSensitive());
        return new HashAggregation(plan, context).aggregate(ordered ? Pipeline.of(() -> input.stream(context)) : input);
    }

    private Pipeline aggregate(Pipeline input) {
        List<SpillingTable> tables = input
                .consume(
                        context, () -> new GroupSink(plan, new SpillingTable(plan, overflow, memory, context), context))
                .stream()
                .map(GroupSink::groups)
                .toList();
        long groups = tables.stream().mapToLong(table -> table.table().size()).sum();
        if (!overflow.isUsed() && groups - tables.get(0).table().size() > GROUPS_PER_PARTITION) {
            return mergeByPartition(tables, groups);
        }
        SpillingTable first = tables.get(0);
        for (SpillingTable other : tables.subList(1, tables.size())) {
            mergeInto(first, other.table().states());
            other.release();
        }
        return new Pipeline(finish(first, overflow));
    }

    private void mergeInto(SpillingTable target, BatchCursor states) {
        Pipeline.drain(states, context, batch -> {
            target.table().merge(batch);
            target.settle();
        });
    }

    /** The results of a table that has seen all its rows, some of which may lie in its overflow. */
    private List<Split> finish(SpillingTable groups, Overflow spilled) {
        if (spilled.isUsed()) {
            groups.spill();
            return spilled.finish().stream()
                    .<Split>map(file -> () -> {
                        try (file) {
                            return merge(file.read(), spilled.deeper());
                        }
                    })
                    .toList();
        }
        int size = groups.table().size();
        int step = Math.max(GROUPS_PER_PARTITION, size / (4 * context.settings().threads()));
        return SharedSplits.of(
                        (size + step - 1) / step,
                        split -> groups.table().results(split * step, Math.min(size, (split + 1) * step)),
                        groups::release)
                .splits();
    }

    private BatchCursor merge(BatchCursor states, Overflow spilled) {
        SpillingTable merged = new SpillingTable(plan, spilled, memory, context);
        mergeInto(merged, states);
        return new Pipeline(finish(merged, spilled)).inSequence();
    }

    private Pipeline mergeByPartition(List<SpillingTable> tables, long groups) {
        int bits = Math.min(MOST_PARTITION_BITS, Long.SIZE - Long.numberOfLeadingZeros(groups / GROUPS_PER_PARTITION));
        List<int[][]> members = Parallel.map(
                context, tables.size(), index -> tables.get(index).table().partition(bits));
        IntFunction<BatchCursor> merger = partition -> {
            List<Split> parts = IntStream.range(0, tables.size())
                    .<Split>mapToObj(index -> () -> tables.get(index).table().states(members.get(index)[partition]))
                    .toList();
            return merge(new Pipeline(parts).inSequence(), overflow.deeper());
        };
        return SharedSplits.of(1 << bits, merger, () -> tables.forEach(SpillingTable::release));
    }
}
