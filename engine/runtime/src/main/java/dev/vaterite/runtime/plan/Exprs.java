package dev.vaterite.runtime.plan;

import dev.vaterite.runtime.function.Arguments;
import dev.vaterite.runtime.function.ScalarFunction;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VariantPath;
import dev.vaterite.variant.VateriteException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes well-typed expressions. */
public final class Exprs {
    private static final Set<String> CHEAP =
            Set.of("=", "<>", "<", "<=", ">", ">=", "in", "not", "is_null", "is_not_null");

    private static final int MOST_INLINED_NODES = 2_000_000;

    private Exprs() {}

    /** Binds a function to its arguments, casting them as it asks. */
    public static Expr call(ScalarFunction function, List<Expr> arguments) {
        ScalarFunction.Bound bound = function.binder().bind(describe(arguments));
        return new Expr.Call(function, cast(arguments, bound.parameters()), bound.result());
    }

    public static Expr cast(Expr operand, DataType type) {
        if (operand.type().equals(type)) {
            return operand;
        }
        if (operand instanceof Expr.Literal literal && literal.value() == null) {
            return new Expr.Literal(null, type);
        }
        return new Expr.Cast(
                operand,
                type,
                false,
                operand instanceof Expr.Lookup lookup ? lookup.path().toString() : "");
    }

    public static List<Expr> cast(List<Expr> operands, List<DataType> types) {
        return IntStream.range(0, operands.size())
                .mapToObj(i -> cast(operands.get(i), types.get(i)))
                .toList();
    }

    /** A singular path into a variant, joined to the path that the variant itself came from. */
    public static Expr lookup(Expr variant, VariantPath path) {
        if (variant instanceof Expr.Lookup outer) {
            return new Expr.Lookup(outer.operand(), outer.path().concat(path));
        }
        return path.steps().isEmpty() ? variant : new Expr.Lookup(variant, path);
    }

    /** An expression over a projection's output, as one over its input. */
    public static Expr inline(Expr expression, List<Expr> projection) {
        Expr inlined =
                expression.rewrite(node -> node instanceof Expr.Column column ? projection.get(column.index()) : node);
        countNodes(inlined, 0);
        return inlined;
    }

    /** An expression that reads a column twice doubles at each projection through which it is inlined. */
    private static int countNodes(Expr expression, int before) {
        if (before == MOST_INLINED_NODES) {
            throw new VateriteException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "an expression would pass " + MOST_INLINED_NODES + " operators once its columns are written out");
        }
        int count = before + 1;
        for (Expr operand : expression.operands()) {
            count = countNodes(operand, count);
        }
        return count;
    }

    public static Expr and(List<Expr> conditions) {
        if (conditions.size() <= 1) {
            return conditions.isEmpty() ? Expr.Literal.TRUE : conditions.get(0);
        }
        return new Expr.Junction(false, List.copyOf(conditions));
    }

    /** The OR of one condition or more. */
    public static Expr or(List<Expr> conditions) {
        return conditions.size() == 1 ? conditions.get(0) : new Expr.Junction(true, List.copyOf(conditions));
    }

    /** The conditions that must all hold, in the order written. */
    public static List<Expr> conjuncts(Expr condition) {
        if (condition instanceof Expr.Junction junction && junction.isAnd()) {
            return junction.operands().stream()
                    .flatMap(operand -> conjuncts(operand).stream())
                    .toList();
        }
        return condition.equals(Expr.Literal.TRUE) ? List.of() : List.of(condition);
    }

    /** Whether a condition calls nothing but comparisons and tests for NULL. */
    public static boolean isCheap(Expr condition) {
        return !exact(condition)
                .contains(node -> node instanceof Expr.Call call
                        && !CHEAP.contains(call.function().name()));
    }

    /** The condition that an {@link Expr.Attempt} is an early form of; any other as it is. */
    public static Expr exact(Expr condition) {
        return condition instanceof Expr.Attempt ? condition.operands().get(0) : condition;
    }

    /** A reference to each column of an input. */
    public static List<Expr> columns(List<DataType> types) {
        return IntStream.range(0, types.size())
                .<Expr>mapToObj(i -> new Expr.Column(i, types.get(i)))
                .toList();
    }

    public static List<DataType> types(List<Expr> expressions) {
        return expressions.stream().map(Expr::type).toList();
    }

    public static Arguments describe(List<Expr> arguments) {
        List<@Nullable Object> constants = new ArrayList<>();
        arguments.forEach(argument -> constants.add(argument instanceof Expr.Literal literal ? literal.value() : null));
        return new Arguments(types(arguments), constants);
    }
}
