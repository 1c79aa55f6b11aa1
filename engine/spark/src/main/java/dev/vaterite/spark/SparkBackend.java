package dev.vaterite.spark;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.operator.Profile;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.write.CopyOptions;
import dev.vaterite.runtime.write.DividedCopy;
import dev.vaterite.sql.Backend;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** Runs a session's plans on Spark. {@code release} is called when the session closes. */
record SparkBackend(SparkSession spark, Runnable release) implements Backend {
    private record Written(
            DividedCopy.@Nullable Part part, @Nullable Failure failure, List<Long> counts) implements Serializable {}

    @Override
    public Pipeline run(Plan plan, QueryContext context) {
        Jobs jobs = begin(context);
        return Gathered.fetch(Cutter.tasks(plan, jobs), jobs);
    }

    @Override
    public Pipeline run(Plan plan, QueryContext context, Profile profile) {
        return profile.measure(plan, () -> run(plan, context));
    }

    @Override
    public long copy(Plan plan, List<Field> columns, Path target, CopyOptions options, QueryContext context) {
        try (DividedCopy copy = new DividedCopy(columns, target, options, context)) {
            Jobs jobs = begin(context);
            DividedCopy.Writer writer = copy.writer();
            List<Plan> cut = Cutter.tasks(plan, jobs);
            List<Plan> tasks = jobs.prepare(writer.folder() ? cut : List.of(Gathered.of(cut, jobs)));
            List<DividedCopy.Part> parts = jobs.trials().satisfying(() -> writeAll(tasks, writer, jobs));
            context.checkCancelled();
            return copy.commit(parts);
        }
    }

    private static List<DividedCopy.Part> writeAll(List<Plan> tasks, DividedCopy.Writer writer, Jobs jobs) {
        int count = tasks.size();
        Job job = jobs.submit(tasks, task -> write(task, writer, count));
        List<DividedCopy.Part> parts = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Written written = job.take(i, Written.class);
            if (written.failure() != null) {
                job.cancel();
                Failure.raise(written.failure());
            }
            jobs.count(tasks.get(i), written.counts());
            parts.add(Objects.requireNonNull(written.part()));
        }
        return parts;
    }

    private static Written write(Task task, DividedCopy.Writer writer, int tasks) {
        try {
            return new Written(writer.write(task.rows(), task.index(), tasks, task.context()), null, task.counts());
        } catch (RuntimeException e) {
            return new Written(null, Failure.of(e, task.context()), List.of());
        }
    }

    private Jobs begin(QueryContext context) {
        Jobs jobs = new Jobs(spark, context);
        context.onClose(jobs::free);
        return jobs;
    }

    @Override
    public void close() {
        release.run();
    }
}
