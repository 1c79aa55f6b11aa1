package dev.vaterite.runtime.operator;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.plan.Plans;
import dev.vaterite.runtime.spill.MemoryShare;
import dev.vaterite.runtime.spill.SharedSplits;
import dev.vaterite.runtime.spill.SpillFile;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BatchCursor;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;

/** Computes once the aggregations that a plan has more than once, as it does when it names a grouped table twice. */
final class SharedResults {
    /** Finding equal ones takes a comparison of each pair. */
    private static final int MOST_COMPARED = 64;

    private final IdentityHashMap<Plan, Result> results = new IdentityHashMap<>();
    private final QueryContext context;

    SharedResults(Plan root, QueryContext context) {
        this.context = context;
        find(root, new ArrayList<>());
    }

    private void find(Plan plan, List<Plan> seen) {
        if (plan instanceof Plan.Aggregate && seen.size() < MOST_COMPARED) {
            Optional<Plan> twin = seen.stream().filter(plan::equals).findFirst();
            if (twin.isPresent() && !Plans.isVolatile(plan)) {
                Result result = results.computeIfAbsent(twin.get(), first -> new Result(first.types()));
                results.put(plan, result);
                result.readers++;
                return;
            }
            seen.add(plan);
        }
        // A recursion's step gives other rows in each round.
        if (!(plan instanceof Plan.Recursion)) {
            plan.inputs().forEach(input -> find(input, seen));
        }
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
                batches.clear();
                Pipeline.drain(computation.get().stream(context), context, this::keep);
                computed = true;
            }
            return SharedSplits.of(
                    batches.size(),
                    index -> BatchCursor.of(List.of(batches.get(index).get())),
                    this::release);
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
