package dev.vaterite.spark;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.operator.PlanRunner;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.BatchCursor;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.broadcast.Broadcast;

/** A few rows in the driver's memory. Tasks get them by broadcast. */
record Held(List<DataType> types, List<byte[]> blocks) implements Exchanged.OnDriver {
    /** All rows of some tasks, unless they turn out to take more than a limit. */
    static Optional<Held> upTo(long limit, List<Plan> tasks, Jobs jobs) {
        if (limit < 0) {
            return Optional.empty();
        }
        List<DataType> types = tasks.get(0).types();
        if (Exchanged.suitDriver(tasks)) {
            return upTo(limit, types, PlanRunner.run(tasks.get(0), jobs.context()));
        }
        List<byte[]> blocks = new ArrayList<>();
        long bytes = 0;
        try (Waves waves = new Waves(tasks, Math.min(limit, jobs.sizes().pageBytes(tasks.size())), jobs)) {
            while (waves.hasNext()) {
                Page page = waves.next();
                Failure.raise(page.failure());
                bytes += page.bytes();
                if (page.overflowed() || bytes > limit) {
                    return Optional.empty();
                }
                blocks.addAll(page.blocks());
            }
        }
        return Optional.of(new Held(types, blocks));
    }

    static Optional<Held> upTo(long limit, List<DataType> types, Pipeline rows) {
        List<byte[]> blocks = new ArrayList<>();
        return Page.fill(blocks, rows, limit) ? Optional.of(new Held(types, blocks)) : Optional.empty();
    }

    @Override
    public BatchCursor open(QueryContext context) {
        return Wire.decode(types, blocks);
    }

    @Override
    public Exchanged forTasks(Jobs jobs) {
        return new Sent(types, jobs.broadcast(blocks.toArray(new byte[0][])));
    }

    private record Sent(List<DataType> types, Broadcast<byte[][]> blocks) implements Exchanged {
        @Override
        public BatchCursor open(QueryContext context) {
            return Wire.decode(types, List.of(blocks.value()));
        }
    }
}
