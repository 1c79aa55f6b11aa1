package dev.vaterite.runtime.library.cast;

import static dev.vaterite.runtime.library.scalar.Calls.column;
import static dev.vaterite.runtime.library.scalar.Calls.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.context.Settings;
import dev.vaterite.runtime.library.scalar.Calls;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.vector.DictionaryVector;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.vector.ShreddedVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ShortestDecimal;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CastsTest {
    private static final Map<String, DataType> TYPES = Map.ofEntries(
            Map.entry("int", DataType.INTEGER),
            Map.entry("bigint", DataType.BIGINT),
            Map.entry("money", DataType.decimal(5, 2)),
            Map.entry("boolean", DataType.BOOLEAN),
            Map.entry("double", DataType.DOUBLE),
            Map.entry("real", DataType.REAL),
            Map.entry("date", DataType.DATE),
            Map.entry("time", DataType.TIME),
            Map.entry("timestamp", DataType.TIMESTAMP),
            Map.entry("nanos", DataType.TIMESTAMP_NANOS),
            Map.entry("instant", DataType.TIMESTAMP_TZ),
            Map.entry("uuid", DataType.UUID),
            Map.entry("months", DataType.INTERVAL_MONTHS),
            Map.entry("micros", DataType.INTERVAL_MICROS));

    private final Calls calls = new Calls(1, "America/New_York");
    private final Random random = new Random(1);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int       | ' +12 '                              | 12
            int       | -2.5                                 | -3
            int       | 1e3                                  | 1000
            int       | 1e-999999999999                      | 0
            int       | 1e999999999999                       |
            int       | 2147483648                           |
            int       | 1e                                   |
            int       | .                                    |
            int       | ''                                   |
            bigint    | -9223372036854775808                 | -9223372036854775808
            money     | -.005                                | -0.01
            money     | 7.5                                  | 7.50
            money     | 999.995                              |
            boolean   | YES                                  | true
            boolean   | maybe                                |
            double    | 2e23                                 | 200000000000000000000000
            double    | -inf                                 | -Infinity
            double    | 1e400                                |
            double    | 1d                                   |
            real      | 0.1                                  | 0.1
            real      | 1e39                                 |
            date      | 2024-2-29                            | 2024-02-29
            date      | 2023-02-29                           |
            date      | -0044-03-15                          | -0044-03-15
            date      | 9999999-01-01                        |
            time      | 1:02:03.123456789                    | 01:02:03.123456789
            time      | 24:00                                |
            timestamp | 2024-03-01T12:34:56.123456+02:00     | 2024-03-01 05:34:56.123456
            timestamp | 2024-03-10 02:30                     | 2024-03-10 02:30:00
            timestamp | 1969-12-31 23:59:59.9999999          | 1969-12-31 23:59:59.999999
            timestamp | 2024-03-01 12:00:00 Mars             |
            nanos     | 1677-09-21 00:12:43.145224192        | 1677-09-21 00:12:43.145224192
            nanos     | 2263-01-01                           |
            instant   | 2024-07-01 12:00:00Z                 | 2024-07-01 08:00:00-04
            instant   | 2024-01-01 12:00 Asia/Kolkata        | 2024-01-01 01:30:00-05
            instant   | 2024-11-03 01:30:00-0500             | 2024-11-03 01:30:00-05
            uuid      | F24F9B6481FA49D1B74E8C09A6E31C56     | f24f9b64-81fa-49d1-b74e-8c09a6e31c56
            uuid      | f24f                                 |
            months    | 14 months                            | 1 year 2 months
            micros    | -1 day -02:03:04.5                   | -1 day -02:03:04.5
            micros    | 1.5 hours                            | 01:30:00
            micros    | 1 month                              |
            """)
    void readsAndPrints(String type, String text, String printed) {
        assertThat(calls.tryCast(column(DataType.VARCHAR, text, null), TYPES.get(type), DataType.VARCHAR))
                .containsExactly(printed, null);
        if (printed == null) {
            assertThatThrownBy(() -> calls.cast(column(DataType.VARCHAR, text), TYPES.get(type)))
                    .hasMessageContaining("'" + text + "'");
        }
    }

    @Test
    void everyFormOfANumberRoundsAsBigDecimalDoes() {
        for (int i = 0; i < 400; i++) {
            DataType from = Calls.decimalType(random);
            DataType to = Calls.decimalType(random);
            List<BigDecimal> numbers =
                    Stream.generate(() -> Calls.decimal(from, random)).limit(20).toList();
            List<BigDecimal> expected =
                    numbers.stream().map(number -> Calls.fit(number, to)).toList();
            Calls.Column decimals = new Calls.Column(from, numbers);
            assertThat(calls.tryCast(decimals, to)).isEqualTo(expected);
            assertThat(calls.tryCast(decimals, DataType.VARCHAR, to)).isEqualTo(expected);
            assertThat(calls.tryCast(decimals, DataType.VARIANT, to)).isEqualTo(expected);
            assertThat(calls.tryCast(
                            json(numbers.stream().map(BigDecimal::toPlainString).toArray(String[]::new)), to))
                    .isEqualTo(expected);
            assertThat(calls.tryCast(decimals, DataType.DOUBLE, to))
                    .isEqualTo(numbers.stream()
                            .map(number -> Calls.fit(ShortestDecimal.of(Double.parseDouble(number.toString())), to))
                            .toList());
        }
    }

    @Test
    void aVariantCastsTheSameInEveryLayout() {
        Calls.Column mixed = json(
                "12",
                "\"12\"",
                "1.50",
                "2.5e0",
                "null",
                null,
                "true",
                "\"2024-03-01\"",
                "{\"b\":[1.0]}",
                "[\"7\",null]",
                "3000000000");
        for (int i = 0; i < 100; i++) {
            assertThat(calls.tryCast(mixed, DataType.INTEGER))
                    .containsExactly(12L, 12L, 2L, 3L, null, null, 1L, null, null, null, null);
            assertThat(calls.cast(mixed, DataType.VARCHAR))
                    .containsExactly(
                            "12",
                            "12",
                            "1.5",
                            "2.5",
                            null,
                            null,
                            "true",
                            "2024-03-01",
                            "{\"b\":[1]}",
                            "[\"7\",null]",
                            "3000000000");
            assertThat(calls.tryCast(mixed, DataType.DOUBLE))
                    .containsExactly(12.0, 12.0, 1.5, 2.5, null, null, 1.0, null, null, null, 3e9);
            assertThat(calls.tryCast(mixed, DataType.DATE))
                    .filteredOn(Objects::nonNull)
                    .containsExactly(LocalDate.of(2024, 3, 1));
            assertThat(calls.tryCast(mixed, DataType.array(DataType.BIGINT)))
                    .filteredOn(Objects::nonNull)
                    .containsExactly(Arrays.asList(7L, null));
            assertThat(calls.tryCast(mixed, DataType.map(DataType.VARCHAR, DataType.VARCHAR)))
                    .filteredOn(Objects::nonNull)
                    .containsExactly(Map.of("b", "[1]"));
        }
    }

    @Test
    void nestedValuesGoToVariantsAndBack() {
        DataType type = DataType.row(List.of(
                new Field("z", DataType.array(DataType.DATE)),
                new Field("a", DataType.map(DataType.BIGINT, DataType.REAL)),
                new Field("n", DataType.UUID)));
        Calls.Column rows = column(
                type, Arrays.asList(Arrays.asList(LocalDate.EPOCH, null), Map.of(5L, (double) 0.1f), null), null);
        assertThat(calls.tryCast(rows, DataType.VARIANT, type)).isEqualTo(rows.values());
        assertThat(calls.cast(rows, DataType.VARCHAR))
                .containsExactly("{\"a\":{\"5\":0.1},\"n\":null,\"z\":[\"1970-01-01\",null]}", null);
    }

    @Test
    void anErrorNamesTheValue() {
        assertThatThrownBy(() -> calls.cast(json("1", "3000000000"), DataType.INTEGER))
                .hasMessageContainingAll("NUMERIC_OVERFLOW", "3000000000");
        assertThatThrownBy(() -> calls.cast(json("{\"a\":1}"), DataType.array(DataType.INTEGER)))
                .hasMessageContaining("{\"a\":1}");
        assertThatThrownBy(() -> calls.cast(column(DataType.DATE, LocalDate.EPOCH), DataType.INTEGER))
                .hasMessageContaining("TYPE_MISMATCH");
    }

    @Test
    void anUnusedDictionaryEntryNeverFails() {
        Vector entries = JavaValues.toVector(DataType.VARCHAR, List.of("1", "x", "2"));
        Vector residual = JavaValues.toVector(DataType.VARIANT, Collections.nCopies(4, null));
        Vector leaf =
                new ShreddedVector(new DictionaryVector(4, new int[] {0, 2, 2, 0}, entries), residual.asVariants());
        try (QueryContext context = new QueryContext(Settings.defaults())) {
            assertThat(JavaValues.toList(Casts.cast(leaf, DataType.BIGINT, context)))
                    .containsExactly(1L, 2L, 2L, 1L);
            assertThat(Casts.cast(leaf, DataType.VARCHAR, context)).isInstanceOf(DictionaryVector.class);
        }
    }

    @Test
    void typesWiden() {
        assertThat(TypeRules.common(List.of(DataType.INTEGER, DataType.NULL, DataType.decimal(4, 3))))
                .isEqualTo(DataType.decimal(13, 3));
        assertThat(TypeRules.common(List.of(DataType.DATE, DataType.TIMESTAMP_NANOS, DataType.TIMESTAMP_TZ)))
                .isEqualTo(DataType.TIMESTAMP_TZ_NANOS);
        assertThat(TypeRules.common(List.of(DataType.BOOLEAN, DataType.DATE, DataType.VARIANT)))
                .isEqualTo(DataType.VARIANT);
        assertThatThrownBy(() -> TypeRules.common(List.of(DataType.BOOLEAN, DataType.DATE)))
                .hasMessageContaining("BOOLEAN and DATE");
    }
}
