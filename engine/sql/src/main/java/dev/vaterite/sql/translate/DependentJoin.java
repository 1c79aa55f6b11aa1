package dev.vaterite.sql.translate;

import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.JoinKind;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.plan.Plans;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.sql.validate.Operations;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * Joins a plan that takes values from the left side's row, without running it for each row. Filters and projections at
 * its top move into the join. Whatever still depends on the left is computed once for all of its distinct values, as in
 * Neumann and Kemper's "Unnesting Arbitrary Queries".
 *
 * @param slots the symbols by which the right side refers to the left
 * @param values what each slot stands for, over the left's columns
 * @param source rows that hold every value that the left does, in the same columns
 */
record DependentJoin(Operations operations, List<Expr> slots, List<Expr> values, Plan source) {
    /** A join that starts with the left's columns. {@code outputs} are the right side's values, or the mark. */
    record Joined(Plan plan, List<Expr> outputs) {}

    /** A plan as conditions and outputs over a core. */
    record Peeled(Plan core, List<Expr> conditions, List<Expr> outputs) {}

    boolean isDependent(Plan plan) {
        return !slots.isEmpty() && Parts.contains(plan, this::isSlot);
    }

    boolean isSlot(Expr part) {
        return Symbols.isSymbol(part) && slots.contains(part);
    }

    /** Moves an expression's columns along, and puts these values in the slots. */
    UnaryOperator<Expr> placing(List<Expr> slotValues, IntUnaryOperator newIndex) {
        return expression -> expression.rewrite(part -> {
            if (part instanceof Expr.Column) {
                return part.remap(newIndex);
            }
            return isSlot(part) ? slotValues.get(slots.indexOf(part)) : part;
        });
    }

    /** {@code condition} is given the right side's values. */
    Joined join(JoinKind kind, Plan left, Plan right, Function<List<Expr>, Expr> condition) {
        int width = left.types().size();
        Peeled peeled = peel(right);
        Plan core = peeled.core();
        Optional<KeyedAggregate> keyed = kind == JoinKind.INNER ? KeyedAggregate.of(core, this) : Optional.empty();
        if (keyed.isPresent()) {
            return finish(keyed.get().joinedTo(left, this), peeled, condition);
        }
        List<Expr> conditions = new ArrayList<>();
        int offset = width + (isDependent(core) ? slots.size() : 0);
        if (offset > width) {
            core = new DomainPushdown(this, domain()).push(core);
            conditions.addAll(SetOperations.same(operations, values, Parts.columns(core, width)));
        }
        UnaryOperator<Expr> place = placing(values, index -> index + offset);
        List<Expr> outputs = Parts.map(peeled.outputs(), place);
        conditions.addAll(Parts.map(peeled.conditions(), place));
        conditions.addAll(Exprs.conjuncts(condition.apply(outputs)));
        Predicate<Expr> isNullWhenUnmatched = output -> output instanceof Expr.Column column && column.index() >= width;
        if (kind == JoinKind.LEFT && !outputs.stream().allMatch(isNullWhenUnmatched)) {
            Expr matched = new Expr.Column(width + core.types().size(), DataType.BOOLEAN);
            core = flagged(core);
            outputs = Parts.map(
                    outputs,
                    output -> isNullWhenUnmatched.test(output)
                            ? output
                            : output.equals(Expr.Literal.TRUE) ? matched : Parts.onlyIf(matched, output));
        }
        return new Joined(
                Parts.join(kind, left, core, Exprs.and(conditions)),
                kind == JoinKind.MARK ? List.of(new Expr.Column(width, DataType.BOOLEAN)) : outputs);
    }

    /** Applies what was peeled off a core, whose values a join gives. */
    private Joined finish(Joined core, Peeled peeled, Function<List<Expr>, Expr> condition) {
        UnaryOperator<Expr> place = expression -> Parts.replace(expression, part -> {
            if (part instanceof Expr.Column column) {
                return core.outputs().get(column.index());
            }
            return isSlot(part) ? values.get(slots.indexOf(part)) : null;
        });
        List<Expr> outputs = Parts.map(peeled.outputs(), place);
        List<Expr> conditions =
                Parts.concat(Parts.map(peeled.conditions(), place), Exprs.conjuncts(condition.apply(outputs)));
        return new Joined(Plans.filter(core.plan(), conditions), outputs);
    }

    /** The plan's columns and then TRUE, which an outer join turns to NULL where it finds no match. */
    static Plan flagged(Plan plan) {
        return new Plan.Project(plan, Parts.concat(Parts.columns(plan), List.of(Expr.Literal.TRUE)));
    }

    private Plan domain() {
        if (Plans.isVolatile(source)) {
            throw new VateriteException(
                    ErrorCode.UNSUPPORTED,
                    "this correlated sub-query would read the outer rows twice, and they hold random values; COPY them to a file first");
        }
        return new Plan.Aggregate(source, values, List.of());
    }

    Peeled peel(Plan plan) {
        if (plan instanceof Plan.Filter filter && isDependent(plan)) {
            Peeled input = peel(filter.input());
            List<Expr> conditions = Exprs.conjuncts(Exprs.inline(filter.condition(), input.outputs()));
            return new Peeled(input.core(), Parts.concat(input.conditions(), conditions), input.outputs());
        }
        if (plan instanceof Plan.Project project
                && isDependent(plan)
                && project.expressions().stream().noneMatch(Expr::isVolatile)) {
            Peeled input = peel(project.input());
            return new Peeled(
                    input.core(),
                    input.conditions(),
                    Parts.map(project.expressions(), output -> Exprs.inline(output, input.outputs())));
        }
        return new Peeled(plan, List.of(), Parts.columns(plan));
    }
}
