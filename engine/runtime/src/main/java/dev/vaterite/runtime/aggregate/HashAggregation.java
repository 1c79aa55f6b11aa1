package dev.vaterite.runtime.aggregate;

import dev.vaterite.runtime.context.BlockPool;
import dev.vaterite.runtime.context.Parallel;
import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.pipeline.Split;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.spill.MemoryShare;
import dev.vaterite.runtime.spill.SharedSplits;
import dev.vaterite.runtime.spill.SpillFile;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BatchCursor;
import java.util.List;
import java.util.function.IntFunction;

/** Runs an aggregation that {@link Lowering} has made plain. */
public final class HashAggregation {
    /** About as many groups as fit in a core's cache. */
    private static final int CACHED_GROUPS = 16 << 10;

    private final Plan.Aggregate plan;
    private final QueryContext context;
    private final Overflow overflow;
    private final MemoryShare memory;
    private final Partitions partitions;

    private HashAggregation(Plan.Aggregate plan, QueryContext context) {
        this.plan = plan;
        this.context = context;
        this.overflow = new Overflow(plan, 0, context);
        this.memory = new MemoryShare(context);
        this.partitions = new Partitions(this::newTable, memory, context);
    }

    public static Pipeline run(Plan.Aggregate plan, Pipeline input, QueryContext context) {
        return new HashAggregation(plan, context).aggregate(input);
    }

    private SpillingTable newTable() {
        return new SpillingTable(plan, memory, context);
    }

    private Pipeline aggregate(Pipeline input) {
        boolean ordered = plan.calls().stream().anyMatch(call -> call.function().orderSensitive());
        Partitions shared =
                ordered || plan.keys().isEmpty() || memory.ceiling() < Partitions.LEAST_MEMORY ? null : partitions;
        List<GroupSink> sinks = (ordered ? Pipeline.of(() -> input.stream(context)) : input)
                .consume(context, () -> new GroupSink(newTable(), overflow, shared, memory, BlockPool.of(context)));
        boolean partitioned = partitions.isUsed()
                || sinks.stream().anyMatch(sink -> sink.buffer().bytes() > 0);
        if (partitioned && overflow.isUsed()) {
            Parallel.run(
                    context,
                    sinks.size(),
                    () -> sinks,
                    (all, index) -> all.get(index).flush());
            Parallel.run(
                    context,
                    PartitionBuffer.PARTITIONS,
                    () -> partitions,
                    (all, index) -> all.table(index).spill(overflow));
        }
        long toMerge = sinks.stream()
                .skip(1)
                .mapToLong(sink -> sink.groups().table().size())
                .sum();
        List<GroupTable> tables =
                sinks.stream().map(sink -> sink.groups().table()).toList();
        if (!overflow.isUsed()
                && !partitioned
                && toMerge > Batch.ROWS
                && tables.size() <= InPlaceMerge.MOST_TABLES
                && !tables.get(0).collectsRows()) {
            return InPlaceMerge.results(tables, context, () -> sinks.forEach(GroupSink::release));
        }
        if (!overflow.isUsed() && (partitioned || toMerge > CACHED_GROUPS)) {
            long parts = Math.max(2L * context.settings().threads(), toMerge / CACHED_GROUPS);
            int bits = Math.min(PartitionBuffer.BITS, Long.SIZE - Long.numberOfLeadingZeros(parts - 1));
            return mergeByPartition(sinks, partitioned ? PartitionBuffer.BITS : bits);
        }
        SpillingTable first = sinks.get(0).groups();
        for (GroupSink other : sinks.subList(1, sinks.size())) {
            first.mergeAll(other.groups().table().states(), overflow);
            other.release();
        }
        return finish(first, overflow);
    }

    private Pipeline mergeByPartition(List<GroupSink> sinks, int bits) {
        List<int[][]> members = Parallel.map(
                context,
                sinks.size(),
                index -> sinks.get(index).groups().table().partition(bits));
        IntFunction<BatchCursor> merger = partition -> {
            SpillingTable merged = partitions.table(partition);
            Overflow spilled = overflow.deeper();
            for (int i = 0; i < sinks.size(); i++) {
                merged.mergeAll(sinks.get(i).groups().table().states(members.get(i)[partition]), spilled);
                merged.addAll(sinks.get(i).buffer().read(partition), spilled);
            }
            return finish(merged, spilled).inSequence();
        };
        return SharedSplits.of(1 << bits, merger, () -> sinks.forEach(GroupSink::release));
    }

    /** The results of a table that has seen all its rows, some of which may lie in an overflow. */
    private Pipeline finish(SpillingTable groups, Overflow spilled) {
        if (spilled.isUsed()) {
            groups.spill(spilled);
            return new Pipeline(spilled.finish().stream()
                    .<Split>map(file -> () -> restore(file, spilled.deeper()))
                    .toList());
        }
        int size = groups.table().size();
        int step = Math.max(CACHED_GROUPS, size / (4 * context.settings().threads()));
        return SharedSplits.of(
                (size + step - 1) / step,
                split -> groups.table().results(split * step, Math.min(size, (split + 1) * step)),
                groups::release);
    }

    private BatchCursor restore(SpillFile file, Overflow spilled) {
        SpillingTable merged = newTable();
        try (file) {
            merged.mergeAll(file.read(), spilled);
        }
        return finish(merged, spilled).inSequence();
    }
}
