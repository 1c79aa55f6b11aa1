package dev.vaterite.sql.translate;

import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.JoinKind;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.plan.Plans;
import dev.vaterite.runtime.plan.SortKey;
import dev.vaterite.runtime.plan.WindowCall;
import dev.vaterite.runtime.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Small operations on plans and expressions that translation needs throughout. */
final class Parts {
    private static final Set<String> SEE_ENCODING = Set.of(
            "variant_typeof",
            "schema_of_variant",
            "variant_key_order",
            "variant_metadata_bytes",
            "variant_value_bytes");

    private Parts() {}

    /** Whether a plan can tell apart variants that are equal, such as 1 and 1e0. */
    static boolean seesEncoding(Plan plan) {
        return contains(
                plan,
                part -> part instanceof Expr.Call call
                        && SEE_ENCODING.contains(call.function().name()));
    }

    static Plan join(JoinKind kind, Plan left, Plan right, Expr condition) {
        return new Plan.Join(kind, left, right, List.of(), condition);
    }

    static Plan distinct(Plan input) {
        return new Plan.Aggregate(input, columns(input), List.of());
    }

    static Plan cast(Plan input, List<DataType> types) {
        return Plans.project(input, Exprs.cast(columns(input), types));
    }

    /** The input and one more column, which numbers the rows of each partition from 1. */
    static Plan numbered(Plan input, List<Expr> partition, List<SortKey> order) {
        return new Plan.Window(
                input,
                partition,
                order,
                List.of(new WindowCall.Position(
                        WindowCall.Positional.ROW_NUMBER, List.of(), false, WindowCall.Frame.DEFAULT)));
    }

    static List<Expr> columns(Plan plan) {
        return Exprs.columns(plan.types());
    }

    /** A plan's columns when this many others come before them. */
    static List<Expr> columns(Plan plan, int offset) {
        return columns(plan).stream()
                .map(column -> column.remap(index -> index + offset))
                .toList();
    }

    static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
        return Stream.<T>concat(first.stream(), second.stream()).toList();
    }

    static Expr bigint(long value) {
        return new Expr.Literal(value, DataType.BIGINT);
    }

    /** The value where the condition is true, and NULL elsewhere. */
    static Expr onlyIf(Expr condition, Expr value) {
        return new Expr.Case(List.of(condition, value, new Expr.Literal(null, value.type())));
    }

    /** Replaces the largest parts for which the rule gives something. */
    static Expr replace(Expr expression, Function<Expr, @Nullable Expr> rule) {
        Expr replaced = rule.apply(expression);
        if (replaced != null) {
            return replaced;
        }
        List<Expr> operands = expression.operands();
        return operands.isEmpty()
                ? expression
                : expression.withOperands(map(operands, operand -> replace(operand, rule)));
    }

    /** Whether any part of any expression in a plan passes a test. */
    static boolean contains(Plan plan, Predicate<Expr> test) {
        return Plans.expressions(plan).stream().anyMatch(expression -> expression.contains(test))
                || plan.inputs().stream().anyMatch(input -> contains(input, test));
    }

    /** A loop, which takes less of the stack than a stream when it recurses. */
    static <T> List<T> map(List<T> items, UnaryOperator<T> change) {
        List<T> changed = new ArrayList<>(items.size());
        for (T item : items) {
            changed.add(change.apply(item));
        }
        return changed;
    }
}
