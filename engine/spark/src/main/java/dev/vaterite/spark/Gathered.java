package dev.vaterite.spark;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.operator.PlanRunner;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.BatchCursor;
import java.util.List;

/** All rows of some tasks that have yet to run, in order. They stream to the driver, and reach a task by a shuffle. */
@SuppressWarnings("serial") // It stays on the driver.
final class Gathered implements Exchanged.OnDriver {
    private final List<Plan> tasks;
    private final Jobs jobs;

    /** No two are equal, since equal plans share their rows and these tasks may draw random ones. */
    Gathered(List<Plan> tasks, Jobs jobs) {
        this.tasks = tasks;
        this.jobs = jobs;
    }

    /** One plan with the rows of all tasks. */
    static Plan of(List<Plan> tasks, Jobs jobs) {
        return tasks.size() == 1 ? tasks.get(0) : new Gathered(tasks, jobs).scan();
    }

    /** The rows of some tasks, on the driver. */
    static Pipeline fetch(List<Plan> tasks, Jobs jobs) {
        return Exchanged.suitDriver(tasks)
                ? PlanRunner.run(tasks.get(0), jobs.context())
                : Pipeline.of(() -> new Results(tasks, jobs));
    }

    @Override
    public List<DataType> types() {
        return tasks.get(0).types();
    }

    @Override
    public BatchCursor open(QueryContext context) {
        return new Results(tasks, jobs);
    }

    @Override
    public Exchanged forTasks(Jobs same) {
        return Shuffle.write(tasks, Routing.InOrder.TOGETHER, jobs).whole(true);
    }
}
