package dev.vaterite.runtime.library.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.context.Settings;
import dev.vaterite.runtime.function.Accumulator;
import dev.vaterite.runtime.function.AggregateFunction;
import dev.vaterite.runtime.function.Arguments;
import dev.vaterite.runtime.library.Functions;
import dev.vaterite.runtime.library.Layouts;
import dev.vaterite.runtime.library.cast.Casts;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Runs an aggregate over rows that are cut at random into batches, encodings and accumulators. */
final class Aggregation {
    private final List<DataType> types = new ArrayList<>();
    private final List<List<?>> columns = new ArrayList<>();
    private final String name;

    Aggregation(String name) {
        this.name = name;
    }

    Aggregation with(DataType type, List<?> column) {
        types.add(type);
        columns.add(column);
        return this;
    }

    /** The result over all rows, which must be the same however they are cut. */
    Object result() {
        int[] groups = new int[columns.get(0).size()];
        Object first = results(groups, 1, new Random(0)).get(0);
        for (int seed = 1; seed < 8; seed++) {
            assertThat(results(groups, 1, new Random(seed)).get(0)).isEqualTo(first);
        }
        return first;
    }

    List<Object> results(int[] groups, int groupCount, Random random) {
        AggregateFunction.Binder binder = Functions.BUILTIN.aggregate(name).binder();
        AggregateFunction.Bound bound = binder.bind(Arguments.of(types));
        assertThat(binder.bind(Arguments.of(bound.parameters())).parameters()).isEqualTo(bound.parameters());
        int[] all = Selection.run(0, groupCount);
        try (QueryContext context = new QueryContext(Settings.defaults())) {
            Accumulator total = bound.newAccumulator().apply(context);
            total.grow(groupCount);
            for (int from = 0; from < groups.length; ) {
                int to = Math.min(groups.length, from + 1 + random.nextInt(1 + groups.length / 2));
                Vector[] arguments = new Vector[types.size()];
                for (int i = 0; i < arguments.length; i++) {
                    arguments[i] = Casts.cast(
                            Layouts.of(types.get(i), columns.get(i).subList(from, to), random),
                            bound.parameters().get(i),
                            context);
                }
                Accumulator target =
                        random.nextBoolean() ? total : bound.newAccumulator().apply(context);
                target.grow(groupCount);
                if (groupCount == 1 && random.nextBoolean()) {
                    target.addToFirst(arguments, to - from);
                } else {
                    target.add(Arrays.copyOfRange(groups, from, to), arguments, to - from);
                }
                if (target != total) {
                    Vector states = target.states(all, groupCount);
                    assertThat(states.type()).isEqualTo(bound.state());
                    total.merge(all, random.nextBoolean() ? states : states.copy(), groupCount);
                }
                from = to;
            }
            Vector results = total.results(all, groupCount);
            assertThat(results.type()).isEqualTo(bound.result());
            return JavaValues.toList(results);
        }
    }
}
