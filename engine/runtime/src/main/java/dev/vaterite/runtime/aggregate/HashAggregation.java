package dev.vaterite.runtime.aggregate;

import dev.vaterite.runtime.context.BlockPool;
import dev.vaterite.runtime.context.Parallel;
import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.hash.KeyHash;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.pipeline.Split;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.spill.MemoryShare;
import dev.vaterite.runtime.spill.SharedSplits;
import dev.vaterite.runtime.spill.SpillFile;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BatchCursor;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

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
            int bits = Math.min(PartitionBuffer.BITS, bitsFor(parts));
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
            BatchCursor states =
                    inTurn(sinks.size(), i -> sinks.get(i).groups().table().states(members.get(i)[partition]));
            BatchCursor rows = inTurn(sinks.size(), i -> sinks.get(i).buffer().read(partition));
            long rowCount = sinks.stream()
                    .mapToLong(sink -> sink.buffer().rows(partition))
                    .sum();
            int moreBits = Math.min(PartitionBuffer.BITS, bitsFor(rowCount / CACHED_GROUPS));
            return moreBits < 2 || partitions.isUsed()
                    ? merge(partitions.table(partition), states, rows)
                    : mergeInParts(states, rows, moreBits);
        };
        return SharedSplits.of(1 << bits, merger, () -> sinks.forEach(GroupSink::release));
    }

    /** Dividing a large partition again costs less than the cache misses of one table for all of it. */
    private BatchCursor mergeInParts(BatchCursor states, BatchCursor rows, int bits) {
        PartitionBuffer dividedStates = divide(states, bits);
        PartitionBuffer dividedRows = divide(rows, bits);
        long bytes = dividedStates.bytes() + dividedRows.bytes();
        memory.add(bytes);
        return inTurn(1 << bits, part -> merge(newTable(), dividedStates.read(part), dividedRows.read(part)))
                .closing(() -> {
                    dividedStates.clear();
                    dividedRows.clear();
                    memory.add(-bytes);
                });
    }

    private PartitionBuffer divide(BatchCursor partition, int bits) {
        PartitionBuffer parts = new PartitionBuffer(BlockPool.of(context), PartitionBuffer.BITS, bits);
        Pipeline.drain(
                partition,
                context,
                batch -> parts.add(
                        batch,
                        KeyHash.of(Arrays.copyOf(batch.columns(), plan.keys().size()), batch.size())));
        return parts;
    }

    private BatchCursor merge(SpillingTable merged, BatchCursor states, BatchCursor rows) {
        Overflow spilled = overflow.deeper();
        merged.mergeAll(states, spilled);
        merged.addAll(rows, spilled);
        return finish(merged, spilled).inSequence();
    }

    private static BatchCursor inTurn(int count, IntFunction<BatchCursor> opener) {
        return Split.inTurn(IntStream.range(0, count)
                .<Split>mapToObj(index -> () -> opener.apply(index))
                .iterator());
    }

    /** The bits that can number so many parts. */
    private static int bitsFor(long parts) {
        return Long.SIZE - Long.numberOfLeadingZeros(Math.max(1, parts) - 1);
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
