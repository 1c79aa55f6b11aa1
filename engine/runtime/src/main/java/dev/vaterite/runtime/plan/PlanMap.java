package dev.vaterite.runtime.plan;

import java.util.ArrayList;
import java.util.List;

/**
 * Values for plans that are equal. A plan's hash would visit every file of its tables, so plans are compared one by one, and
 * only the first few are remembered.
 */
public final class PlanMap<V> {
    private static final int MOST_PLANS = 64;

    private final List<Plan> plans = new ArrayList<>();
    private final List<V> values = new ArrayList<>();

    /** The value of an equal plan, or else the given one, which becomes this plan's. */
    public V valueOr(Plan plan, V value) {
        int index = plans.indexOf(plan);
        if (index < 0 && plans.size() < MOST_PLANS) {
            plans.add(plan);
            values.add(value);
        }
        return index < 0 ? value : values.get(index);
    }
}
