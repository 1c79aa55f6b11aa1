package dev.vaterite.sql.translate;

import dev.vaterite.runtime.plan.AggregateCall;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.JoinKind;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.plan.Plans;
import dev.vaterite.runtime.plan.SortKey;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.sql.validate.Operations;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Rewrites a dependent plan to give its rows for every row of a domain at once, with the domain's columns first. */
final class DomainPushdown {
    private final DependentJoin dependence;
    private final Operations operations;
    private final Plan domain;
    private final List<Expr> keys;
    private final UnaryOperator<Expr> shift;

    /** The domain has a column for each slot, and no repeats. */
    DomainPushdown(DependentJoin dependence, Plan domain) {
        this.dependence = dependence;
        this.operations = dependence.operations();
        this.domain = domain;
        this.keys = Parts.columns(domain);
        int width = keys.size();
        this.shift = dependence.placing(keys, index -> index + width);
    }

    Plan push(Plan plan) {
        if (plan.equals(Plan.Values.ONE_ROW)) {
            return domain;
        }
        if (!dependence.isDependent(plan)) {
            return Parts.join(JoinKind.INNER, domain, plan, Expr.Literal.TRUE);
        }
        if (plan instanceof Plan.Join join) {
            return join(join);
        }
        if (plan instanceof Plan.Limit limit) {
            return limit(limit);
        }
        if (plan instanceof Plan.Aggregate aggregate && aggregate.keys().isEmpty()) {
            return total(aggregate);
        }
        if (plan instanceof Plan.Recursion) {
            throw new VateriteException(ErrorCode.UNSUPPORTED, "a recursive table cannot refer to the query around it");
        }
        return keyed(Plans.copy(plan, Parts.map(plan.inputs(), this::push), shift));
    }

    /** Makes an operator keep the domain's columns, and keep its rows apart by them. */
    private Plan keyed(Plan plan) {
        if (plan instanceof Plan.Values values) {
            return new Plan.Expand(domain, Parts.map(values.rows(), this::afterKeys));
        }
        if (plan instanceof Plan.Project project) {
            return new Plan.Project(project.input(), afterKeys(project.expressions()));
        }
        if (plan instanceof Plan.Expand expand) {
            return new Plan.Expand(expand.input(), Parts.map(expand.projections(), this::afterKeys));
        }
        if (plan instanceof Plan.Aggregate aggregate) {
            return new Plan.Aggregate(aggregate.input(), afterKeys(aggregate.keys()), aggregate.calls());
        }
        if (plan instanceof Plan.Window window) {
            return new Plan.Window(window.input(), afterKeys(window.partition()), window.order(), window.calls());
        }
        return plan;
    }

    private List<Expr> afterKeys(List<Expr> expressions) {
        return Parts.concat(keys, expressions);
    }

    /** An aggregate without keys gives a row even for the values that match nothing: a count of 0, say. */
    private Plan total(Plan.Aggregate aggregate) {
        DependentJoin.Joined joined = new DependentJoin(operations, dependence.slots(), keys, domain)
                .join(JoinKind.LEFT, domain, DependentJoin.flagged(aggregate.input()), row -> Expr.Literal.TRUE);
        List<Expr> row = afterKeys(joined.outputs());
        Expr matched = row.get(row.size() - 1);
        return new Plan.Aggregate(joined.plan(), keys, Parts.map(aggregate.calls(), written -> {
            AggregateCall call = written.map(expression -> Exprs.inline(shift.apply(expression), row));
            Expr filter = Exprs.and(Parts.concat(List.of(matched), Exprs.conjuncts(call.filter())));
            return new AggregateCall(
                    call.function(),
                    call.signature(),
                    call.arguments(),
                    call.distinct(),
                    filter,
                    call.order(),
                    call.phase());
        }));
    }

    private Plan limit(Plan.Limit limit) {
        if (limit.input() instanceof Plan.Project project) {
            return push(new Plan.Project(
                    new Plan.Limit(project.input(), limit.offset(), limit.count()), project.expressions()));
        }
        Plan input = push(limit.input() instanceof Plan.Sort sort ? sort.input() : limit.input());
        List<SortKey> order =
                limit.input() instanceof Plan.Sort sort ? Parts.map(sort.keys(), key -> key.map(shift)) : List.of();
        Expr place = new Expr.Column(input.types().size(), DataType.BIGINT);
        long last = limit.offset() + Math.min(limit.count(), Plan.UNLIMITED - limit.offset());
        List<Expr> wanted = List.of(
                operations.call(">", place, Parts.bigint(limit.offset())),
                operations.call("<=", place, Parts.bigint(last)));
        return new Plan.Project(Plans.filter(Parts.numbered(input, keys, order), wanted), Parts.columns(input));
    }

    /** A side gets the domain if it depends on it or keeps its unmatched rows, and at least one side does. */
    private Plan join(Plan.Join join) {
        JoinKind kind = join.kind();
        boolean toRight = dependence.isDependent(join.right()) || kind == JoinKind.RIGHT || kind == JoinKind.FULL;
        boolean toLeft =
                dependence.isDependent(join.left()) || !toRight || kind != JoinKind.INNER && kind != JoinKind.RIGHT;
        Plan left = toLeft ? push(join.left()) : join.left();
        Plan right = toRight ? push(join.right()) : join.right();
        int oldWidth = join.left().types().size();
        int width = left.types().size();
        int leftShift = width - oldWidth;
        int rightShift = leftShift + (toRight ? keys.size() : 0);
        List<Expr> rightKeys = Parts.map(keys, key -> key.remap(index -> index + width));
        List<Expr> conditions =
                new ArrayList<>(toLeft && toRight ? SetOperations.same(operations, keys, rightKeys) : List.of());
        conditions.addAll(Exprs.conjuncts(dependence
                .placing(toLeft ? keys : rightKeys, index -> index + (index < oldWidth ? leftShift : rightShift))
                .apply(join.condition())));
        List<Expr> outputs = new ArrayList<>(toLeft && kind != JoinKind.RIGHT ? keys : rightKeys);
        for (int i = 0; kind == JoinKind.FULL && i < keys.size(); i++) {
            outputs.set(i, new Expr.Coalesce(List.of(keys.get(i), rightKeys.get(i))));
        }
        Parts.columns(join)
                .forEach(column -> outputs.add(column.remap(
                        index -> index + (index < oldWidth || !kind.outputsRight() ? leftShift : rightShift))));
        return Plans.project(Parts.join(kind, left, right, Exprs.and(conditions)), outputs);
    }
}
