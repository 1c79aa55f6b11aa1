package dev.vaterite.runtime.library.aggregate;

import static dev.vaterite.runtime.library.aggregate.Definition.bound;

import dev.vaterite.runtime.function.AggregateFunction;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.Nulls;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts, sums, averages and the folds of bits and booleans. */
final class TotalAggregates {
    private static final int FURTHER_DIGITS_OF_AVERAGE = 10;
    private static final int LEAST_SCALE_OF_AVERAGE = 6;

    private TotalAggregates() {}

    static List<AggregateFunction> all() {
        return List.of(
                Definition.of(
                                "count",
                                "[x, …]",
                                "The number of rows in which no argument is NULL. count(*) counts all rows. A variant null counts.",
                                "count(x)",
                                "1, NULL, 3",
                                "2")
                        .taking(0, Integer.MAX_VALUE, arguments -> count(arguments.types(), Nulls::any)),
                Definition.of(
                                "regr_count",
                                "y, x",
                                "The number of rows in which neither argument is NULL.",
                                "regr_count(y, x)",
                                "(1, 2), (2, NULL)",
                                "1")
                        .taking(
                                2,
                                2,
                                arguments -> arguments.types().stream().allMatch(Definition::isNumeric)
                                        ? count(List.of(DataType.DOUBLE, DataType.DOUBLE), Nulls::any)
                                        : null),
                Definition.of(
                                "count_if countif",
                                "condition",
                                "The number of rows in which the condition is true.",
                                "count_if(x > 1)",
                                "1, 2, 3",
                                "2")
                        .taking(
                                1,
                                1,
                                arguments -> Definition.isBoolean(arguments.type(0))
                                        ? count(List.of(DataType.BOOLEAN), Count::unlessTrue)
                                        : null),
                Definition.of(
                                "approx_count_distinct approx_distinct",
                                "x",
                                "The number of distinct values: exact up to 1,024, and then with a standard error of 0.8%.",
                                "approx_count_distinct(x)",
                                "1, 2, 1",
                                "2")
                        .taking(
                                1,
                                1,
                                arguments -> bound(
                                        arguments.types(), DataType.BIGINT, DataType.VARBINARY, DistinctEstimate::new)),
                Definition.of(
                                "sum",
                                "x",
                                "The sum of numbers or intervals, exact except for floating-point types. BIGINT gives DECIMAL(38), and VARIANT gives VARIANT.",
                                "sum(x)",
                                "1, 2, 4",
                                "7")
                        .taking(1, 1, arguments -> total(arguments.type(0), false)),
                Definition.of(
                                "avg mean",
                                "x",
                                "The mean of numbers or intervals. DECIMAL gives DECIMAL with up to ten more places; other numbers and VARIANT give DOUBLE.",
                                "avg(x)",
                                "1, 2",
                                "1.5")
                        .taking(1, 1, arguments -> total(arguments.type(0), true)),
                Definition.of(
                                "bool_and every",
                                "condition",
                                "Whether every condition that is not NULL is true.",
                                "bool_and(x > 1)",
                                "1, 2",
                                "false")
                        .taking(1, 1, arguments -> booleans(arguments.type(0), LongFold.Operation.AND)),
                Definition.of(
                                "bool_or some any",
                                "condition",
                                "Whether some condition is true.",
                                "bool_or(x > 1)",
                                "1, 2",
                                "true")
                        .taking(1, 1, arguments -> booleans(arguments.type(0), LongFold.Operation.OR)),
                Definition.of("bit_and", "x", "The bitwise AND of integers.", "bit_and(x)", "6, 3", "2")
                        .taking(1, 1, arguments -> bits(arguments.type(0), LongFold.Operation.AND)),
                Definition.of("bit_or", "x", "The bitwise OR of integers.", "bit_or(x)", "6, 3", "7")
                        .taking(1, 1, arguments -> bits(arguments.type(0), LongFold.Operation.OR)),
                Definition.of("bit_xor", "x", "The bitwise exclusive OR of integers.", "bit_xor(x)", "6, 3", "5")
                        .taking(1, 1, arguments -> bits(arguments.type(0), LongFold.Operation.XOR)));
    }

    private static AggregateFunction.Bound count(List<DataType> parameters, Count.Exclusion exclusion) {
        return bound(parameters, DataType.BIGINT, DataType.BIGINT, () -> new Count(exclusion));
    }

    private static AggregateFunction.@Nullable Bound total(DataType type, boolean average) {
        return switch (type.kind()) {
            case NULL -> total(DataType.INTEGER, average);
            case TINYINT, SMALLINT, INTEGER -> exact(type, average ? DataType.DOUBLE : DataType.BIGINT, average);
            case BIGINT -> exact(type, average ? DataType.DOUBLE : DataType.decimal(DataType.MAX_DIGITS, 0), average);
            case DECIMAL ->
                exact(type, average ? averageOf(type) : DataType.decimal(DataType.MAX_DIGITS, type.scale()), average);
            case INTERVAL_MONTHS, INTERVAL_MICROS -> exact(type, type, average);
            case REAL, DOUBLE ->
                bound(List.of(DataType.DOUBLE), DataType.DOUBLE, DoubleSum.STATE, () -> new DoubleSum(average));
            case VARIANT ->
                bound(List.of(type), average ? DataType.DOUBLE : type, VariantSum.STATE, () -> new VariantSum(average));
            default -> null;
        };
    }

    private static AggregateFunction.Bound exact(DataType type, DataType result, boolean average) {
        return bound(List.of(type), result, ExactSum.STATE, () -> new ExactSum(type, result, average));
    }

    /** Whole digits give way to six places, or the average of sums would be rounded to a whole number. */
    private static DataType averageOf(DataType decimal) {
        int whole = decimal.precision() - decimal.scale();
        int room = Math.max(DataType.MAX_DIGITS - whole, LEAST_SCALE_OF_AVERAGE);
        int scale = Math.min(decimal.scale() + FURTHER_DIGITS_OF_AVERAGE, room);
        return DataType.decimal(Math.min(whole + scale, DataType.MAX_DIGITS), scale);
    }

    private static AggregateFunction.@Nullable Bound booleans(DataType type, LongFold.Operation operation) {
        return Definition.isBoolean(type) ? fold(DataType.BOOLEAN, operation) : null;
    }

    private static AggregateFunction.@Nullable Bound bits(DataType type, LongFold.Operation operation) {
        if (type.is(Kind.VARIANT) || type.is(Kind.NULL)) {
            return fold(DataType.BIGINT, operation);
        }
        return type.kind().isInteger() ? fold(type, operation) : null;
    }

    static AggregateFunction.Bound fold(DataType type, LongFold.Operation operation) {
        return bound(List.of(type), type, type, () -> new LongFold(type, operation));
    }
}
