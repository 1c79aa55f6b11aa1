package dev.vaterite.sql.translate;

import dev.vaterite.runtime.optimizer.Conditions;
import dev.vaterite.runtime.plan.AggregateCall;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.JoinKind;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.plan.Plans;
import dev.vaterite.runtime.type.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * A correlated aggregate that refers to the outer row only through equalities. It is the same aggregate grouped by their inner
 * sides, so the outer rows need not be read a second time for their distinct values.
 *
 * @param groups the inner sides, and then the aggregates
 * @param outerSides what each key must equal, over slots
 */
record KeyedAggregate(Plan.Aggregate groups, List<Expr> outerSides) {
    /** Groups that no outer row wants are computed too, so only aggregates that cannot fail will do. */
    private static final Set<String> FOR_ANY_TYPE = Set.of("count", "min", "max", "any_value");

    private static final Set<String> FOR_SQL_TYPES = Set.of("sum", "avg");

    static Optional<KeyedAggregate> of(Plan plan, DependentJoin dependence) {
        if (!(plan instanceof Plan.Aggregate total) || !total.keys().isEmpty()) {
            return Optional.empty();
        }
        DependentJoin.Peeled input = dependence.peel(total.input());
        List<AggregateCall> calls =
                Parts.map(total.calls(), call -> call.map(value -> Exprs.inline(value, input.outputs())));
        List<Expr> keys = new ArrayList<>();
        List<Expr> outerSides = new ArrayList<>();
        List<Expr> others = new ArrayList<>();
        for (Expr condition : input.conditions()) {
            int inner = innerSide(condition, dependence);
            if (inner < 0) {
                others.add(condition);
            } else {
                keys.add(condition.operands().get(inner));
                outerSides.add(condition.operands().get(1 - inner));
            }
        }
        Plan.Aggregate groups = new Plan.Aggregate(Plans.filter(input.core(), others), keys, calls);
        return keys.isEmpty()
                        || dependence.isDependent(groups)
                        || Plans.isVolatile(plan)
                        || !calls.stream().allMatch(KeyedAggregate::cannotFail)
                ? Optional.empty()
                : Optional.of(new KeyedAggregate(groups, outerSides));
    }

    /** Which operand of an equality reads the sub-query's rows while the other reads only slots; or -1. */
    private static int innerSide(Expr condition, DependentJoin dependence) {
        if (!(condition instanceof Expr.Call call) || !call.is("=")) {
            return -1;
        }
        int inner = call.operands().get(0).columns().isEmpty() ? 1 : 0;
        Expr key = call.operands().get(inner);
        Expr outer = call.operands().get(1 - inner);
        return key.type().equals(outer.type())
                        && !key.columns().isEmpty()
                        && outer.columns().isEmpty()
                        && outer.contains(dependence::isSlot)
                ? inner
                : -1;
    }

    /** But for casts, which the optimiser keeps from failing on rows that a join excludes. */
    private static boolean cannotFail(AggregateCall call) {
        String name = call.function().name();
        return (FOR_ANY_TYPE.contains(name)
                        || (FOR_SQL_TYPES.contains(name)
                                && !call.arguments().get(0).type().is(Kind.VARIANT)))
                && call.order().isEmpty()
                && Exprs.isCheap(call.filter())
                && call.arguments().stream().allMatch(Exprs::isCheap);
    }

    /** Whether the only casts that can fail are in the keys, which a join would compute for every row too. */
    boolean castsOnlyKeys() {
        return !Parts.contains(new Plan.Aggregate(groups.input(), List.of(), groups.calls()), Conditions::mayFail);
    }

    /** The left's rows, each with its group if it has one. The outputs are the aggregates, with a count of 0 for no group. */
    DependentJoin.Joined joinedTo(Plan left, DependentJoin dependence) {
        List<Expr> columns = Parts.columns(groups, left.types().size());
        UnaryOperator<Expr> place = dependence.placing(dependence.values(), index -> index);
        List<Expr> conditions = new ArrayList<>();
        for (Expr outer : outerSides) {
            conditions.add(dependence.operations().call("=", place.apply(outer), columns.get(conditions.size())));
        }
        List<Expr> outputs = new ArrayList<>();
        for (AggregateCall call : groups.calls()) {
            Expr value = columns.get(outerSides.size() + outputs.size());
            outputs.add(
                    call.function().name().equals("count")
                            ? new Expr.Coalesce(List.of(value, Parts.bigint(0)))
                            : value);
        }
        return new DependentJoin.Joined(Parts.join(JoinKind.LEFT, left, groups, Exprs.and(conditions)), outputs);
    }
}
