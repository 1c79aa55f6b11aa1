package dev.vaterite.runtime.operator;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.plan.Twins;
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

/** Keeps rows that are read more than once, such as those of {@link Twins}. They spill if need be. */
final class SharedResults {

    private final IdentityHashMap<Plan, Result> results = new IdentityHashMap<>();
    private final QueryContext context;

    SharedResults(Plan root, QueryContext context) {
        this.context = context;
        Twins.forEachRepeat(root, (first, repeat) -> {
            Result result = results.computeIfAbsent(first, same -> new Result(first.types()));
            results.put(repeat, result);
            result.readers++;
        });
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
