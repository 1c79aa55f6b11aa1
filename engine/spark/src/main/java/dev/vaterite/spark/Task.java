package dev.vaterite.spark;

import dev.vaterite.runtime.context.Counter;
import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.context.Settings;
import dev.vaterite.runtime.context.SharedRuntime;
import dev.vaterite.runtime.operator.PlanRunner;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.plan.Plan;
import java.io.Serializable;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/** One plan, as a worker runs it: on one thread, since Spark gives each core a task. */
record Task(int index, Plan plan, QueryContext context) {
    /** What a task does with its rows. */
    @FunctionalInterface
    interface Work<T> extends Serializable {
        Iterator<T> run(Task task);
    }

    /** What tasks share of their statement. Where it has the driver's default, each worker uses its own. */
    record Terms(
            Instant start,
            ZoneId zone,
            @Nullable Long memoryLimit,
            @Nullable String tempDirectory) implements Serializable {
        static Terms of(QueryContext statement) {
            Settings given = statement.settings();
            Settings defaults = Settings.defaults();
            return new Terms(
                    statement.start(),
                    given.zone(),
                    given.memoryLimit() == defaults.memoryLimit() ? null : given.memoryLimit(),
                    given.tempDirectory().equals(defaults.tempDirectory())
                            ? null
                            : given.tempDirectory().toString());
        }

        /** A context that ends with Spark's task. */
        QueryContext open(TaskContext task) {
            if (!SparkEnv.get().executorId().equals("driver")) {
                Objects.requireNonNull(Worker.RUNTIME);
            }
            Settings own = Settings.defaults();
            QueryContext context = new QueryContext(
                    own.withThreads(1)
                            .withZone(zone)
                            .withMemoryLimit(memoryLimit == null ? own.memoryLimit() : memoryLimit)
                            .withTempDirectory(tempDirectory == null ? own.tempDirectory() : Path.of(tempDirectory)),
                    start,
                    task::isInterrupted);
            task.addTaskCompletionListener((TaskCompletionListener) ended -> context.close());
            return context;
        }
    }

    /** A worker has no connection to keep its footers and buffers from one task to the next. */
    private static final class Worker {
        static final SharedRuntime RUNTIME = SharedRuntime.acquire();
    }

    Pipeline rows() {
        return PlanRunner.run(plan, context);
    }

    /** The figure of each {@link Counter}. */
    List<Long> counts() {
        return Stream.of(Counter.values()).map(context::counted).toList();
    }
}
