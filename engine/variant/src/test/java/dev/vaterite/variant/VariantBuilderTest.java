package dev.vaterite.variant;

import static dev.vaterite.variant.CodecAssertions.assertFails;
import static dev.vaterite.variant.CodecAssertions.fromHex;
import static dev.vaterite.variant.Variant.parseJson;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.testing.RandomDocuments;
import dev.vaterite.testing.ReferenceEncoder;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class VariantBuilderTest {
    @ParameterizedTest
    @EnumSource(KeyOrder.class)
    void everyEncodingOfADocumentReadsAndCopiesAsThatDocument(KeyOrder order) {
        RandomDocuments random = RandomDocuments.ofAllKinds(order.ordinal());
        VariantBuilder reused = new VariantBuilder();
        for (int i = 0; i < 600; i++) {
            Map<String, Object> document = random.nextObject();
            Variant foreign = ReferenceEncoder.encode(document, order, i);
            Variant built = Variant.fromJava(document);
            assertThat(Arrays.deepEquals(flatten(foreign.toJava()), flatten(document)))
                    .isTrue();
            assertThat(Arrays.deepEquals(flatten(built.toJava()), flatten(document)))
                    .isTrue();
            assertThat(foreign.normalize().valueBytes())
                    .isEqualTo(built.normalize().valueBytes());
            foreign.validate();
            Variant copy = reused.reset().append(foreign).build();
            Variant underBase = reused.reset(foreign.metadata())
                    .appendInKeyOrder(foreign.metadata(), foreign.bytes(), foreign.offset(), foreign.limit())
                    .build();
            assertThat(underBase.metadata()).isSameAs(foreign.metadata());
            for (Variant ours : List.of(built, copy, underBase, foreign.normalize())) {
                ours.validate();
                assertThat(ours.keyOrder()).isEqualTo(KeyOrder.UTF8);
                assertThat(ours).isEqualTo(foreign).hasSameHashCodeAs(foreign).hasToString(foreign.toJson());
            }
        }
    }

    /** Nested arrays, which unlike lists compare binaries by content. */
    private static Object[] flatten(Object value) {
        if (value instanceof Map<?, ?> map) {
            return new TreeMap<>(map)
                    .entrySet().stream()
                            .map(field -> new Object[] {field.getKey(), flatten(field.getValue())})
                            .toArray();
        }
        return value instanceof List<?> list
                ? list.stream().map(VariantBuilderTest::flatten).toArray()
                : new Object[] {value};
    }

    @Test
    void writesTheBytesOfTheSpecification() {
        Variant value = parseJson("{\"b\":[1,\"x\"],\"a\":-0.25}");
        assertThat(HexFormat.of().formatHex(value.metadataBytes())).isEqualTo("01020001026261");
        assertThat(HexFormat.of().formatHex(value.valueBytes()))
                .isEqualTo("0202010009000f" + "03020002040c010578" + "2002e7ffffff");
        assertThat(HexFormat.of().formatHex(parseJson("{\"a\":1,\"b\":1}").metadataBytes()))
                .isEqualTo("11020001026162");
    }

    @Test
    void keepsAnExactKindOrChoosesTheNarrowest() {
        for (VariantType type : VariantType.values()) {
            if (type.isInteger() || type.isTimestamp()) {
                Variant value = new VariantBuilder().appendLong(type, -5).build();
                assertThat(value.type()).isEqualTo(type);
                assertThat(VariantBytes.getLong(value.bytes(), 0)).isEqualTo(-5);
            } else if (type.isDecimal()) {
                Variant value = new VariantBuilder().appendDecimal(type, -50, 2).build();
                assertThat(value.type()).isEqualTo(type);
                assertThat(value.getDecimal()).isEqualTo("-0.50");
            }
        }
        assertThat(parseJson(
                                "[127,128,-32769,2147483648,-9223372036854775808,9223372036854775808,1.23456789,0.0000000001]")
                        .elements())
                .map(element -> element.type().name())
                .containsExactly("INT8", "INT16", "INT32", "INT64", "INT64", "DECIMAL16", "DECIMAL4", "DECIMAL8");
        assertFails(ErrorCode.NUMERIC_OVERFLOW, "128", () -> new VariantBuilder().appendLong(VariantType.INT8, 128));
        assertFails(ErrorCode.NUMERIC_OVERFLOW, "38", () -> Variant.fromJava(new BigDecimal("1e999999999")));
    }

    @ParameterizedTest
    @ValueSource(ints = {250, 256, 65_530, 65_536, 1 << 24})
    void offsetsWidenWithTheValues(int length) {
        String text = "x".repeat(length);
        Variant value = Variant.fromJava(Map.of(text, List.of(text, 1)));
        value.validate();
        assertThat(value.get(text).get(0).getString()).isEqualTo(text);
        assertThat(value.get(text).get(1).getLong()).isEqualTo(1);
    }

    @Test
    void keysWithTheSameBytesAreDuplicates() {
        UnaryOperator<VariantBuilder> twice = builder -> builder.beginObject()
                .key("k?")
                .appendLong(1)
                .key("a")
                .appendNull()
                .key("k\uD800")
                .appendLong(2)
                .endObject();
        assertFails(ErrorCode.VARIANT_DUPLICATE_KEY, "k?", () -> twice.apply(new VariantBuilder()));
        assertThat(twice.apply(new VariantBuilder().allowDuplicateKeys(true)).build())
                .hasToString("{\"a\":null,\"k?\":2}");
    }

    @Test
    void theLastDuplicateWinsAndLeavesNoGap() {
        RandomDocuments random = RandomDocuments.ofJson(3);
        for (int i = 0; i < 300; i++) {
            String first = RandomDocuments.toJson(random.next());
            String second = RandomDocuments.toJson(random.next());
            String inner = "{\"😀\":%s,\"｡\":%s,\"😀\":%s}".formatted(first, first, second);
            Variant value =
                    parseJson("[%s,{\"z\":%s,\"a\":[],\"z\":%s},%s]".formatted(first, inner, inner, second), true);
            String kept = "{\"｡\":%s,\"😀\":%s}".formatted(first, second);
            value.validate();
            assertThat(value).isEqualTo(parseJson("[%s,{\"a\":[],\"z\":%s},%s]".formatted(first, kept, second)));
            assertThat(value.keyOrder()).isEqualTo(KeyOrder.UTF8);
            assertThat(value.length())
                    .isEqualTo(new VariantBuilder()
                            .reset(value.metadata())
                            .appendInKeyOrder(value.metadata(), value.bytes(), 0, value.limit())
                            .build()
                            .length());
        }
    }

    @Test
    void rowsWithTheSameKeysShareADictionary() {
        VariantBuilder builder = new VariantBuilder();
        ByteSink out = new ByteSink();
        List<VariantMetadata> dictionaries = new ArrayList<>();
        for (int row = 0; row < 200; row++) {
            int start = out.size();
            builder.reset().beginObject().key("k" + row % 100).appendLong(row).endObject();
            dictionaries.add(builder.buildInto(out));
            assertThat(dictionaries.get(row)).isSameAs(dictionaries.get(row % 100));
            assertThat(Variant.of(dictionaries.get(row), out.bytes(), start, out.size() - start))
                    .hasToString("{\"k" + row % 100 + "\":" + row + "}");
        }
    }

    @Test
    void staysRightWhenItForgetsOldKeys() {
        VariantBuilder builder = new VariantBuilder();
        for (int row = 0; row < 40_000; row++) {
            builder.reset()
                    .beginObject()
                    .key("z" + row)
                    .appendNull()
                    .key("a")
                    .appendLong(row)
                    .endObject();
            assertThat(builder.build()).hasToString("{\"a\":" + row + ",\"z" + row + "\":null}");
        }
    }

    @Test
    void aBaseKeepsItsIdsAndIsExtendedInACopy() {
        VariantBuilder builder = new VariantBuilder();
        List<Variant> residuals =
                List.of(fromHex("11020001026261", "020200010001020004"), parseJson("{\"x\":{\"b\":1}}"));
        for (int row = 0; row < 30; row++) {
            Variant residual = residuals.get(row % 2);
            Variant value = builder.reset(residual.metadata())
                    .beginObject()
                    .key("new")
                    .appendLong(row)
                    .key("b")
                    .append(residual)
                    .endObject()
                    .build();
            assertThat(value).hasToString("{\"b\":" + residual + ",\"new\":" + row + "}");
            assertThat(value.get("b").valueBytes()).isEqualTo(residual.valueBytes());
            assertThat(value.metadata().size()).isEqualTo(3);
        }
    }

    @Test
    void aBuilderThatHasBuiltCannotDisturbTheNext() {
        VariantBuilder first = new VariantBuilder().appendLong(1);
        assertThat(first.build()).hasToString("1");
        VariantBuilder second = new VariantBuilder().beginArray();
        assertFails(ErrorCode.INVALID_ARGUMENT, "reset", first::appendNull);
        assertThat(first.reset().appendLong(2).build()).hasToString("2");
        assertThat(second.endArray().build()).hasToString("[]");
    }

    @Test
    void callsOutOfTurnAreRefused() {
        assertFails(ErrorCode.INVALID_ARGUMENT, "no value", () -> new VariantBuilder().build());
        assertFails(
                ErrorCode.INVALID_ARGUMENT,
                "reset",
                () -> new VariantBuilder().appendNull().appendNull());
        assertFails(
                ErrorCode.INVALID_ARGUMENT,
                "expects a key",
                () -> new VariantBuilder().beginObject().appendNull());
        assertFails(
                ErrorCode.INVALID_ARGUMENT,
                "value of a key",
                () -> new VariantBuilder().beginObject().key("a").endObject());
        assertFails(
                ErrorCode.INVALID_ARGUMENT,
                "inside an array",
                () -> new VariantBuilder().beginArray().key("a"));
    }

    @Test
    void aValueTakesAtMost128MiB() {
        byte[] large = new byte[Variant.MAX_SIZE - 5];
        VariantBuilder builder = new VariantBuilder();
        assertThat(builder.reset().appendBinary(large).build().length()).isEqualTo(Variant.MAX_SIZE);
        assertFails(
                ErrorCode.LIMIT_EXCEEDED,
                "128 MiB",
                () -> builder.reset()
                        .beginArray()
                        .appendBinary(large)
                        .endArray()
                        .build());
        assertFails(
                ErrorCode.LIMIT_EXCEEDED,
                "128 MiB",
                () -> builder.reset().beginArray().appendBinary(large).appendBinary(large));
    }

    @Test
    void aTimeOutsideADayIsRefused() {
        assertFails(ErrorCode.MALFORMED_VARIANT, "not within a day", () -> new VariantBuilder().appendTime(-1));
    }
}
