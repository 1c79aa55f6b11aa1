package dev.vaterite.runtime.library.variant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.context.Settings;
import dev.vaterite.runtime.function.Arguments;
import dev.vaterite.runtime.function.ScalarFunction;
import dev.vaterite.runtime.library.Functions;
import dev.vaterite.runtime.library.Layouts;
import dev.vaterite.runtime.library.cast.Casts;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.vector.RowVector;
import dev.vaterite.runtime.vector.ShreddedVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.testing.RandomDocuments;
import dev.vaterite.variant.Variant;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class VariantFunctionsTest {
    private static final int SEEDS = 40;

    private static Vector call(String name, Vector... arguments) {
        ScalarFunction.Bound bound = Functions.BUILTIN
                .scalar(name)
                .binder()
                .bind(Arguments.of(Stream.of(arguments).map(Vector::type).toList()));
        try (QueryContext context = new QueryContext(Settings.defaults())) {
            Vector[] cast = new Vector[arguments.length];
            Arrays.setAll(cast, i -> Casts.cast(arguments[i], bound.parameters().get(i), context));
            Vector result = bound.newKernel().apply(context).apply(cast, arguments[0].size());
            assertThat(result.type()).isEqualTo(bound.result());
            return result;
        }
    }

    private static Vector text(String value, int size) {
        return JavaValues.toConstant(DataType.VARCHAR, value, size);
    }

    private static Vector json(String... documents) {
        return JavaValues.toVector(DataType.VARIANT, Layouts.map(Arrays.asList(documents), Variant::parseJson));
    }

    /** Compares a function of vectors, in every layout, with a function of Java maps and lists. */
    private static void check(UnaryOperator<Vector> function, Function<Object, Object> oracle) {
        for (int seed = 0; seed < SEEDS; seed++) {
            RandomDocuments source = RandomDocuments.ofJson(seed);
            List<Variant> variants = new ArrayList<>();
            List<Object> expected = new ArrayList<>();
            for (int row = 0; row < 25; row++) {
                Object document = row % 3 == seed % 4 ? source.next() : source.nextObject();
                variants.add(row == 7 ? null : Variant.fromJava(document));
                expected.add(row == 7 ? null : oracle.apply(document));
            }
            Vector input = Layouts.of(DataType.VARIANT, variants, new Random(seed));
            assertThat(JavaValues.toList(function.apply(input)))
                    .as("seed %d", seed)
                    .isEqualTo(expected);
        }
    }

    /** By Jackson, whose hex digits are capitals. */
    private static String print(Object document) {
        return RandomDocuments.toJson(sorted(document)).replace("001F", "001f");
    }

    private static Object sorted(Object document) {
        if (document instanceof Map<?, ?> map) {
            Map<String, Object> fields = new TreeMap<>(RandomDocuments.UTF8_ORDER);
            map.forEach((key, value) -> fields.put((String) key, sorted(value)));
            return fields;
        }
        return document instanceof List<?> list ? Layouts.map(list, VariantFunctionsTest::sorted) : document;
    }

    private static Variant field(Object document, String key) {
        return document instanceof Map<?, ?> map && map.containsKey(key) ? Variant.fromJava(map.get(key)) : null;
    }

    @Test
    void printsAndParses() {
        check(input -> call("to_json", input), VariantFunctionsTest::print);
        check(input -> call("parse_json", call("to_json", input)), Variant::fromJava);
        try (QueryContext context = new QueryContext(Settings.defaults())) {
            check(
                    input -> Casts.cast(input, DataType.VARCHAR, context),
                    document -> document == null || document instanceof String ? document : print(document));
        }
    }

    @Test
    void printsEveryKindAsTheCodecDoes() {
        for (int seed = 0; seed < SEEDS; seed++) {
            List<Variant> variants = Stream.generate(RandomDocuments.ofAllKinds(seed)::next)
                    .limit(30)
                    .map(Variant::fromJava)
                    .toList();
            assertThat(JavaValues.toList(call("to_json", Layouts.of(DataType.VARIANT, variants, new Random(seed)))))
                    .isEqualTo(Layouts.map(variants, Variant::toJson));
        }
    }

    @Test
    void aShreddedFieldHidesAResidualOne() {
        DataType type = DataType.row(List.of(new Field("b", DataType.VARIANT)));
        Vector typed = new RowVector(type, 2, List.of(json("1", null)), null);
        Vector shredded = new ShreddedVector(
                typed, json("{\"a\":0,\"b\":9,\"c\":2}", "{\"b\":9}").asVariants());
        assertThat(JavaValues.toList(call("to_json", shredded))).containsExactly("{\"a\":0,\"b\":1,\"c\":2}", "{}");
        Vector damaged = new ShreddedVector(typed, json("{}", "5").asVariants());
        assertThatThrownBy(() -> call("to_json", damaged)).hasMessageContaining("MALFORMED_VARIANT");
        assertThat(JavaValues.toList(call("is_valid_variant", damaged))).containsExactly(true, false);
    }

    @Test
    void looksUp() {
        check(input -> call("variant_get", input, text("$.a", input.size())), document -> field(document, "a"));
        check(input -> call("variant_get", input, text("$.a", input.size()).flat()), document -> field(document, "a"));
        check(
                input -> call("variant_exists", input, text("$.a", input.size())),
                document -> field(document, "a") != null);
        check(
                input -> call("variant_exists", input, text("$['a','b']", input.size())),
                document -> field(document, "a") != null || field(document, "b") != null);
        check(
                input -> call("variant_keys", input),
                document -> document instanceof Map<?, ?> map
                        ? map.keySet().stream()
                                .map(String.class::cast)
                                .sorted(RandomDocuments.UTF8_ORDER)
                                .toList()
                        : null);
        check(
                input -> call("variant_length", input),
                document -> document instanceof Map<?, ?> map
                        ? Long.valueOf(map.size())
                        : document instanceof List<?> list ? Long.valueOf(list.size()) : null);
        check(input -> call("variant_contains", input, input), document -> true);
    }

    @Test
    void inspects() {
        Map<Class<?>, String> names = Map.of(
                Boolean.class,
                "BOOLEAN",
                Long.class,
                "INTEGER",
                BigDecimal.class,
                "DECIMAL",
                String.class,
                "STRING",
                Map.class,
                "OBJECT",
                List.class,
                "ARRAY");
        Function<Object, Object> kind = value -> names.keySet().stream()
                .filter(type -> type.isInstance(value))
                .map(names::get)
                .findAny()
                .orElse("NULL");
        check(input -> call("variant_typeof", input), kind);
        check(
                input -> call("variant_typeof", call("variant_get", input, text("$.a", input.size()))),
                document -> field(document, "a") == null ? null : kind.apply(((Map<?, ?>) document).get("a")));
        check(
                input -> call("schema_of_variant", input),
                document -> JavaValues.get(call("schema_of_variant", json(print(document))), 0));
        assertThat(JavaValues.toList(call("is_variant_null", json("null", null, "0"))))
                .containsExactly(true, false, false);
    }

    @Test
    void buildsInKeyOrder() {
        Function<Object, Object> object = document -> "{\"｡\":" + print(document) + ",\"😀\":null}";
        for (UnaryOperator<Vector> keys : List.<UnaryOperator<Vector>>of(constant -> constant, Vector::flat)) {
            UnaryOperator<Vector> build = input -> call(
                            "variant_object",
                            keys.apply(text("😀", input.size())),
                            text(null, input.size()),
                            text("｡", input.size()),
                            input)
                    .nullWhere(input.nulls());
            check(input -> call("to_json", build.apply(input)), object);
            check(input -> call("to_json", build.apply(input).flat()), object);
            check(input -> call("variant_key_order", build.apply(input)), document -> "utf8");
        }
        check(
                input -> call(
                        "to_json",
                        call("variant_array", input, text(null, input.size())).nullWhere(input.nulls())),
                document -> "[" + print(document) + ",null]");
        assertThatThrownBy(() -> call("variant_object", text("a", 1), json("1"), text("a", 1), json("2")))
                .hasMessageContaining("VARIANT_DUPLICATE_KEY");
        assertThatThrownBy(() -> call("variant_object", text(null, 1), json("1")))
                .hasMessageContaining("cannot be NULL");
        assertThatThrownBy(() -> call("variant_object", text("a", 1))).hasMessageContaining("pairs");
    }

    @Test
    void editsLeaveNoTraceAndNoDisorder() {
        UnaryOperator<Vector> delete = input -> call("variant_delete", input, text("$.a", input.size()));
        check(delete, document -> {
            if (document instanceof Map<?, ?> map) {
                map.remove("a");
            }
            return Variant.fromJava(document);
        });
        check(input -> call("variant_key_order", delete.apply(input)), document -> "utf8");
        Vector edited = delete.apply(json("{\"a\":{\"secret\":1},\"b\":2}"));
        assertThat(call("variant_metadata_bytes", edited).asBytes().string(0)).doesNotContain("secret");
        assertThat(JavaValues.get(call("variant_set", edited, text("$.b", 1), text(null, 1)), 0))
                .hasToString("{\"b\":null}");
        assertThat(JavaValues.get(call("variant_set", edited, text(null, 1), text("x", 1)), 0))
                .isNull();
    }

    @Test
    void bytesGoThereAndBack() {
        check(
                input -> call(
                        "variant_from_bytes",
                        call("variant_metadata_bytes", input),
                        call("variant_value_bytes", input)),
                Variant::fromJava);
        check(input -> call("is_valid_variant", input), document -> true);
    }

    @Test
    void keyOrderSeesIntoStoredResiduals() {
        Variant unsorted = Variant.of(new byte[] {1, 2, 0, 1, 2, 'b', 'a'}, new byte[] {2, 2, 0, 1, 0, 1, 2, 4, 8});
        Vector residual = JavaValues.toVector(DataType.VARIANT, Arrays.asList(unsorted, null));
        Vector typed = new RowVector(
                DataType.row(List.of(new Field("c", DataType.VARIANT))), 2, List.of(json("1", "2")), null);
        assertThat(JavaValues.toList(call("variant_key_order", new ShreddedVector(typed, residual.asVariants()))))
                .containsExactly("unsorted", "utf8");
    }

    @Test
    void textIsNotTakenForADocument() {
        assertThatThrownBy(() -> call("variant_get", text("{\"a\":1}", 1), text("$.a", 1)))
                .hasMessageContaining("parse_json");
        assertThat(JavaValues.toList(call(
                        "try_parse_json",
                        JavaValues.toVector(DataType.VARCHAR, List.of("{\"a\":[1,", "[2]", "{\"a\":1,\"a\":2}")))))
                .hasToString("[null, [2], null]");
    }
}
