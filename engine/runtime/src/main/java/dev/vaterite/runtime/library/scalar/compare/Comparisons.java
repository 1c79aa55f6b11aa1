package dev.vaterite.runtime.library.scalar.compare;

import static dev.vaterite.runtime.library.define.Parameter.FLAG;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.function.Arguments;
import dev.vaterite.runtime.function.Kernel;
import dev.vaterite.runtime.function.ScalarFunction;
import dev.vaterite.runtime.library.cast.Casts;
import dev.vaterite.runtime.library.cast.TypeRules;
import dev.vaterite.runtime.library.define.Section;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.BooleanVector;
import dev.vaterite.runtime.vector.Interleaving;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.Vector;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Declares the comparisons and the functions that rest on them. */
public final class Comparisons {
    private static final String COMPARABLE = "values of one kind";

    private Comparisons() {}

    public static Section section() {
        Section section = new Section("Comparison");
        relation(section, "=", Relation.EQUAL, "equal to", "true");
        relation(section, "<>", Relation.NOT_EQUAL, "not equal to", "false");
        relation(section, "<", Relation.LESS, "less than", "false");
        relation(section, "<=", Relation.LESS_OR_EQUAL, "at most", "true");
        relation(section, ">", Relation.GREATER, "greater than", "false");
        relation(section, ">=", Relation.GREATER_OR_EQUAL, "at least", "true");
        section.operator(
                        "is_distinct_from",
                        "a IS DISTINCT FROM b",
                        "Like `<>`, but NULL counts as a value.",
                        "1 IS DISTINCT FROM NULL",
                        "true")
                .binds(COMPARABLE, arguments -> bindDistinct(arguments, true));
        section.operator(
                        "is_not_distinct_from",
                        "a IS NOT DISTINCT FROM b",
                        "Like `=`, but NULL counts as a value.",
                        "1 IS NOT DISTINCT FROM NULL",
                        "false")
                .aliases("equal_null")
                .binds(COMPARABLE, arguments -> bindDistinct(arguments, false));
        section.operator("in", "x IN (a, b, ...)", "Whether x equals any of the items.", "2 IN (1, 2, 3)", "true")
                .binds(COMPARABLE, Comparisons::bindMembership);
        section.operator(
                        "is_null",
                        "x IS NULL",
                        "Whether x is SQL NULL, which a variant null is not.",
                        "parse_json('null') IS NULL",
                        "false")
                .aliases("isnull")
                .binds("one value", arguments -> bindNullTest(arguments, true));
        section.operator("is_not_null", "x IS NOT NULL", "Whether x has a value.", "1 IS NOT NULL", "true")
                .aliases("isnotnull")
                .binds("one value", arguments -> bindNullTest(arguments, false));
        section.operator("not", "NOT condition", "The opposite of a condition; NULL stays NULL.", "NOT 1 = 2", "true")
                .takes(FLAG)
                .givesVectors(DataType.BOOLEAN, context -> (arguments, size) -> not(arguments[0].asBooleans()));
        declareChoices(section);
        return section;
    }

    private static void declareChoices(Section section) {
        section.function("nullif(a, b)", "NULL if a equals b, and otherwise a.", "nullif(3, 0)", "3")
                .binds(COMPARABLE, Comparisons::bindNullIf);
        section.function(
                        "nvl2(x, a, b)",
                        "a if x is not NULL, and otherwise b. Unlike CASE, it computes both.",
                        "nvl2(NULL, 1, 2)",
                        "2")
                .binds("any value, and two of one kind", Comparisons::bindChoice);
        section.function("greatest(a, b, ...)", "The greatest value that is not NULL.", "greatest(1, NULL, 3)", "3")
                .binds(COMPARABLE, arguments -> bindExtreme(arguments, Relation.GREATER));
        section.function("least(a, b, ...)", "The least value that is not NULL.", "least('b', 'a')", "a")
                .binds(COMPARABLE, arguments -> bindExtreme(arguments, Relation.LESS));
    }

    private static void relation(Section section, String symbol, Relation relation, String words, String result) {
        section.operator(
                        symbol,
                        "a " + symbol + " b",
                        "Whether a is " + words + " b.",
                        "parse_json('1.0') " + symbol + " 1",
                        result)
                .binds(COMPARABLE, arguments -> bind(relation, arguments));
    }

    private static ScalarFunction.@Nullable Bound bind(Relation relation, Arguments arguments) {
        List<DataType> types = arguments.count() == 2 ? parameters(arguments) : null;
        return types == null
                ? null
                : new ScalarFunction.Bound(
                        types, DataType.BOOLEAN, context -> kernel(relation, types.get(0), types.get(1), context));
    }

    /** The types in which the first operand meets each other one. Beside a variant, an SQL value keeps its own. */
    private static @Nullable List<DataType> parameters(Arguments operands) {
        List<DataType> types = operands.types();
        if (types.get(0).is(Kind.VARIANT) || types.get(0).is(Kind.NULL) && types.contains(DataType.VARIANT)) {
            return IntStream.range(0, types.size())
                    .mapToObj(i -> types.get(i).is(Kind.NULL) ? DataType.VARIANT : types.get(i))
                    .toList();
        }
        List<DataType> ordinary = types.stream()
                .map(type -> type.is(Kind.VARIANT) ? DataType.NULL : type)
                .toList();
        DataType common = ComparisonTypes.common(new Arguments(ordinary, operands.constants()));
        return common == null
                ? null
                : IntStream.range(0, types.size())
                        .mapToObj(i -> types.get(i).is(Kind.VARIANT)
                                ? types.get(i)
                                : ComparisonTypes.ofOperand(types.get(i), operands.constant(i), common))
                        .toList();
    }

    static Kernel kernel(Relation relation, DataType left, DataType right, QueryContext context) {
        if (left.equals(right)) {
            return (arguments, size) -> SameTypeComparison.compare(relation, arguments[0], arguments[1]);
        }
        if (left.is(Kind.VARIANT)) {
            return new VariantComparison(relation, context);
        }
        if (left.isNanos() && !right.is(Kind.VARIANT)) {
            return new TwoUnitComparison(relation, left, right, context);
        }
        Kernel mirrored = kernel(relation.mirrored(), right, left, context);
        return (arguments, size) -> mirrored.apply(new Vector[] {arguments[1], arguments[0]}, size);
    }

    private static ScalarFunction.@Nullable Bound bindMembership(Arguments arguments) {
        List<DataType> types = arguments.count() >= 2 ? parameters(arguments) : null;
        return types == null
                ? null
                : new ScalarFunction.Bound(types, DataType.BOOLEAN, context -> new Membership(types, context));
    }

    private static ScalarFunction.@Nullable Bound bindDistinct(Arguments arguments, boolean distinct) {
        ScalarFunction.Bound equality = bind(Relation.EQUAL, arguments);
        return equality == null
                ? null
                : new ScalarFunction.Bound(equality.parameters(), DataType.BOOLEAN, context -> {
                    Kernel equal = equality.newKernel().apply(context);
                    return (pair, size) -> distinguish(equal.apply(pair, size).asBooleans(), pair, distinct);
                });
    }

    private static Vector distinguish(BooleanVector equal, Vector[] pair, boolean distinct) {
        boolean oneType = pair[0].type().equals(pair[1].type());
        boolean[] left = oneType ? pair[0].nulls() : VariantComparison.unknownRows(pair[0]);
        boolean[] right = oneType ? pair[1].nulls() : VariantComparison.unknownRows(pair[1]);
        boolean[] results = new boolean[equal.size()];
        for (int row = 0; row < results.length; row++) {
            results[row] =
                    (equal.isNull(row) ? left != null && right != null && left[row] && right[row] : equal.values()[row])
                            ^ distinct;
        }
        return new BooleanVector(results.length, results, null);
    }

    private static ScalarFunction.@Nullable Bound bindNullTest(Arguments arguments, boolean wanted) {
        return arguments.count() != 1
                ? null
                : new ScalarFunction.Bound(arguments.types(), DataType.BOOLEAN, context -> (values, size) -> {
                    boolean[] nulls = values[0].nulls();
                    if (nulls == null) {
                        return JavaValues.toConstant(DataType.BOOLEAN, !wanted, size);
                    }
                    BooleanVector isNull = new BooleanVector(size, nulls, null);
                    return wanted ? isNull : not(isNull);
                });
    }

    private static Vector not(BooleanVector condition) {
        boolean[] values = condition.values();
        boolean[] results = new boolean[condition.size()];
        for (int row = 0; row < results.length; row++) {
            results[row] = !values[row];
        }
        return new BooleanVector(results.length, results, condition.nulls());
    }

    private static ScalarFunction.@Nullable Bound bindNullIf(Arguments arguments) {
        ScalarFunction.Bound equality = bind(Relation.EQUAL, arguments);
        if (equality == null) {
            return null;
        }
        List<DataType> compared = equality.parameters();
        List<DataType> types = IntStream.range(0, 2)
                .mapToObj(i -> arguments.type(i).is(Kind.NULL) ? compared.get(i) : arguments.type(i))
                .toList();
        return new ScalarFunction.Bound(types, types.get(0), context -> {
            UnaryOperator<Vector> left = Casts.function(types.get(0), compared.get(0), false, context);
            UnaryOperator<Vector> right = Casts.function(types.get(1), compared.get(1), false, context);
            Kernel kernel = equality.newKernel().apply(context);
            return (pair, size) -> {
                BooleanVector equal = kernel.apply(new Vector[] {left.apply(pair[0]), right.apply(pair[1])}, size)
                        .asBooleans();
                boolean[] matches = new boolean[size];
                for (int row = 0; row < size; row++) {
                    matches[row] = equal.values()[row] & !equal.isNull(row);
                }
                return pair[0].nullWhere(matches);
            };
        });
    }

    private static ScalarFunction.@Nullable Bound bindChoice(Arguments arguments) {
        DataType type =
                arguments.count() == 3 ? TypeRules.find(arguments.types().subList(1, 3)) : null;
        return type == null
                ? null
                : new ScalarFunction.Bound(List.of(arguments.type(0), type, type), type, context -> (values, size) -> {
                    Selection absent = Selection.where(values[0].nulls(), true, size);
                    return Interleaving.replace(values[1], absent, values[2].gather(absent));
                });
    }

    private static ScalarFunction.@Nullable Bound bindExtreme(Arguments arguments, Relation better) {
        DataType type = arguments.count() == 0 ? null : TypeRules.find(arguments.types());
        return type == null
                ? null
                : new ScalarFunction.Bound(
                        Collections.nCopies(arguments.count(), type), type, context -> (values, size) -> {
                            Vector best = values[0];
                            for (int i = 1; i < values.length; i++) {
                                BooleanVector wins = SameTypeComparison.compare(better, values[i], best);
                                boolean[] taken = new boolean[size];
                                for (int row = 0; row < size; row++) {
                                    taken[row] = wins.isNull(row) ? best.isNull(row) : wins.values()[row];
                                }
                                Selection rows = Selection.where(taken, true, size);
                                best = Interleaving.replace(best, rows, values[i].gather(rows));
                            }
                            return best;
                        });
    }
}
