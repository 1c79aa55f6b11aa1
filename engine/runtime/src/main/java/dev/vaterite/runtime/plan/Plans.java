package dev.vaterite.runtime.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Copies operators with changes. */
public final class Plans {
    private Plans() {}

    /** Changes every expression of a whole plan, keeping its type. */
    public static Plan mapExpressions(Plan plan, UnaryOperator<Expr> change) {
        return copy(
                plan,
                plan.inputs().stream()
                        .map(input -> mapExpressions(input, change))
                        .toList(),
                change);
    }

    public static Plan mapInputs(Plan plan, UnaryOperator<Plan> change) {
        return copy(plan, plan.inputs().stream().map(change).toList(), UnaryOperator.identity());
    }

    /** One operator over other inputs, with each of its own expressions changed. */
    public static Plan copy(Plan plan, List<Plan> inputs, UnaryOperator<Expr> change) {
        if (plan instanceof Plan.Unary unary) {
            return copyUnary(unary, inputs.get(0), change);
        }
        if (plan instanceof Plan.Scan scan) {
            return new Plan.Scan(
                    scan.source(),
                    new ScanRequest(scan.request().columns(), map(scan.request().filters(), change)));
        }
        if (plan instanceof Plan.Values values) {
            return new Plan.Values(values.types(), map(values.rows(), row -> map(row, change)));
        }
        if (plan instanceof Plan.Join join) {
            List<JoinKey> keys = map(
                    join.keys(),
                    key -> new JoinKey(change.apply(key.left()), change.apply(key.right()), key.nullsMatch()));
            return new Plan.Join(join.kind(), inputs.get(0), inputs.get(1), keys, change.apply(join.condition()));
        }
        if (plan instanceof Plan.Recursion recursion) {
            return new Plan.Recursion(recursion.name(), inputs.get(0), inputs.get(1), recursion.distinct());
        }
        return plan instanceof Plan.Union ? new Plan.Union(inputs) : plan;
    }

    /** An operator's own expressions. */
    public static List<Expr> expressions(Plan plan) {
        List<Expr> found = new ArrayList<>();
        copy(plan, plan.inputs(), expression -> {
            found.add(expression);
            return expression;
        });
        return found;
    }

    /** Whether any operator of a plan draws random values. */
    public static boolean isVolatile(Plan plan) {
        return expressions(plan).stream().anyMatch(Expr::isVolatile)
                || plan.inputs().stream().anyMatch(Plans::isVolatile);
    }

    /** Whether an operator's rows can depend on the order of its input, which may differ each time that threads compute it. */
    public static boolean ranksRows(Plan plan) {
        return plan instanceof Plan.Limit
                || plan instanceof Plan.Window
                || (plan instanceof Plan.Sort sort && sort.limit() != Plan.UNLIMITED);
    }

    public static Plan filter(Plan input, List<Expr> conditions) {
        return conditions.isEmpty() ? input : new Plan.Filter(input, Exprs.and(conditions));
    }

    /** A projection, left out if it changes nothing and merged with the one below if that repeats no work. */
    public static Plan project(Plan input, List<Expr> expressions) {
        if (expressions.equals(Exprs.columns(input.types()))) {
            return input;
        }
        if (input instanceof Plan.Project below
                && (onlyMoves(expressions) || onlyMoves(below.expressions()))
                && below.expressions().stream().noneMatch(Expr::isVolatile)) {
            return project(
                    below.input(), map(expressions, expression -> Exprs.inline(expression, below.expressions())));
        }
        return new Plan.Project(input, expressions);
    }

    private static boolean onlyMoves(List<Expr> expressions) {
        return expressions.stream().allMatch(Expr.Column.class::isInstance);
    }

    private static Plan copyUnary(Plan.Unary plan, Plan input, UnaryOperator<Expr> change) {
        if (plan instanceof Plan.Filter filter) {
            return new Plan.Filter(input, change.apply(filter.condition()));
        }
        if (plan instanceof Plan.Project project) {
            return new Plan.Project(input, map(project.expressions(), change));
        }
        if (plan instanceof Plan.Expand expand) {
            return new Plan.Expand(input, map(expand.projections(), list -> map(list, change)));
        }
        if (plan instanceof Plan.Aggregate aggregate) {
            return new Plan.Aggregate(
                    input, map(aggregate.keys(), change), map(aggregate.calls(), call -> call.map(change)));
        }
        if (plan instanceof Plan.Sort sort) {
            return new Plan.Sort(input, map(sort.keys(), key -> key.map(change)), sort.limit());
        }
        if (plan instanceof Plan.Window window) {
            return new Plan.Window(
                    input,
                    map(window.partition(), change),
                    map(window.order(), key -> key.map(change)),
                    map(window.calls(), call -> call.map(change)),
                    window.rankLimit());
        }
        if (plan instanceof Plan.Explode explode) {
            return new Plan.Explode(input, explode.function(), map(explode.arguments(), change), explode.outer());
        }
        if (plan instanceof Plan.Deferred) {
            return new Plan.Deferred(input);
        }
        Plan.Limit limit = (Plan.Limit) plan;
        return new Plan.Limit(input, limit.offset(), limit.count());
    }

    private static <T> List<T> map(List<T> items, UnaryOperator<T> change) {
        return items.stream().map(change).toList();
    }
}
