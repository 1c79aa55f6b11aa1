package dev.vaterite.runtime.library.scalar;

import static dev.vaterite.runtime.library.scalar.Calls.column;
import static dev.vaterite.runtime.library.scalar.Calls.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.context.Settings;
import dev.vaterite.runtime.function.Arguments;
import dev.vaterite.runtime.function.Kernel;
import dev.vaterite.runtime.library.Functions;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArithmeticTest {
    private static final List<String> OPERATORS = List.of("+", "-", "*", "/", "mod");

    private final Calls calls = new Calls(2, "America/New_York");
    private final Random random = new Random(2);

    private static BigDecimal exact(String operator, BigDecimal left, BigDecimal right) {
        return switch (operator) {
            case "+" -> left.add(right);
            case "-" -> left.subtract(right);
            case "*" -> left.multiply(right);
            case "/" -> left.divide(right, 90, RoundingMode.DOWN);
            default -> left.remainder(right);
        };
    }

    private void check(String operator, Object expected, Object left, Object right) {
        if (expected == null) {
            assertThatThrownBy(() -> calls.call(operator, left, right)).hasMessageContaining("overflow");
        } else {
            assertThat(calls.call(operator, left, right))
                    .as("%s %s %s", left, operator, right)
                    .containsExactly(expected, null);
        }
    }

    @Test
    void remaindersOfDoublesAreJavas() {
        List<Double> odd = List.of(
                Double.NaN,
                Double.NEGATIVE_INFINITY,
                Double.MAX_VALUE,
                Double.MIN_VALUE,
                Double.MIN_NORMAL,
                0x1p970,
                0x1p-970);
        List<Double> values = Stream.generate(() -> switch (random.nextInt(5)) {
                    case 0 -> Double.longBitsToDouble(random.nextLong());
                    case 1 -> odd.get(random.nextInt(odd.size())) * (1 + random.nextInt(3));
                    case 2 -> (1 + random.nextInt(1000)) / -10.0;
                    default -> Math.scalb(random.nextGaussian(), random.nextInt(60));
                })
                .limit(50_000)
                .toList();
        Calls.Column left = new Calls.Column(DataType.DOUBLE, values.subList(1, values.size()));
        Calls.Column right = new Calls.Column(DataType.DOUBLE, values.subList(0, values.size() - 1));
        assertThat(calls.call("mod", left, right))
                .isEqualTo(IntStream.range(1, values.size())
                        .mapToObj(i -> values.get(i) % values.get(i - 1))
                        .toList());
    }

    @Test
    void monthsBetweenTimestampsAreJavas() {
        List<LocalDateTime> times = Stream.generate(() -> LocalDateTime.of(1968, 1, 1, 0, 0)
                        .plusMonths(random.nextInt(40))
                        .plusDays(random.nextInt(6) - 4)
                        .plusHours(random.nextInt(3))
                        .plusNanos(1000L * (random.nextInt(3) - 1)))
                .limit(20_000)
                .toList();
        Calls.Column starts = new Calls.Column(DataType.TIMESTAMP, times.subList(0, times.size() - 1));
        Calls.Column ends = new Calls.Column(DataType.TIMESTAMP, times.subList(1, times.size()));
        assertThat(calls.call("timestampdiff", "month", starts, ends))
                .isEqualTo(IntStream.range(1, times.size())
                        .mapToObj(i -> ChronoUnit.MONTHS.between(times.get(i - 1), times.get(i)))
                        .toList());
    }

    @Test
    void decimalsAgreeWithBigDecimal() {
        for (int i = 0; i < 3000; i++) {
            String operator = OPERATORS.get(i % 5);
            DataType leftType = Calls.decimalType(random);
            DataType rightType = Calls.decimalType(random);
            BigDecimal left = Calls.decimal(leftType, random);
            BigDecimal right = Calls.decimal(rightType, random);
            DataType result = Functions.BUILTIN
                    .scalar(operator)
                    .binder()
                    .bind(Arguments.of(List.of(leftType, rightType)))
                    .result();
            if (right.signum() != 0) {
                check(
                        operator,
                        Calls.fit(exact(operator, left, right), result),
                        column(leftType, left, null),
                        column(rightType, right, right));
            }
        }
    }

    @Test
    void integersNeverWrap() {
        for (int i = 0; i < 3000; i++) {
            String operator = OPERATORS.get(i % 5);
            long left =
                    i % 7 == 0 ? Long.MIN_VALUE : i % 7 == 1 ? Long.MAX_VALUE : random.nextLong() >> random.nextInt(64);
            long right = random.nextLong() >> random.nextInt(64) | 1;
            BigInteger result = exact(operator, BigDecimal.valueOf(left), BigDecimal.valueOf(right))
                    .toBigInteger();
            check(
                    operator,
                    result.bitLength() < 64 ? result.longValue() : null,
                    column(DataType.BIGINT, left, null),
                    right);
        }
        check("+", null, column(DataType.TINYINT, 127L), column(DataType.TINYINT, 1L));
        assertThatThrownBy(() -> calls.call("negate", Long.MIN_VALUE)).hasMessageContaining("overflow");
        assertThatThrownBy(() -> calls.call("mod", 1L, 0L)).hasMessageContaining("DIVISION_BY_ZERO");
    }

    @Test
    void valuesUnderNullsNeverFail() {
        Vector hidden = new LongVector(DataType.BIGINT, 2, new long[] {Long.MAX_VALUE, 0}, new boolean[] {true, true});
        try (QueryContext context = new QueryContext(Settings.defaults())) {
            for (String operator : OPERATORS) {
                Kernel kernel = Functions.BUILTIN
                        .scalar(operator)
                        .binder()
                        .bind(Arguments.of(List.of(DataType.BIGINT, DataType.BIGINT)))
                        .newKernel()
                        .apply(context);
                assertThat(JavaValues.toList(kernel.apply(new Vector[] {hidden, hidden}, 2)))
                        .containsExactly(null, null);
            }
        }
    }

    @Test
    void variantsAreExactHoweverTheyWereStored() {
        Calls.Column numbers = json("0.1", "1e-1", "9223372036854775807", "1e300", "null", null);
        for (int i = 0; i < 30; i++) {
            assertThat(calls.text("+", numbers, new Expr.Literal(0.2, DataType.DOUBLE)))
                    .containsExactly("0.3", "0.3", "9223372036854775807.2", "1e+300", null, null);
            assertThat(calls.text("*", numbers, 3L))
                    .containsExactly("0.3", "0.3", "27670116110564327421", "3e+300", null, null);
            assertThat(calls.call("/", json("7", "0.25"), 2L)).containsExactly(3.5, 0.125);
        }
        assertThatThrownBy(() -> calls.call("+", json("\"12\""), 1L)).hasMessageContainingAll("\"12\"", "cast");
        assertThatThrownBy(() -> calls.call("+", json("9".repeat(38)), 2L)).hasMessageContaining("overflow");
    }

    @Test
    void roundingAgreesWithBigDecimal() {
        List<Map.Entry<String, RoundingMode>> modes = List.of(
                Map.entry("round", RoundingMode.HALF_UP),
                Map.entry("bround", RoundingMode.HALF_EVEN),
                Map.entry("floor", RoundingMode.FLOOR),
                Map.entry("ceil", RoundingMode.CEILING),
                Map.entry("trunc", RoundingMode.DOWN));
        for (int i = 0; i < 1500; i++) {
            String name = modes.get(i % 5).getKey();
            DataType type = DataType.decimal(15, 3 + random.nextInt(5));
            BigDecimal number = Calls.decimal(type, random);
            long places = random.nextInt(12) - 3;
            BigDecimal expected = number.setScale((int) places, modes.get(i % 5).getValue());
            for (Calls.Column form : List.of(
                    column(type, number),
                    column(DataType.DOUBLE, number.doubleValue()),
                    json(number.toPlainString()))) {
                assertThat(new BigDecimal(
                                (String) calls.text(name, form, places).get(0)))
                        .as("%s(%s, %s)", name, form, places)
                        .isEqualByComparingTo(expected);
            }
        }
    }

    @Test
    void datesMoveByTheCalendar() {
        Calls.Column day = column(DataType.DATE, LocalDate.of(2024, 1, 31));
        assertThat(calls.text("+", new Expr.Literal(Period.ofMonths(1), DataType.INTERVAL_MONTHS), day))
                .containsExactly("2024-02-29");
        assertThat(calls.text("-", day, new Expr.Literal(Duration.ofDays(90), DataType.INTERVAL_MICROS)))
                .containsExactly("2023-11-02");
        assertThat(calls.text("-", day, new Expr.Literal(Duration.ofHours(1), DataType.INTERVAL_MICROS)))
                .containsExactly("2024-01-30 23:00:00");
        assertThat(calls.text("-", day, "2024-01-01")).containsExactly("30");
        assertThat(calls.text("+", day, column(DataType.TIME, LocalTime.NOON))).containsExactly("2024-01-31 12:00:00");
        assertThat(calls.text("*", 3L, column(DataType.INTERVAL_MICROS, Duration.ofHours(9))))
                .containsExactly("1 day 03:00:00");
        assertThatThrownBy(() -> calls.call("+", day, Long.MAX_VALUE)).hasMessageContaining("overflow");
    }

    @Test
    void instantsFollowTheSessionZone() {
        Calls.Column repeated = column(
                DataType.TIMESTAMP_TZ, Instant.parse("2024-11-03T05:30:00Z"), Instant.parse("2024-11-03T06:30:00Z"));
        assertThat(calls.text("date_trunc", "hour", repeated))
                .containsExactly("2024-11-03 01:00:00-04", "2024-11-03 01:00:00-05");
        assertThat(calls.text("date_trunc", "day", repeated)).containsOnly("2024-11-03 00:00:00-04");
        assertThat(calls.text("timestampadd", "day", 1L, repeated)).containsOnly("2024-11-04 01:30:00-05");
        assertThat(calls.text("date_format", repeated, "HH:mm xxx")).containsExactly("01:30 -04:00", "01:30 -05:00");
        assertThat(calls.call("unix_seconds", "1970-01-01 00:00:00")).containsExactly(5 * 3600L);
    }
}
