package dev.vaterite.runtime.optimizer;

import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.JoinKey;
import dev.vaterite.runtime.plan.JoinKind;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.plan.Plans;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Lifts the casts that may fail out of views and sub-queries, to where their values are used, so that the joins, filters
 * and CASEs above them exclude rows first. Lifted conditions go down again afterwards, in their early form.
 */
final class CastPullup {
    /** Each level of views could otherwise double an expression. */
    private static final int MOST_LIFTED_NODES = 100;

    private CastPullup() {}

    /** The rows of a plan that meet some conditions, with outputs that are still to be computed. */
    private record Lifted(Plan plan, List<Expr> conditions, List<Expr> outputs) {
        static Lifted nothing(Plan plan) {
            return new Lifted(plan, List.of(), Exprs.columns(plan.types()));
        }

        Expr inline(Expr expression) {
            return Exprs.inline(expression, outputs);
        }

        Lifted filtered() {
            return new Lifted(Plans.filter(plan, conditions), List.of(), outputs);
        }

        Plan finished() {
            return Plans.project(Plans.filter(plan, conditions), outputs);
        }

        Lifted shifted(int columns) {
            return new Lifted(plan, shift(conditions, columns), shift(outputs, columns));
        }
    }

    static Plan apply(Plan plan) {
        return lift(plan).finished();
    }

    private static Lifted lift(Plan plan) {
        if (plan instanceof Plan.Join join) {
            return join(join);
        }
        if (plan instanceof Plan.Filter filter && !filter.condition().isVolatile()) {
            return filter(lift(filter.input()), filter.condition());
        }
        if (plan instanceof Plan.Project project
                && project.expressions().stream().noneMatch(Expr::isVolatile)) {
            Lifted input = lift(project.input());
            List<Expr> outputs =
                    project.expressions().stream().map(input::inline).toList();
            return compute(new Lifted(input.plan(), input.conditions(), outputs), output -> true);
        }
        if (plan instanceof Plan.Explode || plan instanceof Plan.Window) {
            Lifted input = lift(plan.inputs().get(0));
            return passThrough(plan, plan instanceof Plan.Window ? input.filtered() : input);
        }
        if (plan instanceof Plan.Aggregate || plan instanceof Plan.Expand) {
            Lifted input = lift(plan.inputs().get(0)).filtered();
            return Lifted.nothing(Plans.copy(plan, List.of(input.plan()), input::inline));
        }
        return Lifted.nothing(Plans.mapInputs(plan, CastPullup::apply));
    }

    /** What may be the key of a join below stays with that join. */
    private static Lifted filter(Lifted input, Expr condition) {
        List<Expr> rising = new ArrayList<>(input.conditions());
        List<Expr> staying = new ArrayList<>();
        for (Expr part : Exprs.conjuncts(input.inline(condition))) {
            boolean stays = !Conditions.mayFail(part) || (Conditions.couldBeKey(part) && joins(input.plan()));
            (stays ? staying : rising).add(part);
        }
        return new Lifted(Plans.filter(input.plan(), staying), rising, input.outputs());
    }

    private static boolean joins(Plan plan) {
        return plan instanceof Plan.Join || plan.inputs().stream().anyMatch(CastPullup::joins);
    }

    /** For an operator whose output starts with its input's columns. */
    private static Lifted passThrough(Plan plan, Lifted input) {
        Plan moved = Plans.copy(plan, List.of(input.plan()), input::inline);
        List<Expr> columns = Exprs.columns(moved.types());
        return new Lifted(
                moved,
                input.conditions(),
                concat(input.outputs(), columns.subList(input.plan().types().size(), columns.size())));
    }

    private static Lifted join(Plan.Join join) {
        JoinKind kind = join.kind();
        Lifted left = side(join.left(), kind.outputsLeft(), kind == JoinKind.RIGHT || kind == JoinKind.FULL);
        Lifted right = side(join.right(), kind.outputsRight(), kind == JoinKind.LEFT || kind == JoinKind.FULL);
        int leftWidth = left.plan().types().size();
        List<JoinKey> keys = join.keys().stream()
                .map(key -> new JoinKey(left.inline(key.left()), right.inline(key.right()), key.nullsMatch()))
                .toList();
        Lifted beside = right.shifted(leftWidth);
        List<Expr> both = concat(left.outputs(), beside.outputs());
        Plan moved = new Plan.Join(kind, left.plan(), right.plan(), keys, Exprs.inline(join.condition(), both));
        if (kind.outputsLeft() && kind.outputsRight()) {
            return new Lifted(moved, concat(left.conditions(), beside.conditions()), both);
        }
        Lifted kept = kind.outputsLeft() ? left : right;
        List<Expr> mark =
                kind == JoinKind.MARK ? List.of(Exprs.columns(moved.types()).get(leftWidth)) : List.of();
        return new Lifted(moved, kept.conditions(), concat(kept.outputs(), mark));
    }

    /** From a side that is padded with NULLs, only what turns NULL into NULL can rise. */
    private static Lifted side(Plan plan, boolean output, boolean padded) {
        Lifted side = lift(plan);
        if (padded) {
            return compute(side.filtered(), value -> Conditions.isNull(value, 0, Integer.MAX_VALUE));
        }
        return output ? side : side.filtered();
    }

    /** Computes all but the outputs that may fail and can rise, and passes on what those and the conditions read. */
    private static Lifted compute(Lifted lifted, Predicate<Expr> canRise) {
        Map<Expr, Expr> computed = new LinkedHashMap<>();
        List<Expr> outputs = new ArrayList<>();
        for (Expr output : lifted.outputs()) {
            boolean rises = Conditions.mayFail(output)
                    && !output.columns().isEmpty()
                    && FilterPushdown.nodes(output) <= MOST_LIFTED_NODES
                    && canRise.test(output);
            outputs.add(rises ? overOperands(output, computed) : column(output, computed));
        }
        if (computed.keySet().stream().anyMatch(Conditions::mayFail)
                && !lifted.conditions().isEmpty()) {
            return compute(lifted.filtered(), canRise);
        }
        List<Expr> conditions = lifted.conditions().stream()
                .map(condition -> overColumns(condition, computed))
                .toList();
        return new Lifted(Plans.project(lifted.plan(), List.copyOf(computed.keySet())), conditions, outputs);
    }

    /** Leaves below the operands that cannot fail and that every row needs, so that they are still computed once. */
    private static Expr overOperands(Expr expression, Map<Expr, Expr> computed) {
        if (expression.columns().isEmpty()) {
            return expression;
        }
        if (!Conditions.mayFail(expression)) {
            return column(expression, computed);
        }
        if (expression instanceof Expr.Cast || expression instanceof Expr.Call) {
            return expression.withOperands(expression.operands().stream()
                    .map(operand -> overOperands(operand, computed))
                    .toList());
        }
        return overColumns(expression, computed);
    }

    private static Expr overColumns(Expr expression, Map<Expr, Expr> computed) {
        return expression.rewrite(node -> node instanceof Expr.Column ? column(node, computed) : node);
    }

    private static Expr column(Expr value, Map<Expr, Expr> computed) {
        int next = computed.size();
        return computed.computeIfAbsent(value, unused -> new Expr.Column(next, value.type()));
    }

    private static List<Expr> shift(List<Expr> expressions, int columns) {
        return expressions.stream()
                .map(expression -> expression.remap(column -> column + columns))
                .toList();
    }

    private static List<Expr> concat(List<Expr> first, List<Expr> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
