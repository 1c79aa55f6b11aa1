package dev.vaterite.runtime.operator;

import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BatchCursor;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The rows that each operator of one run gave, and the time that it and its inputs took, summed over threads. */
public final class Profile {
    private final Map<Plan, Figures> figures = Collections.synchronizedMap(new IdentityHashMap<>());

    private record Figures(LongAdder rows, LongAdder nanos) {}

    /** Such as {@code rows=8 time=1.2ms}; empty for an operator that never ran. */
    public String describe(Plan plan) {
        Figures measured = figures.get(plan);
        return measured == null
                ? ""
                : String.format(
                        Locale.ROOT,
                        "rows=%d time=%.1fms",
                        measured.rows().sum(),
                        measured.nanos().sum() / 1e6);
    }

    /** Starts an operator, and counts its rows and time. */
    public Pipeline measure(Plan plan, Supplier<Pipeline> starter) {
        Figures measured = figures.computeIfAbsent(plan, unused -> new Figures(new LongAdder(), new LongAdder()));
        long started = System.nanoTime();
        Pipeline pipeline = starter.get();
        measured.nanos().add(System.nanoTime() - started);
        return pipeline.through(cursor -> new BatchCursor() {
            @Override
            public @Nullable Batch next() {
                long before = System.nanoTime();
                Batch batch = cursor.next();
                measured.rows().add(batch == null ? 0 : batch.size());
                measured.nanos().add(System.nanoTime() - before);
                return batch;
            }

            @Override
            public void close() {
                cursor.close();
            }
        });
    }
}
