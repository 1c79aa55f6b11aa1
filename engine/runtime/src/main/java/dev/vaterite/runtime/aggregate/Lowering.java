package dev.vaterite.runtime.aggregate;

import dev.vaterite.runtime.library.Functions;
import dev.vaterite.runtime.plan.AggregateCall;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.plan.Plans;
import dev.vaterite.runtime.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Restates DISTINCT and ORDER BY inside aggregates as plain aggregations, which then run in parallel and spill. */
public final class Lowering {
    private final Plan.Aggregate plan;
    /** What the level below must give: the keys, and then arguments and filters. */
    private final List<Expr> columns;

    private final Map<Expr, Integer> positions = new HashMap<>();

    private Lowering(Plan.Aggregate plan) {
        this.plan = plan;
        this.columns = new ArrayList<>(plan.keys());
        for (int i = 0; i < columns.size(); i++) {
            positions.put(columns.get(i), i);
        }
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
            plain = new Lowering(plain).withoutDistinct();
        } else {
            plain = GroupingSets.groupBeforeExpanding(plain);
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

    private Plan.Aggregate withoutDistinct() {
        List<List<Expr>> sets = plan.calls().stream()
                .filter(call -> call.distinct() || call.function().orderSensitive())
                .map(Lowering::distinctSet)
                .distinct()
                .toList();
        return sets.size() == 1 ? groupTwice() : groupCopies(sets);
    }

    /**
     * With several sets, grouping by all at once would not make any distinct, so each gets its own copy of the rows. So
     * do the calls that need their rows in order, which grouping by a set would shuffle. A copy has the keys, the set's
     * number, the set's values in slots that all sets share, and what the calls without DISTINCT need.
     */
    private Plan.Aggregate groupCopies(List<List<Expr>> sets) {
        Plan.Aggregate projected = projectFirst();
        int keyCount = plan.keys().size();
        List<Expr> shape = new ArrayList<>(projected.keys());
        shape.add(new Expr.Literal(null, DataType.INTEGER));
        List<Map<Integer, Expr>> slots = Stream.<Map<Integer, Expr>>generate(HashMap::new)
                .limit(sets.size())
                .toList();
        List<AggregateCall> outer = new ArrayList<>(projected.calls());
        int[] setOf = plan.calls().stream()
                .mapToInt(call -> Math.max(0, sets.indexOf(distinctSet(call))))
                .toArray();
        for (int i = 0; i < setOf.length; i++) {
            Map<Integer, Expr> taken = slots.get(setOf[i]);
            if (plan.calls().get(i).distinct()) {
                AggregateCall call = outer.get(i)
                        .map(value -> value instanceof Expr.Column ? slot(value, taken, shape, keyCount + 1) : value);
                Expr inSet = Exprs.call(
                        Functions.BUILTIN.scalar("="),
                        List.of(new Expr.Column(keyCount, DataType.INTEGER), number(setOf[i])));
                outer.set(
                        i,
                        plain(
                                call,
                                call.arguments(),
                                Exprs.and(Exprs.conjuncts(Exprs.and(List.of(inSet, call.filter())))),
                                call.phase()));
            }
        }
        List<Expr> innerKeys = Exprs.columns(Exprs.types(shape));
        List<AggregateCall> inner = new ArrayList<>();
        for (int i = 0; i < setOf.length; i++) {
            Map<Integer, Expr> taken = slots.get(setOf[i]);
            if (!plan.calls().get(i).distinct()) {
                inner.add(outer.get(i)
                        .map(value -> slot(value, taken, shape, innerKeys.size()))
                        .partial());
                outer.set(i, outer.get(i).finishing(innerKeys.size() + inner.size() - 1));
            }
        }
        List<List<Expr>> copies = new ArrayList<>();
        for (int set = 0; set < sets.size(); set++) {
            List<Expr> copy = new ArrayList<>(shape);
            copy.set(keyCount, number(set));
            slots.get(set).forEach(copy::set);
            copies.add(copy);
        }
        return new Plan.Aggregate(
                new Plan.Aggregate(new Plan.Expand(projected.input(), copies), innerKeys, inner),
                projected.keys(),
                outer);
    }

    private static Expr number(int set) {
        return new Expr.Literal((long) set, DataType.INTEGER);
    }

    /** A column of the copies, from {@code first} on, in which one set can put a value. It is NULL where no set does. */
    private static Expr slot(Expr value, Map<Integer, Expr> taken, List<Expr> shape, int first) {
        int index = first;
        while (index < shape.size()
                && !(shape.get(index).type().equals(value.type())
                        && taken.getOrDefault(index, value).equals(value))) {
            index++;
        }
        if (index == shape.size()) {
            shape.add(new Expr.Literal(null, value.type()));
        }
        taken.put(index, value);
        return new Expr.Column(index, value.type());
    }

    /** Groups by the keys and the distinct arguments, and then by the keys. Other calls pass through as states. */
    private Plan.Aggregate groupTwice() {
        List<AggregateCall> outer = new ArrayList<>(plan.calls());
        outer.replaceAll(call -> call.distinct() ? overColumns(call) : call);
        List<AggregateCall> inner = new ArrayList<>();
        for (int i = 0; i < outer.size(); i++) {
            AggregateCall call = plan.calls().get(i);
            if (!call.distinct()) {
                inner.add(call.partial());
                outer.set(i, call.finishing(columns.size() + inner.size() - 1));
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
        int position = expression.isVolatile()
                ? columns.size()
                : positions.computeIfAbsent(expression, unused -> columns.size());
        if (position == columns.size()) {
            columns.add(expression);
        }
        return new Expr.Column(position, expression.type());
    }

    private static AggregateCall plain(
            AggregateCall call, List<Expr> arguments, Expr filter, AggregateCall.Phase phase) {
        return new AggregateCall(call.function(), call.signature(), arguments, false, filter, List.of(), phase);
    }
}
