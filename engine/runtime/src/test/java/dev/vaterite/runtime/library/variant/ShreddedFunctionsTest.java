package dev.vaterite.runtime.library.variant;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.context.Settings;
import dev.vaterite.runtime.library.Layouts;
import dev.vaterite.runtime.library.cast.Casts;
import dev.vaterite.runtime.library.scalar.Calls;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.vector.Interleaving;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.Variant;
import dev.vaterite.variant.VariantPath;
import dev.vaterite.variant.VariantType;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Functions that work from the leaves give, in every layout, what the codec gives for each whole value. */
class ShreddedFunctionsTest {
    private static final int SEEDS = 400;
    private static final List<String> SCALARS = List.of("1", "1.0", "1e0", "2.5", "\"1\"", "\"x\"", "true", "null");

    private final Random random = new Random(1);
    private final Calls calls = new Calls(1, "UTC");

    /** Few keys and scalars, so that documents often have much in common. */
    private String json(int depth, int kind) {
        if (kind == 0) {
            return Stream.of("a", "b", "é")
                    .filter(key -> random.nextInt(3) > 0)
                    .map(key -> '"' + key + "\":" + json(depth - 1))
                    .collect(Collectors.joining(",", "{", "}"));
        }
        return kind == 1
                ? Stream.generate(() -> json(depth - 1))
                        .limit(random.nextInt(4))
                        .collect(Collectors.joining(",", "[", "]"))
                : SCALARS.get(random.nextInt(SCALARS.size()));
    }

    private String json(int depth) {
        return json(depth, depth <= 0 ? 2 : random.nextInt(4));
    }

    private List<Variant> documents(Supplier<String> source) {
        return Stream.generate(() -> random.nextInt(10) == 0 ? null : Variant.parseJson(source.get()))
                .limit(1 + random.nextInt(12))
                .toList();
    }

    private void check(List<Variant> documents, Function<Variant, Object> oracle, String name, Object... rest) {
        Object[] arguments = Stream.concat(Stream.of(new Calls.Column(DataType.VARIANT, documents)), Stream.of(rest))
                .toArray();
        List<Object> expected = Layouts.map(documents, oracle);
        assertThat(calls.call(name, arguments))
                .as("%s of %s", name, List.of(arguments))
                .isEqualTo(expected);
        if (expected.stream().anyMatch(Variant.class::isInstance)) {
            assertThat(calls.text(name, arguments))
                    .isEqualTo(calls.cast(new Calls.Column(DataType.VARIANT, expected), DataType.VARCHAR));
        }
    }

    @Test
    void containment() {
        for (int seed = 0; seed < 4 * SEEDS; seed++) {
            Variant part = Variant.parseJson(json(1 + seed % 2));
            check(
                    documents(() -> json(3)),
                    whole -> whole.contains(part),
                    "variant_contains",
                    new Expr.Literal(part, DataType.VARIANT));
        }
    }

    @Test
    void edits() {
        for (int seed = 0; seed < SEEDS; seed++) {
            String text = List.of("$.a", "$.c", "$.o.é", "$.o.c", "$.c.d").get(seed % 5);
            VariantPath path = VariantPath.parse(text);
            Variant value = Variant.parseJson(json(1));

            check(
                    documents(() -> "{\"a\":" + json(1) + ",\"o\":" + json(2, 0) + "}"),
                    document -> document.set(path, value),
                    "variant_set",
                    text,
                    new Expr.Literal(value, DataType.VARIANT));
            check(
                    documents(() -> json(3)),
                    document -> document.delete(VariantPath.parse("$.a.b")).delete(VariantPath.parse("$.é")),
                    "variant_delete",
                    "$.a.b",
                    "$.é");
        }
    }

    @Test
    void picksAndMerges() {
        for (int seed = 0; seed < SEEDS; seed++) {
            String text = List.of("$.a", "$.c", "$.a.b").get(seed % 3);
            Variant patch = Variant.parseJson(json(1 + seed % 2, 0));
            List<Variant> documents = documents(seed % 4 == 0 ? () -> json(3) : () -> json(3, 0));

            check(
                    documents,
                    document -> document.pick(VariantPath.parse(text), VariantPath.parse("$.é")),
                    "variant_pick",
                    text,
                    "$.é");
            check(
                    documents,
                    document -> document.merge(patch),
                    "variant_merge",
                    new Expr.Literal(patch, DataType.VARIANT));
        }
    }

    @Test
    void leavesOfOneTypeAreComparedAndChosenAsTheyAre() {
        for (int seed = 0; seed < SEEDS; seed++) {
            String form = List.of("%d", "%d.5", "%de0", "\"%d\"").get(seed % 4);
            Supplier<Variant> source =
                    () -> random.nextInt(6) == 0 ? null : Variant.parseJson(form.formatted(random.nextInt(20) - 8));
            List<Variant> left = Stream.generate(source).limit(8).toList();
            List<Variant> right = Stream.generate(source).limit(8).toList();
            List<Object> less = new ArrayList<>();
            for (int row = 0; row < left.size(); row++) {
                less.add(
                        left.get(row) == null || right.get(row) == null
                                ? null
                                : left.get(row).compareTo(right.get(row)) < 0);
            }
            Selection some = Selection.of(new int[] {1, 4, 5}, 3, 8);
            List<Variant> mixed = IntStream.range(0, 8)
                    .mapToObj(row -> (row == 1 || row / 2 == 2 ? right : left).get(row))
                    .toList();

            assertThat(calls.call(
                            "<", new Calls.Column(DataType.VARIANT, left), new Calls.Column(DataType.VARIANT, right)))
                    .isEqualTo(less);
            assertThat(JavaValues.toList(Interleaving.replace(
                            Layouts.of(DataType.VARIANT, left, random),
                            some,
                            Layouts.of(DataType.VARIANT, right, random).gather(some))))
                    .isEqualTo(mixed);
        }
    }

    @Test
    void wildcardsKeysAndSizes() {
        for (int seed = 0; seed < SEEDS; seed++) {
            String text =
                    List.of("$[*]", "$.a[*]", "$[*].b", "$[*][*]", "$[-1][*].a").get(seed % 5);
            VariantPath path = VariantPath.parse(text);
            List<Variant> documents = documents(() -> json(3));

            check(documents, document -> document.get(path), "variant_get", text);
            check(documents, document -> document.get(path).size() > 0, "variant_exists", text);
            check(
                    documents,
                    document -> document.type().isContainer() ? Long.valueOf(document.size()) : null,
                    "variant_length");
            check(
                    documents,
                    document -> document.type() == VariantType.OBJECT
                            ? List.copyOf(document.fields().keySet())
                            : null,
                    "variant_keys");
        }
    }

    @Test
    void casts() {
        List<DataType> types = List.of(
                DataType.decimal(2, 1),
                DataType.array(DataType.VARIANT),
                DataType.array(DataType.array(DataType.BIGINT)),
                DataType.row(
                        List.of(new Field("é", DataType.VARCHAR), new Field("a", DataType.array(DataType.VARCHAR)))));
        try (QueryContext context = new QueryContext(Settings.defaults())) {
            for (int seed = 0; seed < SEEDS; seed++) {
                DataType type = types.get(seed % types.size());
                List<Variant> documents = documents(() -> json(2));
                UnaryOperator<Vector> cast = Casts.function(DataType.VARIANT, type, true, context);

                assertThat(calls.tryCast(new Calls.Column(DataType.VARIANT, documents), type))
                        .isEqualTo(Layouts.map(
                                documents,
                                document -> JavaValues.get(
                                        cast.apply(JavaValues.toVector(DataType.VARIANT, List.of(document))), 0)));
            }
        }
    }
}
