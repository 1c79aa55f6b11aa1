package dev.vaterite.runtime.optimizer;

import dev.vaterite.runtime.operator.Tolerance;
import dev.vaterite.runtime.plan.AggregateCall;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.JoinKey;
import dev.vaterite.runtime.plan.JoinKind;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.plan.Plans;
import dev.vaterite.runtime.plan.SortKey;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The rows on which an operation fails, followed up a plan. Each operator excludes those of them that it can exclude without
 * the operation's result. Where it cannot tell, a row stays.
 *
 * @param rows gains columns at its end and never loses one, so expressions over it stay true
 * @param columns the output of the last operator that the rows have passed
 * @param needed true for the rows whose presence, number or place depends on the operation
 */
record Witness(Expr failed, Plan rows, List<Doubt> columns, Expr needed) {
    /** Queries that between them raise the operation's error if the result of the whole plan depends on it. */
    static List<Plan> queries(Expr operation, Excuses.Route route, Estimates estimates) {
        List<Expr> operands = operation.operands().stream()
                .map(operand -> operand.rewrite(node -> Excuses.isFallible(node) ? Tolerance.tried(node) : node))
                .toList();
        Expr raising = operation.withOperands(operands);
        List<Expr> fails = new ArrayList<>(List.of(Conditions.call("is_null", Tolerance.tried(raising))));
        for (Expr operand : operands) {
            fails.add(Conditions.call("is_not_null", operand));
            if (operand.type().is(Kind.VARIANT)) {
                fails.add(Conditions.call("not", Conditions.call("is_variant_null", operand)));
            }
        }
        Plan input = route.operator().inputs().get(route.input());
        List<Witness> witnesses = List.of(
                new Witness(operation, Plans.filter(input, fails), Doubt.columns(input.types(), 0), Doubt.NEVER));
        for (Excuses.Route step = route; step != null; step = step.above()) {
            Excuses.Route current = step;
            witnesses = witnesses.stream()
                    .flatMap(witness -> witness.through(current, estimates))
                    .filter(witness -> !witness.tainted().equals(Doubt.NEVER))
                    .toList();
        }
        return witnesses.stream()
                .<Plan>map(witness -> new Plan.Project(witness.oneTaintedRow(), List.of(raising)))
                .toList();
    }

    Doubt doubt(Expr expression) {
        return Doubt.of(expression, columns, failed);
    }

    Expr tainted() {
        return Doubt.either(needed, Doubt.any(columns.stream()));
    }

    Plan oneTaintedRow() {
        return new Plan.Limit(new Plan.Filter(rows, tainted()), 0, 1);
    }

    Witness with(Plan otherRows, List<Doubt> otherColumns) {
        return new Witness(failed, otherRows, otherColumns, needed);
    }

    Witness needing(Expr alsoNeeded) {
        return new Witness(failed, rows, columns, Doubt.either(needed, alsoNeeded));
    }

    Witness filtered(List<Expr> conditions) {
        List<Doubt> doubts = doubts(conditions);
        return with(Plans.filter(rows, Doubt.values(doubts)), columns).needing(Doubt.any(doubts.stream()));
    }

    List<Doubt> doubts(List<Expr> expressions) {
        return expressions.stream().map(this::doubt).toList();
    }

    private Stream<Witness> through(Excuses.Route step, Estimates estimates) {
        Plan operator = step.operator();
        if (operator instanceof Plan.Join join) {
            return Stream.of(new WitnessJoin(this, join, step.input() == 0, estimates).result());
        }
        if (operator instanceof Plan.Expand expand) {
            return expand.projections().stream().map(list -> with(rows, doubts(list)));
        }
        return Stream.of(operator instanceof Plan.Unary unary ? through(unary) : this);
    }

    private Witness through(Plan.Unary operator) {
        if (operator instanceof Plan.Filter filter) {
            return filtered(Exprs.conjuncts(filter.condition()));
        }
        if (operator instanceof Plan.Aggregate aggregate) {
            return grouped(aggregate);
        }
        List<Doubt> read = doubts(Plans.expressions(operator));
        if (operator instanceof Plan.Project) {
            return with(rows, read);
        }
        List<DataType> added =
                operator.types().subList(columns.size(), operator.types().size());
        if (operator instanceof Plan.Explode explode && read.stream().allMatch(Doubt::isKnown)) {
            return with(
                    new Plan.Explode(rows, explode.function(), Doubt.values(read), explode.outer()),
                    concat(columns, Doubt.columns(added, rows.types().size())));
        }
        Expr affected = Doubt.either(needed, Doubt.any(read.stream()));
        List<Doubt> passed = new ArrayList<>(columns);
        boolean affectsOthers = Plans.ranksRows(operator);
        // The row then stands for all those whose rank or frame it could change.
        for (int i = 0; affectsOthers && !affected.equals(Doubt.NEVER) && i < passed.size(); i++) {
            Expr column = new Expr.Column(i, operator.types().get(i));
            if (!(operator instanceof Plan.Window window && window.partition().contains(column))) {
                passed.set(i, passed.get(i).forgotten());
            }
        }
        passed.addAll(Collections.nCopies(added.size(), Doubt.unknown(affected)));
        return with(rows, passed).needing(operator instanceof Plan.Window ? Doubt.NEVER : affected);
    }

    /** Each row stands for its group, and is joined to those of the group's aggregates that it does not taint. */
    private Witness grouped(Plan.Aggregate aggregate) {
        List<Doubt> keys = doubts(aggregate.keys());
        Expr misplaced = Doubt.either(needed, Doubt.any(keys.stream()));
        boolean placed = misplaced.equals(Doubt.NEVER) && keys.stream().allMatch(Doubt::isKnown);
        List<Doubt> outputs = new ArrayList<>(keys);
        List<AggregateCall> sound = new ArrayList<>();
        int first = rows.types().size() + keys.size();
        for (AggregateCall call : aggregate.calls()) {
            List<Doubt> read = Stream.of(
                            call.arguments().stream(),
                            call.order().stream().map(SortKey::expression),
                            Stream.of(Expr.Literal.TRUE))
                    .<Expr>flatMap(some -> some)
                    .map(value ->
                            doubt(new Expr.Case(List.of(call.filter(), value, new Expr.Literal(null, value.type())))))
                    .toList();
            if (placed && read.stream().allMatch(Doubt::isKnown)) {
                outputs.add(Doubt.known(new Expr.Column(first + sound.size(), call.type())));
                sound.add(call);
            } else {
                outputs.add(Doubt.unknown(Doubt.either(misplaced, Doubt.any(read.stream()))));
            }
        }
        Plan joined = rows;
        if (!sound.isEmpty()) {
            List<Expr> values = Doubt.values(keys);
            List<JoinKey> same = IntStream.range(0, values.size())
                    .mapToObj(i -> new JoinKey(
                            values.get(i), new Expr.Column(i, values.get(i).type()), true))
                    .toList();
            Plan groups = new Plan.Aggregate(aggregate.input(), aggregate.keys(), sound);
            joined = new Plan.Join(JoinKind.INNER, rows, groups, same, Expr.Literal.TRUE);
        }
        return new Witness(failed, joined, outputs, keys.isEmpty() ? Doubt.NEVER : misplaced);
    }

    static List<Doubt> concat(List<Doubt> first, List<Doubt> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
