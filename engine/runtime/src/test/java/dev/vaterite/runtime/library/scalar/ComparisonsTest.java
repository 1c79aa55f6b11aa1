package dev.vaterite.runtime.library.scalar;

import static dev.vaterite.runtime.library.scalar.Calls.column;
import static dev.vaterite.runtime.library.scalar.Calls.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.variant.Variant;
import dev.vaterite.variant.VariantBuilder;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ComparisonsTest {
    private static final Map<String, IntPredicate> RELATIONS = new TreeMap<>(Map.of(
            "=",
            sign -> sign == 0,
            "<>",
            sign -> sign != 0,
            "<",
            sign -> sign < 0,
            "<=",
            sign -> sign <= 0,
            ">",
            sign -> sign > 0,
            ">=",
            sign -> sign >= 0));

    private final Calls calls = new Calls(3, "UTC");

    /** Checks every relation between values that are given in ascending order. */
    private void checkAscending(DataType type, Object... values) {
        RELATIONS.forEach((symbol, holds) -> {
            for (int i = 0; i < values.length; i++) {
                int pivot = i;
                List<Boolean> expected = IntStream.range(0, values.length)
                        .mapToObj(row -> holds.test(row - pivot))
                        .toList();
                assertThat(calls.call(symbol, column(type, values), new Expr.Literal(values[i], type)))
                        .as("%s %s", symbol, values[i])
                        .isEqualTo(expected);
                assertThat(calls.call(
                                symbol,
                                column(type, values),
                                new Calls.Column(type, Collections.nCopies(values.length, values[i]))))
                        .isEqualTo(expected);
                assertThat(calls.call(symbol, new Expr.Literal(values[i], type), column(type, values)))
                        .isEqualTo(IntStream.range(0, values.length)
                                .mapToObj(row -> holds.test(pivot - row))
                                .toList());
            }
        });
    }

    @Test
    void everyTypeHasItsOrder() {
        checkAscending(DataType.BIGINT, Long.MIN_VALUE, -1L, 0L, 1L, Long.MAX_VALUE);
        checkAscending(DataType.DOUBLE, Double.NEGATIVE_INFINITY, -1.0, 0.0, Double.POSITIVE_INFINITY, Double.NaN);
        checkAscending(DataType.VARCHAR, "", "a", "a\0", "abcdefghi", "｡", "😀");
        checkAscending(DataType.BOOLEAN, false, true);
        checkAscending(DataType.array(DataType.BIGINT), List.of(), List.of(1L), List.of(1L, 0L), List.of(2L));
        checkAscending(
                DataType.VARIANT,
                json("null", "true", "1.5", "2", "\"1\"", "[1]", "{}").values().toArray());
    }

    @Test
    void numbersOfAnyTwoTypesLoseNoDigits() {
        Random random = new Random(3);
        for (int i = 0; i < 300; i++) {
            DataType type = Calls.decimalType(random);
            DataType otherType = Calls.decimalType(random);
            BigDecimal other = Calls.decimal(otherType, random);
            List<BigDecimal> numbers = Stream.of(
                            Calls.decimal(type, random), Calls.decimal(type, random), Calls.fit(other, type))
                    .filter(Objects::nonNull)
                    .toList();
            Calls.Column variants =
                    json(numbers.stream().map(BigDecimal::toPlainString).toArray(String[]::new));
            RELATIONS.forEach((symbol, holds) -> {
                List<Boolean> expected = numbers.stream()
                        .map(number -> holds.test(number.compareTo(other)))
                        .toList();
                for (Object right : List.of(
                        new Expr.Literal(other, otherType),
                        new Calls.Column(otherType, Collections.nCopies(numbers.size(), other)))) {
                    assertThat(calls.call(symbol, new Calls.Column(type, numbers), right))
                            .as("%s %s %s", numbers, symbol, right)
                            .isEqualTo(expected);
                    assertThat(calls.call(symbol, variants, right))
                            .as("%s %s %s", numbers, symbol, right)
                            .isEqualTo(expected);
                }
            });
        }
    }

    @Test
    void aStringLiteralIsReadAsTheOtherType() {
        assertThat(calls.call("<", column(DataType.INTEGER, 1L, 2L), "1.5")).containsExactly(true, false);
        assertThat(calls.call(
                        "<",
                        column(DataType.TIMESTAMP, LocalDate.EPOCH.atStartOfDay()),
                        "1970-01-01 00:00:00.000000001"))
                .containsExactly(true);
        assertThatThrownBy(() -> calls.call("=", column(DataType.VARCHAR, "1"), 1L))
                .hasMessageContaining("(VARCHAR, BIGINT)");
    }

    @Test
    void aVariantMeetsAnSqlValueByKind() {
        Calls.Column mixed = json("12", "12.0", "1.2e1", "\"12\"", "\"2024-03-01\"", "5", "null", null, "[12]");
        Expr day = new Expr.Literal(LocalDate.of(2024, 3, 1), DataType.DATE);
        for (int i = 0; i < 60; i++) {
            assertThat(calls.call("=", mixed, 12L))
                    .containsExactly(true, true, true, false, false, false, null, null, false);
            assertThat(calls.call(">", new Expr.Literal(12.0, DataType.DOUBLE), mixed))
                    .containsExactly(false, false, false, null, null, true, null, null, null);
            assertThat(calls.call("<>", mixed, day))
                    .containsExactly(true, true, true, true, false, true, null, null, true);
            assertThat(calls.call(">=", mixed, day))
                    .containsExactly(null, null, null, null, true, null, null, null, null);
            assertThat(calls.call("is_distinct_from", mixed, "12"))
                    .containsExactly(true, true, true, false, true, true, true, true, true);
            assertThat(calls.call("in", mixed, 12L, day, "x"))
                    .containsExactly(true, true, true, false, true, false, null, null, false);
            assertThat(calls.call("in", 5L, mixed, 7L))
                    .containsExactly(false, false, false, false, false, true, null, null, false);
            assertThat(calls.text("nullif", mixed, 12L))
                    .containsExactly(null, null, null, "12", "2024-03-01", "5", null, null, "[12]");
        }
    }

    @Test
    void nanosecondsInAVariantMeetAnyDate() {
        Calls.Column times = column(
                DataType.VARIANT,
                new VariantBuilder().appendTimestampNanos(0).build(),
                new VariantBuilder().appendTimestampTzNanos(1).build());
        Expr never = new Expr.Literal(LocalDate.of(9999, 12, 31), DataType.DATE);

        assertThat(calls.call("<", times, never)).containsExactly(true, true);
        assertThat(calls.call("in", times, never, new Expr.Literal(LocalDate.EPOCH, DataType.DATE)))
                .containsExactly(true, false);
    }

    @Test
    void textMeetsATimestampWhateverItsYearAndTheStoredUnit() {
        List<String> ascending = List.of(
                "0001-01-01",
                "1677-01-01 00:00:00.000000001",
                "1969-12-31 23:59:59.999999999",
                "1970-01-01",
                "1970-01-01 00:00:00.000000001",
                "2262-01-01",
                "2262-12-31",
                "9999-12-31 23:59:59.999999999");
        Calls.Column epochs = column(
                DataType.VARIANT,
                new VariantBuilder().appendTimestampNanos(0).build(),
                new VariantBuilder().appendTimestampTzNanos(0).build(),
                Variant.fromJava(LocalDate.EPOCH.atStartOfDay()),
                Variant.fromJava(LocalDate.EPOCH));
        Calls.Column nanos = column(DataType.TIMESTAMP_NANOS, LocalDate.EPOCH.atStartOfDay());
        for (String text : ascending) {
            int order = ascending.indexOf("1970-01-01") - ascending.indexOf(text);
            for (Object other : List.of(text, column(DataType.VARCHAR, text, text, text, text))) {
                assertThat(calls.call("<", epochs, other)).as(text).containsOnly(order < 0);
                assertThat(calls.call("<=", other, epochs)).as(text).containsOnly(order >= 0);
                assertThat(calls.call("=", epochs, other)).as(text).containsOnly(order == 0);
                assertThat(calls.call("in", epochs, other, "noon")).as(text).containsOnly(order == 0);
            }
            assertThat(calls.call(">", json('"' + text + '"'), nanos)).as(text).containsOnly(order < 0);
        }
        assertThat(calls.call("<", nanos, "9999-12-31 23:59:59.999999999")).containsOnly(true);
        assertThat(calls.call("<", epochs, "noon")).containsOnlyNulls();
        assertThat(calls.call("<>", epochs, "noon")).containsOnly(true);
    }

    @Test
    void inTakesManyItemsAndNulls() {
        List<Object> arguments = new ArrayList<>(List.of(column(DataType.BIGINT, 0L, 1L, 29_997L, null)));
        LongStream.range(0, 10_000).forEach(i -> arguments.add(3 * i));
        assertThat(calls.call("in", arguments.toArray())).containsExactly(true, false, true, null);
        assertThat(calls.call("in", column(DataType.VARCHAR, "a", "b"), "a", new Expr.Literal(null, DataType.NULL)))
                .containsExactly(true, null);
    }

    @Test
    void itemsAreFoundByComputedKeys() {
        Calls.Column containers = json("{\"a\":1}", "[1,2]", "[1,2]", "[1,2]", "3", "{\"a\":1}");
        for (int i = 0; i < 30; i++) {
            assertThat(calls.text("item", containers, json("\"a\"", "-1", "0.0", "0.5", "0", null)))
                    .containsExactly("1", "2", "1", null, null, null);
            assertThat(calls.call(
                            "item",
                            column(DataType.array(DataType.BIGINT), List.of(7L), List.of(7L), null),
                            column(DataType.BIGINT, 1L, 0L, 1L)))
                    .containsExactly(7L, null, null);
        }
    }
}
