package dev.vaterite.spark;

import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BatchCursor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of some tasks, streamed to the driver. A task returns its result whole. So once a task has more rows than the
 * driver should take at once, it and the later ones write theirs to a shuffle, from which they are fetched page by page.
 */
final class Results implements BatchCursor {
    private final List<DataType> types;
    private final Jobs jobs;
    private final List<Plan> tasks;
    private final int rerunsBefore;
    private Waves waves;
    private List<Plan> unpaged = List.of();
    private BatchCursor rows = () -> null;
    private @Nullable Failure failure;

    Results(List<Plan> tasks, Jobs jobs) {
        this.types = tasks.get(0).types();
        this.jobs = jobs;
        this.tasks = tasks;
        this.waves = new Waves(tasks, jobs.sizes().pageBytes(tasks.size()), jobs);
        this.rerunsBefore = jobs.unsafeReruns();
    }

    @Override
    public @Nullable Batch next() {
        Batch batch = rows.next();
        while (batch == null) {
            Failure.raise(failure);
            if (waves.hasNext()) {
                take(waves.next());
            } else if (unpaged.isEmpty()) {
                return null;
            } else {
                pageMore();
            }
            batch = rows.next();
        }
        return batch;
    }

    private void take(Page page) {
        rows = Wire.decode(types, page.blocks());
        failure = page.failure();
        if (page.overflowed()) {
            waves.close();
            unpaged = tasks.subList(waves.taken() - 1, tasks.size());
            pageMore();
        }
    }

    private void pageMore() {
        int count = Math.min(unpaged.size(), jobs.sizes().wave());
        Routing paging = Routing.InOrder.paged(jobs.sizes().pageBytes(Integer.MAX_VALUE));
        waves = new Waves(Shuffle.write(unpaged.subList(0, count), paging, jobs).pages(), Long.MAX_VALUE, jobs);
        jobs.requireReruns(rerunsBefore);
        unpaged = unpaged.subList(count, unpaged.size());
    }

    @Override
    public void close() {
        waves.close();
    }
}
