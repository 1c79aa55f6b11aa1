package dev.vaterite.runtime.operator;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.plan.PlanMap;
import dev.vaterite.runtime.plan.Plans;
import dev.vaterite.runtime.spill.MemoryShare;
import dev.vaterite.runtime.spill.SharedSplits;
import dev.vaterite.runtime.spill.SpillFile;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BatchCursor;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/**
 * Keeps rows that are read more than once: those of an aggregation that a plan has twice, to save time, and those of a limit
 * or a window, so that each reader gets the same ones. They spill if need be.
 */
final class SharedResults {

    private final IdentityHashMap<Plan, Result> results = new IdentityHashMap<>();
    private final QueryContext context;

    SharedResults(Plan root, QueryContext context) {
        this.context = context;
        find(root, new PlanMap<>());
    }

    private void find(Plan plan, PlanMap<List<Plan>> seen) {
        if (plan instanceof Plan.Aggregate || Plans.ranksRows(plan)) {
            List<Plan> twins = seen.valueOr(plan, new ArrayList<>());
            twins.add(plan);
            if (twins.size() > 1 && !Plans.isVolatile(plan)) {
                Result result = results.computeIfAbsent(twins.get(0), first -> new Result(first.types()));
                results.put(plan, result);
                result.readers++;
                return;
            }
        }
        // A recursion's step gives other rows in each round.
        if (!(plan instanceof Plan.Recursion)) {
            plan.inputs().forEach(input -> find(input, seen));
        }
    }

    /** Computes some rows, and gives a plan that stands for them and may be started twice. */
    Plan forTwoReaders(Pipeline rows, List<DataType> types) {
        Plan placeholder = new Plan.Values(types, List.of());
        Result result = new Result(types);
        result.readers++;
        result.compute(rows);
        results.put(placeholder, result);
        return placeholder;
    }

    boolean has(Plan plan) {
        return results.containsKey(plan);
    }

    /** The rows of a plan that this {@link #has}, from {@code computation} if they are the first to be asked for. */
    Pipeline rows(Plan plan, Supplier<Pipeline> computation) {
        return Objects.requireNonNull(results.get(plan)).read(computation);
    }

    private final class Result {
        private final MemoryShare memory = new MemoryShare(context);
        private final SpillFile overflow;
        private final List<Supplier<Batch>> batches = new ArrayList<>();
        private boolean computed;
        private int readers = 1;

        Result(List<DataType> types) {
            this.overflow = new SpillFile(types, context);
        }

        Pipeline read(Supplier<Pipeline> computation) {
            if (!computed) {
                compute(computation.get());
            }
            int each = Math.max(1, batches.size() / (4 * context.settings().threads()));
            return SharedSplits.of(
                    (batches.size() + each - 1) / each, split -> open(split * each, each), this::release);
        }

        void compute(Pipeline rows) {
            batches.clear();
            Pipeline.drain(rows.stream(context), context, this::keep);
            computed = true;
        }

        private BatchCursor open(int first, int count) {
            Iterator<Supplier<Batch>> remaining = List.copyOf(
                            batches.subList(first, Math.min(batches.size(), first + count)))
                    .iterator();
            return () -> remaining.hasNext() ? remaining.next().get() : null;
        }

        private void keep(Batch batch) {
            if (memory.tryAdd(batch.retainedBytes())) {
                batches.add(() -> batch);
            } else {
                int number = overflow.write(batch);
                batches.add(() -> overflow.read(number));
            }
        }

        private synchronized void release() {
            if (--readers == 0) {
                batches.clear();
                memory.close();
                overflow.close();
            }
        }
    }
}
