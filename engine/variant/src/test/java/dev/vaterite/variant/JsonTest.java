package dev.vaterite.variant;

import static dev.vaterite.variant.CodecAssertions.assertFails;
import static dev.vaterite.variant.Variant.parseJson;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.vaterite.testing.RandomDocuments;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {
    private static Variant parseBytes(byte[] json) {
        // Digits on both sides show that the reader keeps to its range.
        byte[] padded = ByteBuffer.allocate(json.length + 2)
                .put((byte) '1')
                .put(json)
                .put((byte) '1')
                .array();
        VariantBuilder builder = new VariantBuilder();
        new VariantJsonReader(false).read(padded, 1, json.length, builder);
        return builder.build();
    }

    @Test
    void randomDocumentsSurviveARoundTrip() throws IOException {
        RandomDocuments random = RandomDocuments.ofJson(5);
        ObjectMapper exact = new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
        for (int i = 0; i < 2000; i++) {
            Object document = random.next();
            String json = RandomDocuments.toJson(document);
            String escaped = json.chars()
                    .mapToObj(c -> c < 0x80 ? Character.toString(c) : "\\u%04x".formatted(c))
                    .collect(Collectors.joining());
            for (String text : List.of(json, escaped)) {
                assertThat(parseJson(text).toJava()).isEqualTo(document);
                assertThat(parseBytes(text.getBytes(UTF_8)).toJava()).isEqualTo(document);
            }
            Variant value = parseJson(json);
            assertThat(exact.readTree(value.toJson()))
                    .isEqualTo(exact.readTree(json))
                    .isEqualTo(value.toTree());
            assertThat(Variant.fromTree(value.toTree())).isEqualTo(value);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            700.00 | 700 | DECIMAL4
            -0.004 | -0.004 | DECIMAL4
            -0 | 0 | INT8
            -0e0 | 0 | DOUBLE
            1E2 | 100 | DOUBLE
            1e-7 | 0.0000001 | DOUBLE
            2e23 | 200000000000000000000000 | DOUBLE
            1.5e300 | 1.5e+300 | DOUBLE
            5e-324 | 5e-324 | DOUBLE
            1e-400 | 0 | DOUBLE
            9223372036854775807 | 9223372036854775807 | INT64
            -922337203685477580.8 | -922337203685477580.8 | DECIMAL16
            18446744073709551616 | 18446744073709551616 | DECIMAL16
            99999999999999999999999999999999999999 | 99999999999999999999999999999999999999 | DECIMAL16
            100000000000000000000000000000000000001 | 1e+38 | DOUBLE
            0.00000000000000000000000000000000000001 | 0.00000000000000000000000000000000000001 | DECIMAL16
            0.000000000000000000000000000000000000001 | 1e-39 | DOUBLE
            """)
    void numbersAreExactUpTo38Digits(String json, String printed, VariantType type) {
        assertThat(parseJson(json))
                .hasToString(printed)
                .extracting(Variant::type)
                .isEqualTo(type);
    }

    @Test
    void aFloatWidensToItsShortestDecimal() {
        for (int bits = Float.floatToIntBits(0x1p-12f); bits < Float.floatToIntBits(0x1p22f); bits += 1021) {
            for (float value : new float[] {Float.intBitsToFloat(bits), -Float.intBitsToFloat(bits & -1 << 20)}) {
                assertThat(ShortestDecimal.widen(value))
                        .isEqualTo(ShortestDecimal.of(value).doubleValue());
            }
        }
    }

    @Test
    void aDoubleOrFloatPrintsAsItsShortestRoundTripDecimal() {
        Random random = new Random(1);
        for (int i = 0; i < 4000; i++) {
            double value = i % 2 == 0
                    ? Double.longBitsToDouble(random.nextLong())
                    : (random.nextLong() >> i) / Math.pow(10, i % 19);
            float single = (float) value;
            if (Double.isFinite(value)) {
                assertShortest(Variant.fromJava(value), decimal -> decimal.doubleValue() == value);
            }
            if (Float.isFinite(single)) {
                assertShortest(Variant.fromJava(single), decimal -> decimal.floatValue() == single);
            }
        }
        assertThat(Variant.fromJava(List.of(0.1f, Float.MIN_VALUE))).hasToString("[0.1,1e-45]");
    }

    private static void assertShortest(Variant number, java.util.function.Predicate<BigDecimal> readsBack) {
        BigDecimal printed = new BigDecimal(number.toJson()).stripTrailingZeros();
        assertThat(printed).matches(readsBack).isEqualByComparingTo(number.getDecimal());
        if (printed.precision() > 1) {
            for (RoundingMode mode : List.of(RoundingMode.UP, RoundingMode.DOWN)) {
                assertThat(printed.round(new MathContext(printed.precision() - 1, mode)))
                        .matches(readsBack.negate());
            }
        }
    }

    @Test
    void kindsThatJsonLacksBecomeStrings() {
        Variant value = Variant.fromJava(List.of(
                Double.NaN,
                Float.NEGATIVE_INFINITY,
                new byte[] {(byte) 0xCA, (byte) 0xFE},
                LocalDate.of(33, 3, 1),
                LocalDate.of(-1, 1, 1),
                LocalTime.of(1, 2),
                LocalDateTime.parse("1969-12-31T23:59:59.000000010"),
                OffsetDateTime.parse("2024-03-01T12:34:56.12+02:00"),
                new UUID(1, -2),
                "\u0001\t\"\\/é😀"));
        assertThat(value).hasToString("""
                ["NaN","-Infinity","yv4=","0033-03-01","-0001-01-01","01:02:00","1969-12-31T23:59:59.00000001",\
                "2024-03-01T10:34:56.12Z","00000000-0000-0001-ffff-fffffffffffe","\\u0001\\t\\"\\\\/é😀"]""");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                " ",
                "{\"a\":1} x",
                "1 2",
                "{}{}",
                "[1,2,]",
                "[1",
                "\"a",
                "1e400",
                "-1e400",
                "NaN",
                "01",
                "+1",
                "{'a':1}",
                "\"\\ud800\"",
                "\"\\udc00\\ud800\"",
                "{\"\\ud800\":1}",
                "{\"k?\":{\"k\\udc00\":1}}",
                "\"a\tb\"",
                "[1}",
                "/**/1",
                "\uFEFF1"
            })
    void badTextIsRefused(String json) {
        assertFails(ErrorCode.INVALID_JSON, "invalid JSON", () -> parseJson(json));
        assertFails(ErrorCode.INVALID_JSON, "invalid JSON", () -> parseBytes(json.getBytes(UTF_8)));
    }

    @Test
    void errorsNameThePlace() {
        assertFails(
                ErrorCode.INVALID_JSON,
                "line 2, column 2: a string has an unpaired",
                () -> parseJson("[\n \"\\uD800\"]"));
        assertFails(ErrorCode.INVALID_JSON, "unpaired surrogate", () -> parseJson("\"\uD800\""));
        assertFails(
                ErrorCode.INVALID_JSON,
                "byte 2: it is not UTF-8",
                () -> parseBytes(HexFormat.of().parseHex("22c0af22")));
        assertFails(ErrorCode.VARIANT_DUPLICATE_KEY, "\"n\"", () -> parseJson("{\"a\":1,\"n\":1,\"\\u006e\":2}"));
    }

    @Test
    void utf8IsCheckedAsTheJdkChecksIt() {
        int[] edges = {
            0, 'a', 0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC0, 0xC1, 0xC2, 0xDF, 0xE0, 0xED, 0xEF, 0xF0, 0xF4, 0xF5
        };
        Random random = new Random(2);
        for (int i = 0; i < 100_000; i++) {
            byte[] bytes = new byte[1 + random.nextInt(12)];
            for (int at = Math.max(0, bytes.length - 1 - random.nextInt(4)); at < bytes.length; at++) {
                bytes[at] = (byte) edges[random.nextInt(edges.length)];
            }
            assertThat(Utf8.firstInvalid(bytes, 0, bytes.length) < 0)
                    .isEqualTo(Arrays.equals(new String(bytes, UTF_8).getBytes(UTF_8), bytes));
        }
    }

    @Test
    void stringsThatStraddleAStreamsBuffersAreWhole() throws IOException {
        RandomDocuments random = RandomDocuments.ofJson(7);
        List<String> texts = Stream.generate(random::nextText).limit(100_000).toList();
        byte[] json = RandomDocuments.toJson(texts).getBytes(UTF_8);
        VariantBuilder builder = new VariantBuilder();
        try (JsonParser parser = VariantJsonReader.factory().createParser(new java.io.ByteArrayInputStream(json))) {
            parser.nextToken();
            new VariantJsonReader(false).read(parser, builder);
        }
        assertThat(builder.build().toJava()).isEqualTo(texts);
    }

    @Test
    void aReusedReaderAnswersAsANewOneDoesEvenAfterErrors() {
        RandomDocuments documents = RandomDocuments.ofJson(8);
        Random random = new Random(8);
        VariantJsonReader reused = new VariantJsonReader(false);
        for (int i = 0; i < 10_000; i++) {
            byte[] json = ("\n " + RandomDocuments.toJson(documents.next()) + " \r\n".substring(i % 4)).getBytes(UTF_8);
            if (random.nextBoolean()) {
                json[random.nextInt(json.length)] =
                        (byte) (random.nextBoolean() ? random.nextInt() : "\"\\,]}e.".charAt(i % 7));
            }
            assertThat(outcome(reused, json)).isEqualTo(outcome(new VariantJsonReader(false), json));
        }
    }

    private static String outcome(VariantJsonReader reader, byte[] json) {
        VariantBuilder builder = new VariantBuilder();
        try {
            reader.read(json, 1, json.length - 1, builder);
        } catch (VateriteException e) {
            return e.getMessage();
        }
        return builder.build().toJson();
    }

    @Test
    void threadsDoNotShareWorkingState() throws InterruptedException {
        List<java.util.concurrent.Callable<Boolean>> tasks = new ArrayList<>();
        for (int task = 0; task < 70; task++) {
            String json = "{\"k" + task + "\":[" + task + ",\"x\"]}";
            tasks.add(() -> IntStream.range(0, 2000)
                    .allMatch(i -> parseJson(json).toJson().equals(json)));
        }
        var threads = java.util.concurrent.Executors.newFixedThreadPool(tasks.size());
        assertThat(threads.invokeAll(tasks))
                .allSatisfy(result -> assertThat(result.get()).isTrue());
        threads.shutdown();
    }

    @Test
    void readsValuesOneByOneFromAParser() throws IOException {
        VariantJsonReader reader = new VariantJsonReader(true);
        VariantBuilder builder = new VariantBuilder().beginArray();
        try (JsonParser parser =
                VariantJsonReader.factory().createParser("{\"a\":1,\"a\":[2]} \"x\" 3".getBytes(UTF_8))) {
            while (parser.nextToken() != null) {
                reader.read(parser, builder);
            }
        }
        assertThat(builder.endArray().build()).hasToString("[{\"a\":[2]},\"x\",3]");
    }
}
