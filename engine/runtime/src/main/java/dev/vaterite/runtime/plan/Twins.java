package dev.vaterite.runtime.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * Finds the operators that a plan has more than once and that should be computed once: an aggregation to save time, and a
 * limit or a window so that each reader gets the same rows.
 */
public final class Twins {
    private Twins() {}

    /** Gives the first of some equal operators and a later one, for each later one. What is below that is not visited. */
    public static void forEachRepeat(Plan root, BiConsumer<Plan, Plan> action) {
        visit(root, new PlanMap<>(), action);
    }

    private static void visit(Plan plan, PlanMap<List<Plan>> seen, BiConsumer<Plan, Plan> action) {
        if (plan instanceof Plan.Aggregate || Plans.ranksRows(plan)) {
            List<Plan> twins = seen.valueOr(plan, new ArrayList<>());
            twins.add(plan);
            if (twins.size() > 1 && !Plans.isVolatile(plan)) {
                action.accept(twins.get(0), plan);
                return;
            }
        }
        // A recursion's step gives other rows in each round.
        if (!(plan instanceof Plan.Recursion)) {
            plan.inputs().forEach(input -> visit(input, seen, action));
        }
    }
}
