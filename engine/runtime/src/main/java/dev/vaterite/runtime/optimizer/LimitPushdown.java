package dev.vaterite.runtime.optimizer;

import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.plan.Plans;
import java.util.List;

/** Moves a limit below projections, so that they compute only its rows, and into a sort, which then keeps only those. */
final class LimitPushdown {
    private LimitPushdown() {}

    static Plan apply(Plan plan) {
        if (!(plan instanceof Plan.Limit limit)) {
            return plan instanceof Plan.Sort sort && sort.limit() == 0
                    ? empty(plan)
                    : Plans.mapInputs(plan, LimitPushdown::apply);
        }
        if (limit.count() == 0) {
            return empty(plan);
        }
        if (limit.input() instanceof Plan.Project project) {
            return new Plan.Project(
                    apply(new Plan.Limit(project.input(), limit.offset(), limit.count())), project.expressions());
        }
        if (limit.input() instanceof Plan.Sort sort && limit.count() < Plan.UNLIMITED - limit.offset()) {
            Plan first = new Plan.Sort(
                    apply(sort.input()), sort.keys(), Math.min(sort.limit(), limit.offset() + limit.count()));
            return limit.offset() == 0 ? first : new Plan.Limit(first, limit.offset(), limit.count());
        }
        return Plans.mapInputs(plan, LimitPushdown::apply);
    }

    private static Plan empty(Plan plan) {
        return new Plan.Values(plan.types(), List.of());
    }
}
