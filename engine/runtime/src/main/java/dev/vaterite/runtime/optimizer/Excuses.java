package dev.vaterite.runtime.optimizer;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.operator.Tolerance;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.JoinKey;
import dev.vaterite.runtime.plan.JoinKind;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.plan.Plans;
import dev.vaterite.runtime.plan.ScanRequest;
import dev.vaterite.runtime.vector.Batch;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Some casts must be computed before it is known which rows are wanted: in a join's key, an aggregate or a set operation,
 * say. This pass gives each an excuse. If the cast ever fails, a second query follows the rows that it fails on up the plan,
 * and raises the error only if one of them gets through. Until then the excuse costs nothing.
 */
final class Excuses {
    /** The second query has casts too, and so on. */
    private static final int DEEPEST_TRIAL = 8;

    private final Lineage lineage;
    private final int depth;
    /** Equal operations share an excuse, so that equal parts of a plan stay equal. */
    private final Map<Expr, Expr> excused = new HashMap<>();

    private final Map<Expr, List<Use>> uses = new HashMap<>();

    /** One input of an operator, and the way from that operator to the root. */
    record Route(Plan operator, int input, @Nullable Route above) implements Serializable {}

    /** An operation, over the columns of the input at which its route starts. */
    private record Use(Expr operation, Route route) implements Serializable {}

    private record Trial(List<Use> uses, int depth) implements Tolerance.Trial {
        @Override
        public void run(Function<Plan, Pipeline> runner, QueryContext context) {
            Lineage lineage = new Lineage(context);
            for (Use use : uses) {
                for (Plan query : Witness.queries(use.operation(), use.route(), new Estimates(lineage))) {
                    Plan plan = PathPushdown.apply(new Excuses(lineage, depth + 1).visit(query, null, false));
                    Pipeline.drain(runner.apply(plan).stream(context), context, Batch::columns);
                }
            }
        }
    }

    private Excuses(Lineage lineage, int depth) {
        this.lineage = lineage;
        this.depth = depth;
    }

    /** A plan that draws random values stays as it is, since a second query would see other rows. */
    static Plan apply(Plan plan, Lineage lineage) {
        return Plans.isVolatile(plan) ? plan : new Excuses(lineage, 0).visit(plan, null, false);
    }

    /** Whether a node itself, and not just an operand, is a cast or a division that some value could fail. */
    static boolean isFallible(Expr node) {
        return Conditions.isFallibleCast(node)
                || Conditions.isVariantArithmetic(node)
                || (node instanceof Expr.Call call
                        && (call.is("/") || call.is("mod"))
                        && !(call.operands().get(1) instanceof Expr.Literal));
    }

    /** {@code shielded} is whether anything on the route can exclude a row. */
    private Plan visit(Plan plan, @Nullable Route above, boolean shielded) {
        if (depth == DEEPEST_TRIAL || plan instanceof Plan.Recursion || plan instanceof Plan.Values) {
            return plan;
        }
        boolean shields = shielded || excludesRows(plan);
        List<Plan> inputs = new ArrayList<>();
        for (Plan input : plan.inputs()) {
            inputs.add(visit(input, new Route(plan, inputs.size(), above), shields));
        }
        if (plan instanceof Plan.Join join) {
            return join(join, inputs, above);
        }
        if (!shielded) {
            return Plans.copy(plan, inputs, UnaryOperator.identity());
        }
        Plan operator = plan instanceof Plan.Scan scan
                ? new Plan.Filter(
                        new Plan.Scan(
                                scan.source(), new ScanRequest(scan.request().columns(), List.of())),
                        Exprs.and(scan.request().filters()))
                : plan;
        return Plans.copy(plan, inputs, expression -> excuse(expression, from(new Route(operator, 0, above))));
    }

    private static boolean excludesRows(Plan plan) {
        return plan instanceof Plan.Filter
                || plan instanceof Plan.Join
                || plan instanceof Plan.Explode
                || (plan instanceof Plan.Aggregate aggregate
                        && aggregate.calls().stream()
                                .anyMatch(call -> !call.filter().equals(Expr.Literal.TRUE)))
                || Plans.expressions(plan).stream()
                        .anyMatch(expression -> expression.contains(node -> node instanceof Expr.Case
                                || node instanceof Expr.Coalesce
                                || node instanceof Expr.Junction));
    }

    private Plan join(Plan.Join join, List<Plan> inputs, @Nullable Route above) {
        Route left = new Route(join, 0, above);
        Route right = new Route(join, 1, above);
        List<JoinKey> keys = join.keys().stream()
                .map(key ->
                        new JoinKey(excuse(key.left(), from(left)), excuse(key.right(), from(right)), key.nullsMatch()))
                .toList();
        int width = join.left().types().size();
        Expr condition = excuse(join.condition(), operation -> {
            if (Conditions.within(operation, 0, width)) {
                return Optional.of(new Use(operation, left));
            }
            if (Conditions.within(operation, width, Integer.MAX_VALUE)) {
                return Optional.of(new Use(operation.remap(column -> column - width), right));
            }
            Plan pairs = new Plan.Join(JoinKind.INNER, join.left(), join.right(), join.keys(), Expr.Literal.TRUE);
            return join.kind() == JoinKind.INNER
                    ? Optional.of(new Use(operation, new Route(new Plan.Filter(pairs, join.condition()), 0, above)))
                    : Optional.empty();
        });
        return new Plan.Join(join.kind(), inputs.get(0), inputs.get(1), keys, condition);
    }

    private static Function<Expr, Optional<Use>> from(Route route) {
        return operation -> Optional.of(new Use(operation, route));
    }

    private Expr excuse(Expr expression, Function<Expr, Optional<Use>> locate) {
        if (expression instanceof Expr.Attempt || expression.operands().isEmpty()) {
            return expression;
        }
        List<Expr> operands = new ArrayList<>();
        for (Expr operand : expression.operands()) {
            operands.add(excuse(operand, locate));
        }
        Optional<Use> use = isFallible(expression) ? locate.apply(expression).filter(this::isUnsure) : Optional.empty();
        if (use.isEmpty()) {
            return expression.withOperands(operands);
        }
        List<Use> all = uses.computeIfAbsent(expression, unused -> new ArrayList<>());
        all.add(use.get());
        String name = "excused " + uses.size();
        return excused.computeIfAbsent(expression, unused -> Tolerance.excused(expression, name, new Trial(all, depth)))
                .withOperands(operands);
    }

    private boolean isUnsure(Use use) {
        Plan input = use.route().operator().inputs().get(use.route().input());
        return isFallible(lineage.withSureCasts(use.operation(), Lineage.Columns.of(input)));
    }
}
