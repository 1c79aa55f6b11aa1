package dev.vaterite.runtime.optimizer;

import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.type.DataType;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Witness} can tell of one value. The expressions are over the witness's rows.
 *
 * @param value how to compute it, if that is possible
 * @param tainted true for the rows where it depends on the failed operation
 */
record Doubt(@Nullable Expr value, Expr tainted) {
    static final Expr NEVER = new Expr.Literal(false, DataType.BOOLEAN);
    /** A value that is not to hand, through no fault of the failed operation. */
    static final Doubt UNAVAILABLE = unknown(NEVER);

    /** An expression could double at each operator. */
    private static final int MOST_NODES = 500;

    static Doubt known(Expr value) {
        return new Doubt(value, NEVER);
    }

    static Doubt unknown(Expr tainted) {
        return new Doubt(null, FilterPushdown.nodes(tainted) > MOST_NODES ? Expr.Literal.TRUE : tainted);
    }

    /** The columns of a plan, when this many others come before them. */
    static List<Doubt> columns(List<DataType> types, int offset) {
        return Exprs.columns(types).stream()
                .map(column -> known(column.remap(index -> index + offset)))
                .toList();
    }

    static Expr either(Expr first, Expr second) {
        return any(Stream.of(unknown(first), unknown(second)));
    }

    /** True where any of the values is tainted. */
    static Expr any(Stream<Doubt> values) {
        List<Expr> taints = values.map(Doubt::tainted)
                .filter(taint -> !taint.equals(NEVER))
                .distinct()
                .toList();
        if (taints.contains(Expr.Literal.TRUE)) {
            return Expr.Literal.TRUE;
        }
        return taints.isEmpty() ? NEVER : Exprs.or(taints);
    }

    /** An expression over some columns, on rows where {@code failed} is sure to fail. */
    static Doubt of(Expr expression, List<Doubt> columns, Expr failed) {
        if (expression instanceof Expr.Column column) {
            return columns.get(column.index());
        }
        List<Doubt> operands = expression.operands().stream()
                .map(operand -> of(operand, columns, failed))
                .toList();
        if (operands.stream().allMatch(Doubt::isKnown)) {
            Expr value = expression.withOperands(values(operands));
            if (value.equals(failed)) {
                return unknown(Expr.Literal.TRUE);
            }
            return FilterPushdown.nodes(value) > MOST_NODES ? UNAVAILABLE : known(value);
        }
        // An early form is applied again later.
        return expression instanceof Expr.Attempt ? UNAVAILABLE : unknown(taint(expression, operands));
    }

    /** The expressions of those that are known. */
    static List<Expr> values(List<Doubt> doubts) {
        return doubts.stream().map(Doubt::value).filter(Objects::nonNull).toList();
    }

    boolean isKnown() {
        return value != null;
    }

    Doubt forgotten() {
        return unknown(tainted);
    }

    /** An operand that a row does not reach, or that another overrules, does not taint it. */
    private static Expr taint(Expr expression, List<Doubt> operands) {
        int last = operands.size() - 1;
        Expr taint = operands.get(last).tainted();
        if (expression instanceof Expr.Case) {
            for (int i = last - 2; i >= 0; i -= 2) {
                taint = operands.get(i)
                        .choose(UnaryOperator.identity(), operands.get(i + 1).tainted(), taint);
            }
        } else if (expression instanceof Expr.Coalesce) {
            for (int i = last - 1; i >= 0; i--) {
                taint = operands.get(i).choose(value -> Conditions.call("is_null", value), taint, NEVER);
            }
        } else {
            taint = any(operands.stream());
        }
        if (expression instanceof Expr.Junction junction) {
            Expr deciding = new Expr.Literal(junction.decidedBy(), DataType.BOOLEAN);
            for (Doubt operand : operands.stream().filter(Doubt::isKnown).toList()) {
                taint = operand.choose(value -> Conditions.call("=", value, deciding), NEVER, taint);
            }
        }
        return taint;
    }

    /** One taint or the other, by a test of this value. */
    private Expr choose(UnaryOperator<Expr> test, Expr ifTrue, Expr otherwise) {
        if (value == null) {
            return either(tainted, either(ifTrue, otherwise));
        }
        return ifTrue.equals(otherwise) ? ifTrue : new Expr.Case(List.of(test.apply(value), ifTrue, otherwise));
    }
}
