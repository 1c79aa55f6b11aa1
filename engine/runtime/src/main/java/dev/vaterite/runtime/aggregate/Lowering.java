package dev.vaterite.runtime.aggregate;

import dev.vaterite.runtime.plan.AggregateCall;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.plan.Plans;
import dev.vaterite.runtime.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Restates DISTINCT and ORDER BY inside aggregates as plain aggregations, which then run in parallel and spill. */
public final class Lowering {
    private final Plan.Aggregate plan;
    /** What the level below must give: the keys, and then arguments and filters. */
    private final List<Expr> columns;

    private Lowering(Plan.Aggregate plan) {
        this.plan = plan;
        this.columns = new ArrayList<>(plan.keys());
    }

    /**
     * An aggregation with the same result, over a new input. Its keys are that input's first columns, its arguments and
     * filters are columns too, and no call has DISTINCT or ORDER BY.
     */
    public static Plan.Aggregate lower(Plan.Aggregate plan) {
        Plan.Aggregate plain = new Plan.Aggregate(
                plan.input(),
                plan.keys(),
                plan.calls().stream().map(OrderedAggregate::lower).toList());
        if (plan.calls().stream().anyMatch(AggregateCall::distinct)) {
            plain = new Lowering(oneCopyForEachSet(plain)).groupTwice();
        }
        return new Lowering(plain).projectFirst();
    }

    private Plan.Aggregate projectFirst() {
        List<AggregateCall> calls = plan.calls().stream().map(this::overColumns).toList();
        return new Plan.Aggregate(
                Plans.project(plan.input(), List.copyOf(columns)), Exprs.columns(Exprs.types(plan.keys())), calls);
    }

    /** What a call needs rows to be distinct on; the same for all calls without DISTINCT. */
    private static List<Expr> distinctSet(AggregateCall call) {
        return call.distinct()
                ? Stream.concat(call.arguments().stream(), Stream.of(call.filter()))
                        .toList()
                : List.of();
    }

    /**
     * With several sets, grouping by all at once would not make any distinct, so each gets its own copy of the rows. So
     * do the calls that need their rows in order, which grouping by a set would shuffle.
     */
    private static Plan.Aggregate oneCopyForEachSet(Plan.Aggregate plan) {
        List<List<Expr>> sets = plan.calls().stream()
                .filter(call -> call.distinct() || call.function().orderSensitive())
                .map(Lowering::distinctSet)
                .distinct()
                .toList();
        if (sets.size() == 1) {
            return plan;
        }
        int width = plan.input().types().size();
        List<List<Expr>> copies = new ArrayList<>();
        for (int copy = 0; copy < sets.size(); copy++) {
            List<Expr> outputs = new ArrayList<>(Exprs.columns(plan.input().types()));
            for (int set = 0; set < sets.size(); set++) {
                outputs.add(new Expr.Literal(set == copy, DataType.BOOLEAN));
            }
            copies.add(outputs);
        }
        List<AggregateCall> calls = new ArrayList<>();
        for (AggregateCall call : plan.calls()) {
            Expr inCopy = new Expr.Column(width + Math.max(0, sets.indexOf(distinctSet(call))), DataType.BOOLEAN);
            Expr filter = Exprs.and(List.of(inCopy, call.filter()));
            calls.add(new AggregateCall(
                    call.function(),
                    call.signature(),
                    call.arguments(),
                    call.distinct(),
                    filter,
                    List.of(),
                    call.phase()));
        }
        return new Plan.Aggregate(new Plan.Expand(plan.input(), copies), plan.keys(), calls);
    }

    /** Groups by the keys and the distinct arguments, and then by the keys. Other calls pass through as states. */
    private Plan.Aggregate groupTwice() {
        List<AggregateCall> outer = new ArrayList<>(plan.calls());
        outer.replaceAll(call -> call.distinct() ? overColumns(call) : call);
        List<AggregateCall> inner = new ArrayList<>();
        for (int i = 0; i < outer.size(); i++) {
            AggregateCall call = plan.calls().get(i);
            if (!call.distinct()) {
                List<Expr> state = List.of(new Expr.Column(
                        columns.size() + inner.size(), call.bound().state()));
                inner.add(plain(call, call.arguments(), call.filter(), AggregateCall.Phase.PARTIAL));
                outer.set(i, plain(call, state, Expr.Literal.TRUE, AggregateCall.Phase.FINAL));
            }
        }
        return new Plan.Aggregate(
                new Plan.Aggregate(plan.input(), columns, inner), Exprs.columns(Exprs.types(plan.keys())), outer);
    }

    /** An argument is computed only for the rows that its filter passes, since it may fail on the others. */
    private AggregateCall overColumns(AggregateCall call) {
        Expr filter = call.filter();
        if (filter.equals(Expr.Literal.TRUE)) {
            return plain(call, call.arguments().stream().map(this::column).toList(), filter, call.phase());
        }
        List<Expr> arguments = call.arguments().stream()
                .map(argument -> column(
                        !call.distinct() && argument.operands().isEmpty()
                                ? argument
                                : new Expr.Case(List.of(filter, argument, new Expr.Literal(null, argument.type())))))
                .toList();
        return plain(call, arguments, column(filter), call.phase());
    }

    private Expr column(Expr expression) {
        if (expression.isVolatile() || !columns.contains(expression)) {
            columns.add(expression);
        }
        return new Expr.Column(columns.lastIndexOf(expression), expression.type());
    }

    private static AggregateCall plain(
            AggregateCall call, List<Expr> arguments, Expr filter, AggregateCall.Phase phase) {
        return new AggregateCall(call.function(), call.signature(), arguments, false, filter, List.of(), phase);
    }
}
