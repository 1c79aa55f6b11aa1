package dev.vaterite.spark;

import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.plan.Plans;
import java.util.List;

/** What a task is sure to give if it runs again, from most to least. */
enum Repeatability {
    SAME_ORDER,
    SAME_ROWS,
    NONE;

    static Repeatability of(List<Plan> plans) {
        return plans.stream().map(Repeatability::of).reduce(SAME_ORDER, Repeatability::atMost);
    }

    private static Repeatability of(Plan plan) {
        if (Plans.expressions(plan).stream().anyMatch(Expr::isVolatile)) {
            return NONE;
        }
        if (plan instanceof Plan.Scan scan && scan.source() instanceof ShuffleInput shuffled) {
            return shuffled.repeatability();
        }
        Repeatability input = of(plan.inputs());
        if (input != SAME_ORDER && dependsOnOrder(plan)) {
            return NONE;
        }
        // Their order changes when they spill, which depends on what else a worker is doing.
        return plan instanceof Plan.Aggregate || plan instanceof Plan.Join ? input.atMost(SAME_ROWS) : input;
    }

    /** A group's state may differ harmlessly, since it goes where its keys say. A result may become a key. */
    private static boolean dependsOnOrder(Plan plan) {
        if (plan instanceof Plan.Aggregate aggregate) {
            return aggregate.calls().stream()
                    .anyMatch(call -> !call.phase().givesStates()
                            && (call.function().orderSensitive()
                                    || call.type().kind().isFloatingPoint()));
        }
        return plan instanceof Plan.Limit
                || plan instanceof Plan.Window
                || (plan instanceof Plan.Sort sort && sort.limit() != Plan.UNLIMITED);
    }

    Repeatability atMost(Repeatability other) {
        return compareTo(other) > 0 ? this : other;
    }
}
