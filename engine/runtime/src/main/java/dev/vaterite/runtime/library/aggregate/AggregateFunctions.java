package dev.vaterite.runtime.library.aggregate;

import dev.vaterite.runtime.function.AggregateFunction;
import java.util.List;

/** Lists the aggregate functions. */
public final class AggregateFunctions {
    private AggregateFunctions() {}

    public static List<AggregateFunction> all() {
        return List.of();
    }
}
