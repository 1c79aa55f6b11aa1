package dev.vaterite.runtime.library.scalar;

import static dev.vaterite.runtime.library.scalar.Calls.column;
import static dev.vaterite.runtime.library.scalar.Calls.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.runtime.function.ScalarFunction;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Period;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** On extreme arguments every function gives a value or one of our errors, and the same in every encoding. */
class ExtremeArgumentsTest {
    private static final List<Calls.Column> EXTREMES = List.of(
            column(DataType.BIGINT, 0L, 1L, -1L, 3L, Long.MIN_VALUE, Long.MAX_VALUE, (long) Integer.MIN_VALUE),
            column(DataType.decimal(38, 2), new BigDecimal("0.00"), new BigDecimal("-" + "9".repeat(36) + ".99")),
            column(DataType.DOUBLE, -0.0, 2.5, 1e308, Double.MIN_VALUE, Double.NaN, Double.NEGATIVE_INFINITY),
            column(DataType.VARCHAR, "", "😀a", "day", "%", "\\", "[", "2024-03-01", "UTC", "yyyy"),
            column(DataType.VARBINARY, new byte[0], new byte[] {-128, -1}),
            column(DataType.DATE, LocalDate.EPOCH, LocalDate.ofEpochDay(Integer.MAX_VALUE)),
            column(DataType.TIME, LocalTime.MAX),
            column(DataType.TIMESTAMP_TZ, Instant.EPOCH, JavaValues.ofLong(DataType.TIMESTAMP_TZ, Long.MIN_VALUE)),
            column(DataType.TIMESTAMP_NANOS, JavaValues.ofLong(DataType.TIMESTAMP_NANOS, Long.MAX_VALUE)),
            column(
                    DataType.INTERVAL_MICROS,
                    Duration.ZERO,
                    JavaValues.ofLong(DataType.INTERVAL_MICROS, Long.MIN_VALUE)),
            column(DataType.INTERVAL_MONTHS, Period.ofMonths(-13), Period.ofMonths(Integer.MAX_VALUE)),
            column(DataType.array(DataType.BIGINT), List.of(), Arrays.asList(1L, null, 1L)),
            column(DataType.map(DataType.VARCHAR, DataType.BIGINT), Map.of(), Map.of("day", 1L)),
            json("null", "2", "-1.5", "1e300", "\"day\"", "[1,null,[2]]", "{\"day\":1}"));

    private final Random random = new Random(6);
    private final Calls calls = new Calls(6, "Europe/Berlin");

    @Test
    void everyFunctionCopes() {
        List<String> faults = new ArrayList<>();
        for (ScalarFunction function : ScalarFunctions.all()) {
            for (int tried = 0, ran = 0;
                    function.volatility() == ScalarFunction.Volatility.IMMUTABLE && tried < 400 && ran < 40;
                    tried++) {
                Object[] arguments = Stream.generate(this::argument)
                        .limit(1 + random.nextInt(3))
                        .toArray();
                try {
                    String outcome = outcome(function, arguments);
                    ran += outcome.isEmpty() ? 0 : 1;
                    if (!outcome.isEmpty() && !outcome.equals(outcome(function, arguments))) {
                        faults.add(function.name() + Arrays.toString(arguments) + " varies from " + outcome);
                    }
                } catch (RuntimeException e) {
                    faults.add(function.name() + Arrays.toString(arguments) + " throws " + e);
                }
            }
        }
        assertThat(faults).isEmpty();
    }

    private Object argument() {
        Calls.Column source =
                EXTREMES.get(random.nextInt(3) == 0 ? 3 * random.nextInt(2) : random.nextInt(EXTREMES.size()));
        Object value = source.values().get(random.nextInt(source.values().size()));
        return random.nextInt(3) == 0
                ? new Expr.Literal(value, source.type())
                : column(source.type(), value, null, value);
    }

    /** The values, the error's code, or nothing if the function does not take such arguments. */
    private String outcome(ScalarFunction function, Object[] arguments) {
        try {
            return calls.text(function.name(), arguments).toString();
        } catch (VateriteException e) {
            return e.code() == ErrorCode.TYPE_MISMATCH ? "" : e.code().name();
        }
    }
}
