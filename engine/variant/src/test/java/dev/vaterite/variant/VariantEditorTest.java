package dev.vaterite.variant;

import static dev.vaterite.variant.CodecAssertions.assertFails;
import static dev.vaterite.variant.Variant.parseJson;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.testing.RandomDocuments;
import dev.vaterite.testing.ReferenceEncoder;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VariantEditorTest {
    private static Variant edit(Variant target, String operation, String argument) {
        Variant nine = parseJson("9");
        Function<String, VariantPath[]> paths =
                text -> Stream.of(text.split(" ")).map(VariantPath::parse).toArray(VariantPath[]::new);
        return switch (operation) {
            case "set" -> target.set(VariantPath.parse(argument), nine);
            case "insert" -> target.insert(VariantPath.parse(argument), nine);
            case "append" -> target.arrayAppend(VariantPath.parse(argument), nine);
            case "delete" -> target.delete(paths.apply(argument));
            case "pick" -> target.pick(paths.apply(argument));
            case "merge" -> target.merge(parseJson(argument));
            case "strip" -> target.stripNulls(Boolean.parseBoolean(argument));
            case "contains" -> Variant.fromJava(target.contains(parseJson(argument)));
            default -> {
                VariantBuilder builder = new VariantBuilder();
                new VariantEditor(builder).set(target, VariantPath.parse(argument), nine, false);
                yield builder.build();
            }
        };
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"a":1,"b":{"c":2}} | set | $.b.c | {"a":1,"b":{"c":9}}
            {"😀":1} | set | $.｡[1].x | {"｡":[null,{"x":9}],"😀":1}
            [1,2] | set | $[-1] | [1,9]
            [1] | set | $[3] | [1,null,null,9]
            {"a":1} | replace | $.b.c | {"a":1}
            {"a":1} | replace | $.a | {"a":9}
            [1,2] | insert | $[1] | [1,9,2]
            [1,2] | insert | $[-2] | [9,1,2]
            [[1]] | insert | $[0][2] | [[1,null,9]]
            {"a":{}} | insert | $.a.b.c | {"a":{"b":{"c":9}}}
            [] | append | $ | [9]
            {"a":[1]} | append | $.a | {"a":[1,9]}
            {"a":[1]} | append | $.b | {"a":[1]}
            {"a":1,"b":{"c":2}} | delete | $.a $.b.c $.x $.b[0] | {"b":{}}
            [0,1,2] | delete | $[0] $[0] | [2]
            [{"a":1,"b":2},{"c":{"a":3}}] | delete | $..a | [{"b":2},{"c":{}}]
            7 | delete | $.a | 7
            {"a":1,"b":{"c":2,"d":3}} | pick | $.b.c $.b.x $.a.x | {"b":{"c":2}}
            {"a":1,"b":{"c":2,"d":3}} | pick | $.b.c $.b | {"b":{"c":2,"d":3}}
            [0,1,2] | pick | $[2] $[0] $[0] | [0,2]
            [{"a":1,"b":2},{"b":3}] | pick | $[*].a | [{"a":1}]
            {"a":1} | pick | $.b | {}
            {"a":1} | pick | $ | {"a":1}
            {"a":1,"b":{"c":2},"e":null} | merge | {"a":null,"b":{"d":3},"z":null} | {"b":{"c":2,"d":3},"e":null}
            [1] | merge | {"a":{"b":null,"c":[null]}} | {"a":{"c":[null]}}
            {"a":[{"b":1}]} | merge | {"a":[2]} | {"a":[2]}
            {"a":1} | merge | null | null
            {"a":null,"b":[null,{"c":null}]} | strip | true | {"b":[{}]}
            {"a":null,"b":[null,{"c":null}]} | strip | false | {"b":[null,{}]}
            {"a":1,"b":{"c":2,"d":3}} | contains | {"b":{"c":2.0}} | true
            {"a":1,"b":{"c":2}} | contains | {"c":2} | false
            {"a":1} | contains | {"a":1,"z":null} | false
            [1,2,[3,4],{"a":1,"b":2}] | contains | [{"b":2},[4],2,2] | true
            [1,[3]] | contains | [3] | false
            [1,2] | contains | 2 | true
            {"a":[1]} | contains | {"a":1} | false
            1 | contains | [1] | false
            [] | contains | {} | false
            """)
    void editsGiveOneAnswerInEveryOrder(String target, String operation, String argument, String expected) {
        for (KeyOrder order : KeyOrder.values()) {
            Variant result = edit(ReferenceEncoder.encode(parseJson(target).toJava(), order, 1), operation, argument);
            assertThat(result).hasToString(expected);
            assertThat(result.keyOrder()).isEqualTo(KeyOrder.UTF8);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"a":1} | set | $.a.b | TYPE_MISMATCH | $.a is INT8, not OBJECT
            {"a":1} | append | $.a | TYPE_MISMATCH | not ARRAY
            {"a":1} | insert | $.a | VARIANT_DUPLICATE_KEY | $.a
            {"a":1} | set | $ | INVALID_PATH | no field
            {"a":1} | set | $.* | INVALID_PATH | several
            [1] | set | $[-2] | INVALID_ARGUMENT | before the start
            [1] | set | $[2000000000] | LIMIT_EXCEEDED | 128 MiB
            """)
    void impossibleEditsSayWhy(String target, String operation, String path, ErrorCode code, String text) {
        assertFails(code, text, () -> edit(parseJson(target), operation, path));
    }

    @Test
    void mergingAgreesWithMergingMaps() {
        RandomDocuments random = RandomDocuments.ofJson(6);
        for (int i = 0; i < 500; i++) {
            Map<String, Object> target = random.nextObject();
            Map<String, Object> patch = random.nextObject();
            Variant stored = ReferenceEncoder.encode(target, KeyOrder.UNSORTED, i);
            Variant merged = stored.merge(ReferenceEncoder.encode(patch, KeyOrder.UTF16, i));
            assertThat(merged.toJava()).isEqualTo(merge(target, patch));
            assertThat(stored.contains(stored.stripNulls(true))).isTrue();
        }
    }

    private static Object merge(Object target, Object patch) {
        if (!(patch instanceof Map<?, ?> changes)) {
            return patch;
        }
        Map<Object, Object> result = new HashMap<>(target instanceof Map<?, ?> fields ? fields : Map.of());
        changes.forEach((key, change) -> result.compute(key, (same, old) -> merge(old, change)));
        return result;
    }

    @Test
    void whatIsRemovedLeavesNoTraceInTheBytes() {
        assertThat(parseJson("{\"a\":1,\"secret\":2}")
                        .delete(VariantPath.parse("$.secret"))
                        .metadata()
                        .size())
                .isEqualTo(1);
        Variant normal = parseJson("{\"unused\":[1.00,2.50]}").get("unused").normalize();
        assertThat(normal.metadata().size()).isZero();
        assertThat(HexFormat.of().formatHex(normal.valueBytes())).isEqualTo("03020002080c01200119000000");
    }
}
