package dev.vaterite.variant;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.testing.RandomDocuments;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class VariantComparerTest {
    @Test
    void valuesAscendByKindAndThenWithinIt() {
        List<Object> ascending = Arrays.asList(
                null,
                false,
                true,
                Double.NEGATIVE_INFINITY,
                -1e300,
                new BigDecimal("-9223372036854775808.5"),
                Long.MIN_VALUE,
                -1.5,
                -1,
                -Double.MIN_VALUE,
                0,
                Double.MIN_VALUE,
                0.1f,
                new BigDecimal("0.10000000000000000000001"),
                9,
                10,
                0x1p53,
                (1L << 53) + 1,
                Long.MAX_VALUE,
                Double.MAX_VALUE,
                Float.POSITIVE_INFINITY,
                Double.NaN,
                "",
                "\0",
                "\0\0",
                "\1",
                "\2",
                "a",
                "a\0",
                "ab",
                "｡",
                "😀",
                new byte[0],
                new byte[] {1},
                new byte[] {-1},
                LocalDate.of(1969, 1, 1),
                LocalDate.EPOCH,
                LocalTime.MIDNIGHT,
                LocalTime.NOON,
                Instant.ofEpochSecond(0, -1000),
                Instant.ofEpochSecond(0, -1),
                LocalDateTime.of(1970, 1, 1, 0, 0),
                Instant.EPOCH,
                Instant.ofEpochSecond(0, 1),
                new UUID(1, 1),
                new UUID(-1, 0),
                List.of(),
                List.of(1),
                List.of(1, 1),
                List.of(2),
                List.of(List.of()),
                Map.of(),
                Map.of("", 1),
                Map.of("a", 1),
                Map.of("a", 1, "b", 1),
                Map.of("a", 2),
                Map.of("b", 0));
        List<Variant> values = ascending.stream().map(Variant::fromJava).toList();
        for (int i = 0; i < values.size(); i++) {
            for (int j = 0; j < values.size(); j++) {
                assertThat(Integer.signum(values.get(i).compareTo(values.get(j))))
                        .as("%s against %s", values.get(i), values.get(j))
                        .isEqualTo(Integer.compare(i, j));
            }
        }
        assertThat(values.stream().map(Variant::hashCode)).doesNotHaveDuplicates();
    }

    @Test
    void equalValuesShareAHashWhateverTheirKind() {
        List<List<Object>> groups = List.of(
                List.of(1, new BigDecimal("1.00"), 1.0, 1f, new BigDecimal("1.000000000000000000000000")),
                List.of(0.1, 0.1f, new BigDecimal("0.10")),
                List.of(0, -0.0, -0f, new BigDecimal("0.00000000000000000000")),
                List.of(2e23, new BigDecimal("2e23"), 2e23f),
                List.of(Long.MIN_VALUE, new BigDecimal("-9223372036854775808.000")),
                List.of(1e18, 1_000_000_000_000_000_000L),
                List.of(Double.NaN, Float.NaN, Double.longBitsToDouble(-1)),
                List.of(
                        new VariantBuilder().appendTimestamp(-7).build(),
                        new VariantBuilder().appendTimestampNanos(-7000).build()));
        for (List<Object> group : groups) {
            Variant first = Variant.fromJava(group.get(0));
            assertThat(group)
                    .map(Variant::fromJava)
                    .allSatisfy(value -> assertThat(value)
                            .isEqualTo(first)
                            .hasSameHashCodeAs(first)
                            .hasToString(first.toJson()));
        }
    }

    @Test
    void numbersCompareAsBigDecimalsDo() {
        RandomDocuments random = RandomDocuments.ofAllKinds(9);
        List<Variant> numbers = Stream.generate(random::nextScalar)
                .filter(value -> value instanceof Number number && Double.isFinite(number.doubleValue()))
                .limit(20_000)
                .map(Variant::fromJava)
                .sorted()
                .toList();
        for (int i = 1; i < numbers.size(); i++) {
            assertThat(Integer.signum(numbers.get(i - 1).compareTo(numbers.get(i))))
                    .isEqualTo(numbers.get(i - 1)
                            .getDecimal()
                            .compareTo(numbers.get(i).getDecimal()));
        }
    }
}
