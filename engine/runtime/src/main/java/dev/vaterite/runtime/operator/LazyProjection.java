package dev.vaterite.runtime.operator;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.expression.Projection;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BatchCursor;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** A projection that leaves the columns it only passes on unloaded, so that a later join or filter may still spare them. */
final class LazyProjection implements Function<Batch, BatchCursor> {
    private final Projection computed;

    /** For each output, the input column that it alone passes on, or else the complement of its place in {@code computed}. */
    private final int[] sources;

    LazyProjection(List<Expr> expressions, QueryContext context) {
        List<Expr> others = new ArrayList<>();
        Set<Expr> passed = new HashSet<>();
        Set<Expr> repeated = new HashSet<>();
        expressions.stream()
                .filter(expression -> expression instanceof Expr.Column && !passed.add(expression))
                .forEach(repeated::add);
        sources = new int[expressions.size()];
        for (int i = 0; i < sources.length; i++) {
            if (expressions.get(i) instanceof Expr.Column column && !repeated.contains(column)) {
                sources[i] = column.index();
            } else {
                sources[i] = ~others.size();
                others.add(expressions.get(i));
            }
        }
        computed = new Projection(others, context);
    }

    @Override
    public BatchCursor apply(Batch input) {
        int width = input.width();
        return computed.append(input)
                .map(both -> Batch.lazy(
                        both.size(),
                        sources.length,
                        (column, rows) ->
                                both.take(sources[column] >= 0 ? sources[column] : width + ~sources[column], rows)));
    }
}
