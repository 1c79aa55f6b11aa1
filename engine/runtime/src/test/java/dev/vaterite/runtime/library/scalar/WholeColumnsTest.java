package dev.vaterite.runtime.library.scalar;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.runtime.library.Layouts;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.testing.RandomDocuments;
import dev.vaterite.variant.Variant;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The ways of working on whole columns, or on bytes in place, give what the JDK gives for each value. */
class WholeColumnsTest {
    private static final int SEEDS = 60;

    private final Random random = new Random(1);
    private final Calls calls = new Calls(1, "UTC");

    private <T> List<T> values(int count, Supplier<T> source) {
        boolean nulls = random.nextBoolean();
        return Stream.generate(() -> nulls && random.nextInt(8) == 0 ? null : source.get())
                .limit(count)
                .toList();
    }

    private List<BigDecimal> decimals(int scale) {
        long bound = 1L << 1 + random.nextInt(62);
        return values(20, () -> BigDecimal.valueOf(random.nextLong(-bound, bound), scale));
    }

    private static <T> List<Object> pairwise(List<T> left, List<T> right, BiFunction<T, T, Object> function) {
        return IntStream.range(0, left.size())
                .mapToObj(i ->
                        left.get(i) == null || right.get(i) == null ? null : function.apply(left.get(i), right.get(i)))
                .toList();
    }

    @Test
    void wideDecimalsThatFitLongs() {
        Map<String, RoundingMode> modes = Map.of(
                "round",
                RoundingMode.HALF_UP,
                "bround",
                RoundingMode.HALF_EVEN,
                "floor",
                RoundingMode.FLOOR,
                "ceil",
                RoundingMode.CEILING,
                "trunc",
                RoundingMode.DOWN);
        for (int seed = 0; seed < SEEDS; seed++) {
            int scale = random.nextInt(6);
            List<BigDecimal> left = decimals(scale);
            List<BigDecimal> right = decimals(2);
            Calls.Column first = new Calls.Column(DataType.decimal(19, scale), left);
            Calls.Column second = new Calls.Column(DataType.decimal(19, 2), right);
            int places = random.nextInt(8) - 3;

            assertThat(calls.call("+", first, second)).isEqualTo(pairwise(left, right, BigDecimal::add));
            assertThat(calls.call("-", first, second)).isEqualTo(pairwise(left, right, BigDecimal::subtract));
            assertThat(calls.call("*", first, second)).isEqualTo(pairwise(left, right, BigDecimal::multiply));
            assertThat(calls.call("<", first, second)).isEqualTo(pairwise(left, right, (a, b) -> a.compareTo(b) < 0));
            assertThat(calls.call("abs", first)).isEqualTo(Layouts.map(left, BigDecimal::abs));
            assertThat(calls.cast(first, DataType.VARCHAR)).isEqualTo(Layouts.map(left, BigDecimal::toPlainString));
            assertThat(calls.cast(first, DataType.DOUBLE))
                    .isEqualTo(Layouts.map(left, value -> Double.valueOf(value.toString())));
            assertThat(calls.tryCast(first, DataType.VARCHAR, DataType.DOUBLE))
                    .isEqualTo(calls.cast(first, DataType.DOUBLE));
            assertThat(calls.tryCast(first, DataType.decimal(9, 1)))
                    .isEqualTo(Layouts.map(left, value -> Calls.fit(value, DataType.decimal(9, 1))));
            modes.forEach((name, mode) -> assertThat(calls.call(name, first, (long) places))
                    .isEqualTo(Layouts.map(
                            left,
                            value -> value.setScale(places, mode).setScale(Math.max(0, Math.min(places, scale))))));
        }
    }

    @Test
    void arithmeticOnTheLeavesOfVariants() {
        for (int seed = 0; seed < SEEDS; seed++) {
            List<BigDecimal> left = decimals(random.nextInt(2));
            List<BigDecimal> right = decimals(2 * random.nextInt(2));
            Calls.Column first = new Calls.Column(
                    DataType.VARIANT, Layouts.map(left, value -> Variant.parseJson(value.toPlainString())));
            Calls.Column second = new Calls.Column(
                    DataType.VARIANT, Layouts.map(right, value -> Variant.parseJson(value.toPlainString())));
            BigDecimal seven = BigDecimal.valueOf(7);

            assertThat(calls.call("-", first, second))
                    .isEqualTo(pairwise(left, right, (a, b) -> Variant.fromJava(a.subtract(b))));
            assertThat(calls.call("*", first, second))
                    .isEqualTo(pairwise(left, right, (a, b) -> Variant.fromJava(a.multiply(b))));
            assertThat(calls.call("abs", first)).isEqualTo(Layouts.map(left, value -> Variant.fromJava(value.abs())));
            assertThat(calls.call("floor", second, -1L))
                    .isEqualTo(Layouts.map(
                            right,
                            value -> Variant.fromJava(
                                    value.setScale(-1, RoundingMode.FLOOR).setScale(0))));
            assertThat(calls.call("mod", first, 7L))
                    .isEqualTo(Layouts.map(left, value -> Variant.fromJava(value.remainder(seven))));
            assertThat(calls.call("/", first, 7L))
                    .isEqualTo(Layouts.map(left, value -> Double.parseDouble(value.toString()) / 7));
        }
    }

    private List<LocalDateTime> times() {
        long center = random.nextLong(-70_000_000_000L, 260_000_000_000L) >> 8 * random.nextInt(3);
        long spread = 1L << random.nextInt(28);
        return values(
                100,
                () -> LocalDateTime.ofEpochSecond(
                        center + random.nextLong(-spread, spread), 1000 * random.nextInt(1_000_000), ZoneOffset.UTC));
    }

    @Test
    void partsOfTimesThatLieCloseTogether() {
        for (int seed = 0; seed < SEEDS; seed++) {
            List<LocalDateTime> times = times();
            ZoneId zone = ZoneId.of(
                    List.of("UTC", "+05:45", "-03:30:17", "Europe/Amsterdam").get(seed % 4));
            List<Instant> instants = Layouts.map(times, time -> time.toInstant(ZoneOffset.UTC));
            Calls zoned = new Calls(seed, zone.getId());
            Calls.Column local = new Calls.Column(DataType.TIMESTAMP, times);
            Calls.Column global = new Calls.Column(DataType.TIMESTAMP_TZ, instants);
            LocalDateTime origin = LocalDateTime.of(1971, 2, 3, 4, 5, 6, 500_000_000);

            assertThat(zoned.call("minute", local)).isEqualTo(Layouts.map(times, time -> (long) time.getMinute()));
            assertThat(zoned.call("hour", global)).isEqualTo(Layouts.map(instants, time ->
                    (long) time.atZone(zone).getHour()));
            assertThat(zoned.call("extract", "doy", global)).isEqualTo(Layouts.map(instants, time ->
                    (long) time.atZone(zone).getDayOfYear()));
            assertThat(zoned.call("date_trunc", "hour", local))
                    .isEqualTo(Layouts.map(times, time -> time.truncatedTo(ChronoUnit.HOURS)));
            assertThat(zoned.call("weekday", local)).isEqualTo(Layouts.map(times, time ->
                    (long) time.getDayOfWeek().ordinal()));
            assertThat(zoned.call("timestampadd", "month", -13L, local))
                    .isEqualTo(Layouts.map(times, time -> time.minusMonths(13)));
            for (ChronoUnit unit : List.of(ChronoUnit.YEARS, ChronoUnit.WEEKS, ChronoUnit.SECONDS)) {
                assertThat(zoned.call(
                                "timestampdiff", unit.name(), new Expr.Literal(origin, DataType.TIMESTAMP), local))
                        .isEqualTo(Layouts.map(times, time -> origin.until(time, unit)));
            }
        }
    }

    @Test
    void timesArePrintedAndReadInPlace() {
        for (int seed = 0; seed < SEEDS; seed++) {
            List<LocalDateTime> times = times();
            Calls.Column column = new Calls.Column(DataType.TIMESTAMP, times);
            for (String pattern : List.of(
                    "uuuu-MM-dd'T'HH:mm:ss.SSSSSS", "SSSSSSSSS ss年mm HH dd/MM/uuuu", "d''MM uuuu HHmmssSSSSSS")) {
                List<String> texts = Layouts.map(times, DateTimeFormatter.ofPattern(pattern, Locale.ROOT)::format);

                assertThat(calls.call("date_format", column, pattern)).isEqualTo(texts);
                assertThat(calls.call("to_timestamp", new Calls.Column(DataType.VARCHAR, texts), pattern))
                        .isEqualTo(times);
            }
            assertThat(calls.cast(
                            new Calls.Column(DataType.VARCHAR, Layouts.map(times, Object::toString)),
                            DataType.TIMESTAMP))
                    .isEqualTo(times);
        }
        for (String zone : List.of("UTC", "-03:30", "Asia/Tokyo")) {
            Calls zoned = new Calls(1, zone);
            List<String> texts = Stream.generate(this::times)
                    .limit(10)
                    .flatMap(List::stream)
                    .filter(Objects::nonNull)
                    .map(time -> time.toString()
                                    .substring(0, Math.min(time.toString().length(), 10 + random.nextInt(30)))
                            + List.of("", "Z", "789", "+01").get(random.nextInt(4)))
                    .toList();
            for (DataType type : List.of(DataType.DATE, DataType.TIMESTAMP, DataType.TIMESTAMP_TZ)) {
                // A space in front leaves the text to the general parser.
                assertThat(zoned.tryCast(new Calls.Column(DataType.VARCHAR, texts), type))
                        .isEqualTo(zoned.tryCast(
                                new Calls.Column(DataType.VARCHAR, Layouts.map(texts, " "::concat)), type));
            }
        }
        Calls.Column wrong = Calls.column(
                DataType.VARCHAR,
                "2023-02-29 10:00:00",
                "2023-13-01 10:00:00",
                "2023-01-00 10:00:00",
                "2023-01-01 10:60:00",
                "2023-01-01 25:00:00",
                "2023-01-011 0:00:00",
                "2023-01-0: 10:00:00");
        assertThat(calls.tryCast(wrong, DataType.TIMESTAMP)).containsOnlyNulls();
        assertThat(calls.call("try_to_timestamp", wrong, "yyyy-MM-dd HH:mm:ss")).containsOnlyNulls();
    }

    private static String mapped(String text, IntUnaryOperator change) {
        return text.codePoints()
                .map(change)
                .filter(character -> character >= 0)
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
    }

    @Test
    void textIsChangedInPlace() {
        RandomDocuments source = RandomDocuments.ofJson(1);
        List<String> texts = values(
                2000, () -> source.nextText() + "@AZ[`az{ıȺé😀".substring(random.nextInt(11)) + source.nextText());
        Calls.Column column = new Calls.Column(DataType.VARCHAR, texts);

        assertThat(calls.call("upper", column))
                .isEqualTo(Layouts.map(texts, text -> mapped(text, Character::toUpperCase)));
        assertThat(calls.call("lower", column))
                .isEqualTo(Layouts.map(texts, text -> mapped(text, Character::toLowerCase)));
        assertThat(calls.call("translate", column, "éaé😀z", "1😀2"))
                .isEqualTo(Layouts.map(
                        texts,
                        text -> mapped(text, character -> switch (character) {
                            case 'é' -> '1';
                            case 'a' -> 0x1F600;
                            case 'z', 0x1F600 -> -1;
                            default -> character;
                        })));
        assertThat(calls.call("format_string", "é%s:%d%s", column, -5L, 7L))
                .isEqualTo(Layouts.map(texts, text -> "é" + text + ":-57"));
    }
}
