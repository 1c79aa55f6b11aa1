package dev.vaterite.runtime.plan;

import dev.vaterite.runtime.function.ScalarFunction;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.variant.VariantPath;
import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A typed expression over the columns of one input. Operands already have the types that their consumer takes. */
public sealed interface Expr extends Serializable {
    DataType type();

    default List<Expr> operands() {
        return List.of();
    }

    /** The same expression over other operands of the same types. */
    default Expr withOperands(List<Expr> operands) {
        return this;
    }

    /** Applies a rule to every node, operands first. */
    default Expr rewrite(UnaryOperator<Expr> rule) {
        List<Expr> operands = operands();
        return rule.apply(
                operands.isEmpty()
                        ? this
                        : withOperands(operands.stream()
                                .map(operand -> operand.rewrite(rule))
                                .toList()));
    }

    default boolean contains(Predicate<Expr> test) {
        return test.test(this) || operands().stream().anyMatch(operand -> operand.contains(test));
    }

    /** The input columns that it reads. */
    default BitSet columns() {
        BitSet used = new BitSet();
        if (this instanceof Column column) {
            used.set(column.index());
        }
        operands().forEach(operand -> used.or(operand.columns()));
        return used;
    }

    /** The same expression over an input whose columns have moved. */
    default Expr remap(IntUnaryOperator newIndex) {
        return rewrite(node ->
                node instanceof Column column ? new Column(newIndex.applyAsInt(column.index()), column.type()) : node);
    }

    default boolean isVolatile() {
        return contains(node ->
                node instanceof Call call && call.function().volatility() == ScalarFunction.Volatility.VOLATILE);
    }

    record Column(int index, DataType type) implements Expr {}

    /** A constant, as a {@link dev.vaterite.runtime.vector.JavaValues Java value}. */
    record Literal(@Nullable Object value, DataType type) implements Expr {
        public static final Literal TRUE = new Literal(true, DataType.BOOLEAN);

        // Equal variants can still be told apart, by variant_typeof for one, so they count as different literals.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Literal that
                    && type.equals(that.type)
                    && (type.is(Kind.VARIANT) || type.kind().isNested()
                            ? value == that.value
                            : Objects.deepEquals(value, that.value));
        }

        @Override
        public int hashCode() {
            return Arrays.deepHashCode(new Object[] {value});
        }
    }

    /** A {@code ?}, counted from 0. It is replaced by a literal before the plan runs. */
    record Parameter(int index, DataType type) implements Expr {}

    /** Every function and operator, comparisons, NOT, IS NULL and IN among them. */
    record Call(ScalarFunction function, List<Expr> operands, DataType type) implements Expr {
        @Override
        public Expr withOperands(List<Expr> replaced) {
            return new Call(function, replaced, type);
        }

        public boolean is(String name) {
            return function.name().equals(name);
        }
    }

    /**
     * A conversion.
     *
     * @param lenient whether a value that does not convert gives NULL, as in TRY_CAST
     * @param place what an error calls the operand, such as {@code v:a.b}; or empty
     */
    record Cast(Expr operand, DataType type, boolean lenient, String place) implements Expr {
        @Override
        public List<Expr> operands() {
            return List.of(operand);
        }

        @Override
        public Expr withOperands(List<Expr> replaced) {
            return new Cast(replaced.get(0), type, lenient, place);
        }
    }

    /** Constant keys and indexes into a variant. The path is singular. */
    record Lookup(Expr operand, VariantPath path) implements Expr {
        @Override
        public DataType type() {
            return DataType.VARIANT;
        }

        @Override
        public List<Expr> operands() {
            return List.of(operand);
        }

        @Override
        public Expr withOperands(List<Expr> replaced) {
            return new Lookup(replaced.get(0), path);
        }
    }

    /** One member of a ROW. */
    record Member(Expr operand, int index) implements Expr {
        public Field field() {
            return operand.type().fields().get(index);
        }

        @Override
        public DataType type() {
            return field().type();
        }

        @Override
        public List<Expr> operands() {
            return List.of(operand);
        }

        @Override
        public Expr withOperands(List<Expr> replaced) {
            return new Member(replaced.get(0), index);
        }
    }

    /** AND, which one false decides, or OR, which one true decides. Later operands see only undecided rows. */
    record Junction(boolean decidedBy, List<Expr> operands) implements Expr {
        public boolean isAnd() {
            return !decidedBy;
        }

        @Override
        public DataType type() {
            return DataType.BOOLEAN;
        }

        @Override
        public Expr withOperands(List<Expr> replaced) {
            return new Junction(decidedBy, replaced);
        }
    }

    /** Pairs of condition and result, then the result for other rows. Each sees only the rows that reach it. */
    record Case(List<Expr> operands) implements Expr {
        @Override
        public DataType type() {
            return operands.get(operands.size() - 1).type();
        }

        @Override
        public Expr withOperands(List<Expr> replaced) {
            return new Case(replaced);
        }
    }

    /**
     * The first operand that can be computed for a whole batch without failing on a value. It serves conditions that are
     * applied early and again later, whose further operands keep more rows.
     */
    record Attempt(List<Expr> operands) implements Expr {
        @Override
        public DataType type() {
            return DataType.BOOLEAN;
        }

        @Override
        public Expr withOperands(List<Expr> replaced) {
            return new Attempt(replaced);
        }
    }

    /** The first operand that is not NULL. Each sees only the rows that reach it. */
    record Coalesce(List<Expr> operands) implements Expr {
        @Override
        public DataType type() {
            return operands.get(0).type();
        }

        @Override
        public Expr withOperands(List<Expr> replaced) {
            return new Coalesce(replaced);
        }
    }
}
