package dev.vaterite.sql.translate;

import dev.vaterite.runtime.library.aggregate.OnlyRow;
import dev.vaterite.runtime.library.cast.TypeRules;
import dev.vaterite.runtime.optimizer.Conditions;
import dev.vaterite.runtime.plan.AggregateCall;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.JoinKind;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.plan.Plans;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.sql.parser.Form;
import dev.vaterite.sql.validate.Operations;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Joins one sub-query to the rows whose expression holds it. */
final class SubqueryJoiner {
    private static final Expr UNKNOWN = new Expr.Literal(null, DataType.BOOLEAN);
    private static final Expr FALSE = new Expr.Literal(false, DataType.BOOLEAN);

    private final Operations operations;
    private final DependentJoin joins;
    private final Plan left;
    private final Form form;
    private final Plan rows;
    private final List<Expr> subjects;

    /** The sub-query's subjects are over the left's columns. */
    SubqueryJoiner(Operations operations, DependentJoin joins, Plan left, Subquery subquery) {
        this.operations = operations;
        this.joins = joins;
        this.left = left;
        this.form = subquery.form();
        this.subjects = subquery.subjects();
        this.rows = form == Form.Subquery.EXISTS ? anyRows(subquery.plan()) : decisiveRows(subquery.plan());
    }

    /** The left's rows for which EXISTS or IN is true (SEMI), or is not (ANTI). */
    Plan matching(JoinKind kind) {
        return joins.join(kind, left, rows, this::comparison).plan();
    }

    /** The left's columns, and then the sub-query's value. */
    Plan withValue() {
        // IN looks at its rows twice, and an aggregation that a plan has twice is computed once.
        Plan candidates = isUncorrelatedIn() && subjects.size() == 1 ? Parts.distinct(rows) : rows;
        DependentJoin.Joined joined = form == Form.Subquery.SCALAR
                ? scalar(left, rows)
                : joins.join(JoinKind.MARK, left, candidates, this::comparison);
        Expr value = joined.outputs().get(0);
        if (form instanceof Form.AnyRow) {
            joined = isUncorrelatedIn() && subjects.size() > 1
                    ? partlyNullMatches(joined.plan())
                    : unknownMatches(joined.plan(), candidates);
            value = new Expr.Case(
                    List.of(value, Expr.Literal.TRUE, joined.outputs().get(0), UNKNOWN, FALSE));
        }
        return Plans.project(joined.plan(), Parts.concat(Parts.columns(left), List.of(value)));
    }

    /** The left's columns, and then the {@link Plan.Deferred} row of a scalar sub-query that refers to no outer row. */
    Plan withDeferredValue() {
        return Parts.join(JoinKind.INNER, left, new Plan.Deferred(oneRow(rows)), Expr.Literal.TRUE);
    }

    private Expr comparison(List<Expr> row) {
        return Exprs.and(IntStream.range(0, subjects.size())
                .mapToObj(i -> Exprs.call(((Form.AnyRow) form).comparison(), List.of(subjects.get(i), row.get(i))))
                .toList());
    }

    private DependentJoin.Joined scalar(Plan outer, Plan inner) {
        if (core(inner) instanceof Plan.Limit limit && limit.count() <= 1) {
            return joins.join(JoinKind.LEFT, outer, inner, row -> Expr.Literal.TRUE);
        }
        return lookUp(outer, inner)
                .orElseGet(() -> joins.join(JoinKind.INNER, outer, oneRow(inner), row -> Expr.Literal.TRUE));
    }

    /**
     * A look-up by equalities. It groups rows that no outer row may want, so a second row under a key, and the cast of the
     * value, fail only after the join.
     */
    private Optional<DependentJoin.Joined> lookUp(Plan outer, Plan inner) {
        if (!(inner instanceof Plan.Project selected)) {
            return Optional.empty();
        }
        Expr value = selected.expressions().get(0);
        Expr stored = value instanceof Expr.Cast && Conditions.mayFail(value)
                ? value.operands().get(0)
                : value;
        List<AggregateCall> calls =
                List.of(operations.aggregate("count", Expr.Literal.TRUE), operations.aggregate("any_value", stored));
        return KeyedAggregate.of(new Plan.Aggregate(selected.input(), List.of(), calls), joins)
                .filter(KeyedAggregate::castsOnlyKeys)
                .map(keyed -> {
                    DependentJoin.Joined groups = keyed.joinedTo(outer, joins);
                    Expr alone = Exprs.call(OnlyRow.CHECK, groups.outputs().subList(0, 1));
                    Expr found = groups.outputs().get(1);
                    Expr result = stored.equals(value) ? found : value.withOperands(List.of(found));
                    return new DependentJoin.Joined(groups.plan(), List.of(Parts.onlyIf(alone, result)));
                });
    }

    private Plan oneRow(Plan inner) {
        Plan core = core(inner);
        boolean already = core.equals(Plan.Values.ONE_ROW)
                || core instanceof Plan.Aggregate aggregate && aggregate.keys().isEmpty();
        return already
                ? inner
                : summary(inner, "single_value", Parts.columns(inner).get(0));
    }

    private static Plan core(Plan plan) {
        return plan instanceof Plan.Project project ? core(project.input()) : plan;
    }

    private Plan summary(Plan input, String aggregate, Expr argument) {
        return new Plan.Aggregate(input, List.of(), List.of(operations.aggregate(aggregate, argument)));
    }

    /** Whether the comparison with some row is NULL. For one equality a summary of the rows tells, with no loop over them. */
    private DependentJoin.Joined unknownMatches(Plan outer, Plan candidates) {
        if (subjects.size() > 1 || !((Form.AnyRow) form).comparison().name().equals("=")) {
            return joins.join(JoinKind.MARK, outer, rows, row -> operations.call("is_null", comparison(row)));
        }
        Expr subject = subjects.get(0);
        Expr candidate = Parts.columns(rows).get(0);
        DependentJoin.Joined joined = scalar(outer, summary(candidates, "max", comparesAsNull(candidate, subject)));
        Expr anyNull = joined.outputs().get(0);
        Expr anyRow = operations.call("is_not_null", anyNull);
        return new DependentJoin.Joined(
                joined.plan(),
                List.of(Exprs.or(List.of(anyNull, Exprs.and(List.of(anyRow, comparesAsNull(subject, candidate)))))));
    }

    private boolean isUncorrelatedIn() {
        return form instanceof Form.AnyRow any && any.comparison().name().equals("=") && !joins.isDependent(rows);
    }

    /** Likewise for several equalities, trying only the pairs that have a NULL on one side or the other. */
    private DependentJoin.Joined partlyNullMatches(Plan outer) {
        DependentJoin.Joined inRows = joins.join(JoinKind.MARK, outer, rows, row -> unknownThrough(row, subjects, row));
        DependentJoin.Joined inSubjects =
                joins.join(JoinKind.MARK, inRows.plan(), rows, row -> unknownThrough(subjects, row, row));
        return new DependentJoin.Joined(
                inSubjects.plan(), List.of(Exprs.or(Parts.concat(inRows.outputs(), inSubjects.outputs()))));
    }

    private Expr unknownThrough(List<Expr> side, List<Expr> others, List<Expr> row) {
        Expr hasNull = Exprs.or(IntStream.range(0, side.size())
                .mapToObj(i -> comparesAsNull(side.get(i), others.get(i)))
                .toList());
        return Exprs.and(List.of(hasNull, operations.call("is_null", comparison(row))));
    }

    /** Against an SQL value, a variant null is NULL too. */
    private Expr comparesAsNull(Expr value, Expr other) {
        Expr isNull = operations.call("is_null", value);
        return value.type().is(Kind.VARIANT) && !other.type().is(Kind.VARIANT)
                ? Exprs.or(List.of(isNull, operations.call("is_variant_null", value)))
                : isNull;
    }

    /** Drops what cannot change whether there is a row. */
    private static Plan anyRows(Plan plan) {
        boolean idle = plan instanceof Plan.Project
                || plan instanceof Plan.Sort
                || plan instanceof Plan.Limit limit && limit.offset() == 0 && limit.count() > 0;
        return idle ? anyRows(plan.inputs().get(0)) : plan;
    }

    /** An inequality is decided by the least value, the greatest, and whether there is a NULL. */
    private Plan decisiveRows(Plan plan) {
        if (!(form instanceof Form.AnyRow any) || any.comparison().name().equals("=")) {
            return plan;
        }
        Expr value = Parts.columns(plan).get(0);
        DataType type = value.type();
        if (joins.isDependent(plan)
                || !(type.kind().isNumber()
                        || TypeRules.isDateTime(type)
                        || type.is(Kind.VARCHAR) && subjects.get(0).type().is(Kind.VARCHAR))) {
            return plan;
        }
        Plan extremes = new Plan.Aggregate(
                plan,
                List.of(operations.call("is_null", value)),
                List.of(operations.aggregate("min", value), operations.aggregate("max", value)));
        return new Plan.Expand(
                extremes,
                Parts.columns(extremes).subList(1, 3).stream().map(List::of).toList());
    }
}
