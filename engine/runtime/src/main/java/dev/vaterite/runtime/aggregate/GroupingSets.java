package dev.vaterite.runtime.aggregate;

import dev.vaterite.runtime.plan.AggregateCall;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.plan.Plans;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** ROLLUP, CUBE and GROUPING SETS group the rows once, by all their keys, and then copy those groups and not the rows. */
final class GroupingSets {
    private GroupingSets() {}

    /** The same aggregation over an expansion of groups, or the plan itself if it is not one of grouping sets. */
    static Plan.Aggregate groupBeforeExpanding(Plan.Aggregate plan) {
        // An empty set has a row of its own beside the expansion, so that its group exists even without input.
        List<Plan> inputs = plan.input() instanceof Plan.Union union ? union.inputs() : List.of(plan.input());
        boolean divisible = plan.calls().stream()
                .allMatch(call -> call.phase() == AggregateCall.Phase.WHOLE
                        && !call.function().orderSensitive());
        Plan expanded = divisible && inputs.get(0) instanceof Plan.Expand expand ? expandGroups(plan, expand) : null;
        if (expanded == null) {
            return plan;
        }
        List<AggregateCall> partial =
                plan.calls().stream().map(AggregateCall::partial).toList();
        List<Plan> states = new ArrayList<>(List.of(expanded));
        inputs.stream().skip(1).forEach(input -> states.add(new Plan.Aggregate(input, plan.keys(), partial)));
        List<AggregateCall> finishing = IntStream.range(0, partial.size())
                .mapToObj(i -> partial.get(i).finishing(plan.keys().size() + i))
                .toList();
        return new Plan.Aggregate(new Plan.Union(states), Exprs.columns(Exprs.types(plan.keys())), finishing);
    }

    /** The keys and states of each set, or null if the copies differ in more than their keys. */
    private static @Nullable Plan expandGroups(Plan.Aggregate plan, Plan.Expand expand) {
        List<List<Expr>> copies = expand.projections();
        boolean sameArguments = Plans.expressions(new Plan.Aggregate(expand, List.of(), plan.calls())).stream()
                .allMatch(argument -> copies.stream()
                                .map(copy -> Exprs.inline(argument, copy))
                                .distinct()
                                .count()
                        == 1);
        List<List<Expr>> keySets = copies.stream()
                .map(copy ->
                        plan.keys().stream().map(key -> Exprs.inline(key, copy)).toList())
                .toList();
        List<Expr> allKeys = keySets.stream()
                .flatMap(List::stream)
                .filter(key -> !(key instanceof Expr.Literal))
                .distinct()
                .toList();
        if (!sameArguments || allKeys.isEmpty() || allKeys.stream().anyMatch(Expr::isVolatile)) {
            return null;
        }
        List<AggregateCall> partial = plan.calls().stream()
                .map(call -> call.map(argument -> Exprs.inline(argument, copies.get(0)))
                        .partial())
                .toList();
        Plan groups = new Plan.Aggregate(expand.input(), allKeys, partial);
        List<Expr> columns = Exprs.columns(groups.types());
        List<List<Expr>> projections = keySets.stream()
                .map(keys -> Stream.concat(
                                keys.stream()
                                        .map(key ->
                                                key instanceof Expr.Literal ? key : columns.get(allKeys.indexOf(key))),
                                columns.stream().skip(allKeys.size()))
                        .toList())
                .toList();
        return new Plan.Expand(groups, projections);
    }
}
