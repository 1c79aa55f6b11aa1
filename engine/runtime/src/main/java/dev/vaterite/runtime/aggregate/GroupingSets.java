package dev.vaterite.runtime.aggregate;

import dev.vaterite.runtime.plan.AggregateCall;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.plan.Plans;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** ROLLUP, CUBE and GROUPING SETS group the rows once, by all their keys, and then copy those groups and not the rows. */
final class GroupingSets {
    private GroupingSets() {}

    /** The same aggregation over an expansion of groups, or the plan itself if the copies differ in more than their keys. */
    static Plan.Aggregate groupBeforeExpanding(Plan.Aggregate plan, Plan.Expand expand) {
        List<List<Expr>> copies = expand.projections();
        Plan.Aggregate callsAlone = new Plan.Aggregate(expand, List.of(), plan.calls());
        boolean sameArguments = Plans.expressions(callsAlone).stream()
                .allMatch(argument -> copies.stream()
                                .map(copy -> Exprs.inline(argument, copy))
                                .distinct()
                                .count()
                        == 1);
        boolean divisible = plan.calls().stream()
                .allMatch(call -> call.phase() == AggregateCall.Phase.WHOLE
                        && !call.function().orderSensitive());
        List<List<Expr>> keySets = copies.stream()
                .map(copy ->
                        plan.keys().stream().map(key -> Exprs.inline(key, copy)).toList())
                .toList();
        List<Expr> allKeys = keySets.stream()
                .flatMap(List::stream)
                .filter(key -> !(key instanceof Expr.Literal))
                .distinct()
                .toList();
        if (!sameArguments
                || !divisible
                || allKeys.isEmpty()
                || allKeys.stream().anyMatch(Expr::isVolatile)) {
            return plan;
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
        List<AggregateCall> finishing = IntStream.range(0, partial.size())
                .mapToObj(i -> partial.get(i).finishing(plan.keys().size() + i))
                .toList();
        return new Plan.Aggregate(
                new Plan.Expand(groups, projections), Exprs.columns(Exprs.types(plan.keys())), finishing);
    }
}
