package dev.vaterite.runtime.optimizer;

import dev.vaterite.runtime.library.Functions;
import dev.vaterite.runtime.library.cast.TypeRules;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.JoinKey;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What can be told about a condition by looking at it. */
public final class Conditions {
    private static final Set<String> COMPARISONS = Set.of("=", "<>", "<", "<=", ">", ">=");
    private static final Set<String> NULL_IN_NULL_OUT = Set.of("+", "-", "*", "/", "not", "like", "ilike");

    private static final Set<String> ARITHMETIC = Set.of("+", "-", "*", "/", "mod", "negate");

    private Conditions() {}

    static boolean isComparison(Expr condition) {
        return condition instanceof Expr.Call call
                && COMPARISONS.contains(call.function().name());
    }

    /** Whether an expression reads no column outside a range. */
    static boolean within(Expr expression, int from, int to) {
        BitSet columns = expression.columns();
        return columns.isEmpty() || (columns.nextSetBit(0) >= from && columns.length() <= to);
    }

    /** Whether a condition cannot be true when all the columns in a range are NULL. */
    static boolean rejectsNulls(Expr condition, int from, int to) {
        if (condition instanceof Expr.Junction junction) {
            Stream<Expr> operands = junction.operands().stream();
            Predicate<Expr> rejects = operand -> rejectsNulls(operand, from, to);
            return junction.isAnd() ? operands.anyMatch(rejects) : operands.allMatch(rejects);
        }
        if (condition instanceof Expr.Call call && (call.is("is_not_null") || call.is("in"))) {
            return isNull(call.operands().get(0), from, to);
        }
        return isNull(condition, from, to);
    }

    /** Whether an expression is NULL when all the columns in a range are. */
    static boolean isNull(Expr expression, int from, int to) {
        if (expression instanceof Expr.Column column) {
            return column.index() >= from && column.index() < to;
        }
        boolean strict = expression instanceof Expr.Cast
                || expression instanceof Expr.Lookup
                || expression instanceof Expr.Member
                || isComparison(expression)
                || (expression instanceof Expr.Call call
                        && NULL_IN_NULL_OUT.contains(call.function().name()));
        return strict && expression.operands().stream().anyMatch(operand -> isNull(operand, from, to));
    }

    /** Whether an expression has a cast that some value could fail, as arithmetic on a variant does in effect. */
    public static boolean mayFail(Expr expression) {
        return !(expression instanceof Expr.Attempt)
                && expression.contains(node -> isFallibleCast(node) || isVariantArithmetic(node));
    }

    static boolean isVariantArithmetic(Expr node) {
        return node instanceof Expr.Call call
                && ARITHMETIC.contains(call.function().name())
                && Exprs.types(call.operands()).contains(DataType.VARIANT);
    }

    /**
     * A condition to apply before the rows are known to be wanted. It keeps the rows that it would fail on, so the
     * condition itself must still be applied later.
     */
    static Expr early(Expr condition) {
        if (!mayFail(condition)) {
            return condition;
        }
        List<Expr> kept = new ArrayList<>();
        Expr lenient = condition.rewrite(node -> {
            if (!isFallibleCast(node)) {
                return node;
            }
            Expr operand = node.operands().get(0);
            Expr tried = new Expr.Cast(operand, node.type(), true, "");
            kept.add(Exprs.and(List.of(call("is_null", tried), call("is_not_null", operand))));
            return tried;
        });
        kept.add(0, lenient);
        return new Expr.Attempt(List.of(condition, Exprs.or(kept), Expr.Literal.TRUE));
    }

    /** What an OR implies about some columns alone, if each of its branches says something about them. */
    static Optional<Expr> implied(Expr condition, int from, int to) {
        if (!(condition instanceof Expr.Junction junction) || junction.isAnd() || condition.isVolatile()) {
            return Optional.empty();
        }
        List<Expr> branches = junction.operands().stream()
                .map(branch -> Exprs.and(Exprs.conjuncts(branch).stream()
                        .filter(part -> within(part, from, to))
                        .toList()))
                .toList();
        if (branches.contains(Expr.Literal.TRUE)) {
            return Optional.empty();
        }
        // The parts have lost their guards, so a batch that they fail on passes whole.
        Expr implied = Exprs.or(branches);
        return Optional.of(
                Exprs.isCheap(implied) ? early(implied) : new Expr.Attempt(List.of(implied, Expr.Literal.TRUE)));
    }

    /** Whether a condition might tell apart values that group as one, as {@code variant_typeof} does 1 and 1e0. */
    static boolean splitsEqualValues(Expr condition) {
        return (!Exprs.isCheap(condition)
                        || condition.contains(
                                node -> node instanceof Expr.Cast && node.type().is(Kind.VARCHAR)))
                && condition.contains(node -> node instanceof Expr.Column
                        && (node.type().is(Kind.VARIANT)
                                || node.type().kind().isNested()
                                || node.type().kind().isFloatingPoint()));
    }

    /** A condition as an equality of two expressions of one type, if hashing them gives the same matches. */
    static Optional<JoinKey> equality(Expr condition) {
        if (!(condition instanceof Expr.Call call)
                || !(call.is("=") || call.is("is_not_distinct_from"))
                || call.isVolatile()) {
            return Optional.empty();
        }
        Expr left = call.operands().get(0);
        Expr right = call.operands().get(1);
        if (left.type().equals(right.type())) {
            return Optional.of(new JoinKey(left, right, !call.is("=")));
        }
        boolean twoUnits =
                left.type().kind().isTimestamp() && right.type().kind().isTimestamp();
        if (twoUnits || (call.is("=") && (hashesAsVariant(left, right) || hashesAsVariant(right, left)))) {
            return Optional.of(new JoinKey(
                    Exprs.cast(left, DataType.VARIANT), Exprs.cast(right, DataType.VARIANT), !call.is("=")));
        }
        if (needsRecheck(call)) {
            DataType other = (left.type().is(Kind.VARIANT) ? right : left).type();
            return Optional.of(new JoinKey(bucket(left, other), bucket(right, other), false));
        }
        return Optional.empty();
    }

    /** Whether a condition is an equality with columns on both sides. */
    static boolean couldBeKey(Expr condition) {
        return equality(condition).isPresent()
                && condition.operands().stream()
                        .noneMatch(side -> side.columns().isEmpty());
    }

    /**
     * Whether an {@link #equality}'s key only narrows the search. A string equals the date or time that it spells, but not
     * the other strings that spell it, so no key can stand for that.
     */
    static boolean needsRecheck(Expr condition) {
        if (!(condition instanceof Expr.Call call) || !call.is("=")) {
            return false;
        }
        List<DataType> types = Exprs.types(call.operands());
        return types.contains(DataType.VARIANT)
                && types.stream().anyMatch(type -> type.is(Kind.VARCHAR) || TypeRules.isDateTime(type));
    }

    /** A value that is the same for all that a variant and an SQL value of this type can have equal. */
    private static Expr bucket(Expr value, DataType other) {
        if (other.is(Kind.DATE)) {
            return new Expr.Cast(value, other, true, "");
        }
        Expr time = new Expr.Cast(new Expr.Cast(value, DataType.TIMESTAMP_TZ, true, ""), DataType.TIMESTAMP, true, "");
        return other.is(Kind.VARCHAR)
                ? new Expr.Coalesce(List.of(Exprs.cast(time, DataType.VARIANT), Exprs.cast(value, DataType.VARIANT)))
                : time;
    }

    static Expr call(String name, Expr... arguments) {
        return Exprs.call(Functions.BUILTIN.scalar(name), List.of(arguments));
    }

    private static boolean hashesAsVariant(Expr variant, Expr other) {
        Kind kind = other.type().kind();
        return variant.type().is(Kind.VARIANT) && (kind.isNumber() || kind == Kind.BOOLEAN);
    }

    static boolean isFallibleCast(Expr node) {
        if (!(node instanceof Expr.Cast cast)
                || cast.lenient()
                || cast.type().is(Kind.VARCHAR)
                || cast.type().is(Kind.VARIANT)) {
            return false;
        }
        DataType from = cast.operand().type();
        DataType to = cast.type();
        boolean exact = from.kind().isNumber()
                && !from.kind().isFloatingPoint()
                && to.kind().isNumber();
        boolean widens = from.kind().isNumber() && to.is(Kind.DOUBLE)
                || exact
                        && to.precision() - to.scale() >= from.precision() - from.scale()
                        && to.scale() >= from.scale();
        return !widens;
    }
}
