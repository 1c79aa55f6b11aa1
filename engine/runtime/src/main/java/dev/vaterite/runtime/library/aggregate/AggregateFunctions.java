package dev.vaterite.runtime.library.aggregate;

import dev.vaterite.runtime.function.AggregateFunction;
import java.util.List;
import java.util.stream.Stream;

/** Lists the aggregate functions. */
public final class AggregateFunctions {
    private AggregateFunctions() {}

    public static List<AggregateFunction> all() {
        return Stream.of(
                        TotalAggregates.all(),
                        ChoiceAggregates.all(),
                        StatisticAggregates.all(),
                        CollectionAggregates.all())
                .flatMap(List::stream)
                .toList();
    }
}
