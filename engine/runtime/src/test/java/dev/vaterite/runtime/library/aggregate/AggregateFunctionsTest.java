package dev.vaterite.runtime.library.aggregate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.vaterite.runtime.function.Accumulator;
import dev.vaterite.runtime.function.AggregateFunction;
import dev.vaterite.runtime.library.Layouts;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.testing.RandomDocuments;
import dev.vaterite.variant.Variant;
import dev.vaterite.variant.VariantType;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AggregateFunctionsTest {
    private static Object of(String name, DataType type, Object... values) {
        return new Aggregation(name).with(type, Arrays.asList(values)).result();
    }

    private static Variant ofJson(String name, String array) {
        return (Variant) new Aggregation(name)
                .with(DataType.VARIANT, Variant.parseJson(array).elements())
                .result();
    }

    @Test
    void sumsOverflowOnlyWhenTheTotalDoes() {
        BigDecimal most = new BigDecimal("9".repeat(38));
        DataType wide = DataType.decimal(38, 0);
        assertThat(of("sum", DataType.BIGINT, Long.MAX_VALUE, Long.MAX_VALUE)).hasToString("18446744073709551614");
        assertThat(of("sum", DataType.BIGINT, Long.MIN_VALUE, null, Long.MIN_VALUE))
                .hasToString("-18446744073709551616");
        assertThat(of("sum", wide, most, most, most, most.negate(), most.negate()))
                .isEqualTo(most);
        assertThatThrownBy(() -> of("sum", wide, most, BigDecimal.ONE)).hasMessageContaining("NUMERIC_OVERFLOW");
        assertThatThrownBy(() -> of("sum", wide, most, most, most, most)).hasMessageContaining("NUMERIC_OVERFLOW");
        assertThat(of("avg", wide, BigDecimal.ONE, BigDecimal.TEN)).hasToString("5.500000");
        assertThat(of("avg", DataType.INTERVAL_MICROS, Duration.ofHours(1), Duration.ofHours(2)))
                .isEqualTo(Duration.ofMinutes(90));
    }

    @Test
    void variantSumsAreExact() {
        for (int seed = 0; seed < 60; seed++) {
            Random random = new Random(seed);
            BigDecimal total = BigDecimal.ZERO;
            List<Variant> values = new ArrayList<>(Arrays.asList(null, Variant.NULL));
            for (int row = 0; row < 40; row++) {
                BigDecimal number = BigDecimal.valueOf(
                        random.nextLong() >> random.nextInt(seed % 64, 64), random.nextInt(1 + seed % 12));
                boolean asDouble = number.precision() <= 15 && random.nextInt(3) == 0;
                values.add(
                        asDouble
                                ? Variant.fromJava(Double.parseDouble(number.toString()))
                                : Variant.parseJson(number.toPlainString()));
                total = total.add(number);
            }
            Variant sum = (Variant)
                    new Aggregation("sum").with(DataType.VARIANT, values).result();
            assertThat(sum.getDecimal()).isEqualByComparingTo(total);
            assertThat(new Aggregation("avg").with(DataType.VARIANT, values).result())
                    .isEqualTo(Double.parseDouble(
                            total.divide(BigDecimal.valueOf(40)).toString()));
        }
    }

    @Test
    void variantSumsAtTheEdges() {
        assertThat(ofJson("sum", "[1e-1, 2e-1]")).hasToString("0.3");
        assertThat(ofJson("sum", "[1e300, 1, -1e300]")).hasToString("1");
        assertThat(ofJson("sum", "[1e300, 1]").getDouble()).isEqualTo(1e300);
        assertThat(ofJson("sum", "[null]")).isNull();
        assertThat(of("sum", DataType.VARIANT, Variant.fromJava(Double.NaN), Variant.fromJava(1)))
                .hasToString("\"NaN\"");
        assertThatThrownBy(() -> ofJson("sum", "[" + "9".repeat(38) + ", 2]")).hasMessageContaining("NUMERIC_OVERFLOW");
        assertThatThrownBy(() -> ofJson("sum", "[1.5e308, 1.5e308]")).hasMessageContaining("NUMERIC_OVERFLOW");
        assertThatThrownBy(() -> ofJson("sum", "[1, \"2\"]")).hasMessageContaining("cast");
    }

    @Test
    void variantExtremesFollowTheOrderOfVariants() {
        for (int seed = 0; seed < 40; seed++) {
            RandomDocuments documents = RandomDocuments.ofAllKinds(seed);
            Supplier<Object> source = seed % 2 == 0 ? documents::next : documents::nextScalar;
            List<Variant> values =
                    Stream.generate(source).limit(30).map(Variant::fromJava).toList();
            assertThat(new Aggregation("min").with(DataType.VARIANT, values).result())
                    .isEqualTo(Collections.min(values));
            assertThat(new Aggregation("max").with(DataType.VARIANT, values).result())
                    .isEqualTo(Collections.max(values));
        }
    }

    @Test
    void equalVariantsWinByKindAndNotByArrival() {
        for (String array : List.of("[1, 1e0, 1.0]", "[1e0, 1.0, 1]", "[1.0, 1, 1e0]")) {
            assertThat(ofJson("min", array).type()).isNotEqualTo(VariantType.DOUBLE);
            assertThat(ofJson("max", array).type()).isEqualTo(VariantType.DOUBLE);
        }
        assertThat(ofJson("max", "[[1e0], [1]]").get(0).type())
                .isEqualTo(ofJson("max", "[[1], [1e0]]").get(0).type());
    }

    @Test
    void nanIsTheLargestDouble() {
        assertThat(of("max", DataType.DOUBLE, 1.0, Double.NaN, Double.POSITIVE_INFINITY))
                .isEqualTo(Double.NaN);
        assertThat(of("min", DataType.DOUBLE, Double.NaN, -2.5, -1.0)).isEqualTo(-2.5);
    }

    @Test
    void everyAggregateAnswersForNoRows() {
        for (AggregateFunction function : AggregateFunctions.all()) {
            Aggregation aggregation = new Aggregation(function.name());
            int required = function.manual().usage().split("\\[", -1)[0].split(",", -1).length;
            IntStream.range(0, required).forEach(i -> aggregation.with(DataType.NULL, List.of()));
            Object expected = function.name().contains("count")
                    ? (Object) 0L
                    : function.name().startsWith("collect")
                            ? List.of()
                            : function.name().startsWith("schema") ? "VOID" : null;
            assertThat(aggregation.result()).as(function.name()).isEqualTo(expected);
        }
    }

    @Test
    void singleValueRefusesASecondRowEvenOfNulls() {
        assertThat(of("single_value", DataType.VARCHAR, "a")).isEqualTo("a");
        for (int seed = 0; seed < 8; seed++) {
            Random random = new Random(seed);
            Aggregation two = new Aggregation("single_value").with(DataType.VARCHAR, Arrays.asList(null, null));
            assertThatThrownBy(() -> two.results(new int[2], 1, random)).hasMessageContaining("TOO_MANY_ROWS");
        }
    }

    @Test
    void percentilesCountInDecimalAndFromEitherEnd() {
        List<Long> hundred = LongStream.rangeClosed(1, 100).boxed().toList();
        Function<Object, Aggregation> discrete = fraction -> new Aggregation("percentile_disc")
                .with(DataType.BIGINT, hundred)
                .with(
                        fraction instanceof List ? DataType.array(DataType.DOUBLE) : DataType.DOUBLE,
                        Collections.nCopies(100, fraction));
        assertThat(discrete.apply(List.of(0.0, 0.07, -0.07, 1.0)).result()).isEqualTo(List.of(1L, 7L, 94L, 100L));
        assertThatThrownBy(() -> discrete.apply(1.5).result()).hasMessageContaining("from 0 to 1");
        assertThatThrownBy(() -> new Aggregation("percentile")
                        .with(DataType.BIGINT, List.of(1L, 2L))
                        .with(DataType.DOUBLE, List.of(0.1, 0.2))
                        .result())
                .hasMessageContaining("same in every row");
    }

    @Test
    void distinctValuesAreEstimatedClosely() {
        for (int distinct : new int[] {1024, 1025, 9000, 60_000}) {
            List<Long> values = LongStream.range(0, distinct + 500)
                    .map(value -> value % distinct)
                    .boxed()
                    .toList();
            assertThat((Long) new Aggregation("approx_count_distinct")
                            .with(DataType.BIGINT, values)
                            .result())
                    .isCloseTo(distinct, within(distinct <= 1024 ? 0L : distinct / 40));
        }
    }

    @Test
    void collectionsKeepTheOrderOfRows() {
        List<Variant> values = Variant.parseJson("[{\"b\":1,\"a\":2}, 1, {\"a\":2.0,\"b\":1}, 1e0, null]")
                .elements();
        assertThat(new Aggregation("collect_set").with(DataType.VARIANT, values).result())
                .hasToString("[{\"a\":2,\"b\":1}, 1, null]");
        assertThat(of("variant_array_agg", DataType.VARCHAR, "b", null, "a")).hasToString("[\"b\",null,\"a\"]");
        Function<List<String>, Object> object = keys -> new Aggregation("variant_object_agg")
                .with(DataType.VARCHAR, keys)
                .with(DataType.BIGINT, Arrays.asList(1L, null))
                .result();
        assertThat(object.apply(List.of("😀", "｡"))).hasToString("{\"｡\":null,\"😀\":1}");
        assertThatThrownBy(() -> object.apply(List.of("a", "a"))).hasMessageContaining("VARIANT_DUPLICATE_KEY");
        assertThatThrownBy(() -> object.apply(Arrays.asList("a", null))).hasMessageContaining("cannot be NULL");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [1, 2.00, null]                       | BIGINT
            [1.50, 22.125]                        | DECIMAL(5,3)
            [1, 0.5]                              | DECIMAL(20,1)
            [1, 0.5, 1e0]                         | DOUBLE
            [18446744073709551616]                | DECIMAL(20,0)
            [[], [null]]                          | ARRAY<VOID>
            [{"a":1}, [1], {"a":2}]               | VARIANT
            [{"b":1,"a b":[1]}, {"b":"x","c":{}}] | OBJECT<"a b": ARRAY<BIGINT>, b: VARIANT, c: OBJECT<>>
            """)
    void schemasWiden(String array, String schema) {
        assertThat(new Aggregation("schema_of_variant_agg")
                        .with(DataType.VARIANT, Variant.parseJson(array).elements())
                        .result())
                .isEqualTo(schema);
    }

    @Test
    void replacedValuesDoNotPileUp() {
        Accumulator last = new Pick(DataType.VARCHAR, Pick.Place.LAST, false);
        last.grow(3);
        for (int row = 0; row < 5000; row++) {
            last.add(
                    new int[] {row % 2},
                    new Vector[] {JavaValues.toConstant(DataType.VARCHAR, row + " ".repeat(1000), 1)},
                    1);
        }
        assertThat(last.retainedBytes()).isLessThan(300_000);
        assertThat(Layouts.map(
                        JavaValues.toList(last.results(new int[] {1, 2, 0}, 3)),
                        text -> text.toString().strip()))
                .containsExactly("4999", null, "4998");
    }
}
