package dev.vaterite.runtime.parquet.prune;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.expression.Projection;
import dev.vaterite.runtime.library.Functions;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.Nulls;
import dev.vaterite.runtime.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Finds the zones whose bounds rule out a comparison with literals. The engine's own casts and comparisons are run on
 * the bounds, so the verdict cannot differ from the filter's. Thread-safe.
 */
final class BoundsTest implements Function<Zones, boolean[]> {
    private final Subject subject;
    private final Projection projection;

    /** @param operator a comparison with the subject on its left, which a row passes if it holds for any of the literals */
    BoundsTest(Subject subject, String operator, List<Expr.Literal> literals, QueryContext context) {
        Expr lower = subject.over(0);
        Expr upper = subject.over(1);
        List<Expr> misses = new ArrayList<>();
        for (Expr literal : literals) {
            misses.add(
                    switch (operator) {
                        case "<" -> compare(lower, ">=", literal);
                        case "<=" -> compare(lower, ">", literal);
                        case ">" -> compare(upper, "<=", literal);
                        case ">=" -> compare(upper, "<", literal);
                        default -> Exprs.or(List.of(compare(lower, ">", literal), compare(upper, "<", literal)));
                    });
        }
        this.subject = subject;
        this.projection = new Projection(List.of(lower, upper, Exprs.and(misses)), context);
    }

    private static Expr compare(Expr bound, String operator, Expr literal) {
        return Exprs.call(Functions.BUILTIN.scalar(operator), List.of(bound, literal));
    }

    @Override
    public synchronized boolean[] apply(Zones zones) {
        Vector[] results = projection.evaluate(
                Batch.of(zones.count(), subject.asColumn(zones.lower()), subject.asColumn(zones.upper())));
        // Unless both bounds convert, a row between them might not, and skipping it would hide that error.
        boolean[] unknown = Nulls.any(results, zones.count());
        boolean[] misses = results[2].asBooleans().values();
        boolean[] excluded = zones.empty.clone();
        for (int i = 0; i < excluded.length; i++) {
            excluded[i] |= misses[i] && (unknown == null || !unknown[i]);
        }
        return excluded;
    }
}
