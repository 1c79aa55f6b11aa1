package dev.vaterite.runtime.optimizer;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.plan.Plans;
import java.util.List;

/** The passes that turn a plain plan into one that is worth running. They are cheap enough to repeat for each execution. */
public final class Optimizer {
    private Optimizer() {}

    /** A plan with the same rows. It holds for the context's time zone and for the tables as they now are. */
    public static Plan optimize(Plan plan, QueryContext context) {
        Plan simple = Plans.mapExpressions(plan, new Simplifier(context)::simplify);
        Plan pulled = CastPullup.apply(simple);
        FilterPushdown pushdown = new FilterPushdown(pulled, context);
        Plan ordered = LimitPushdown.apply(pushdown.push(pulled, List.of()));
        Plan reduced = new KnownExtremes(pushdown.lineage()).apply(ordered);
        return PathPushdown.apply(Excuses.apply(reduced, pushdown.lineage()));
    }
}
