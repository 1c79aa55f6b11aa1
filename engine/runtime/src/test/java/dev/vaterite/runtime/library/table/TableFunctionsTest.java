package dev.vaterite.runtime.library.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.context.Settings;
import dev.vaterite.runtime.function.Arguments;
import dev.vaterite.runtime.function.TableFunction;
import dev.vaterite.runtime.library.Functions;
import dev.vaterite.runtime.library.Layouts;
import dev.vaterite.runtime.library.cast.Casts;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.testing.RandomDocuments;
import dev.vaterite.variant.Variant;
import dev.vaterite.variant.VariantPath;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Period;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TableFunctionsTest {
    /** Up to 100,000 rows, each as its parent and then its columns. */
    private static List<List<Object>> rows(String name, Vector... arguments) {
        TableFunction.Bound bound = Functions.BUILTIN
                .table(name)
                .binder()
                .bind(Arguments.of(Stream.of(arguments).map(Vector::type).toList()));
        List<List<Object>> rows = new ArrayList<>();
        try (QueryContext context = new QueryContext(Settings.defaults().withZone(ZoneId.of("Europe/Paris")))) {
            Vector[] cast = new Vector[arguments.length];
            Arrays.setAll(cast, i -> Casts.cast(arguments[i], bound.parameters().get(i), context));
            Iterator<TableFunction.Expansion> pieces =
                    bound.newExpander().apply(context).expand(cast, arguments[0].size());
            while (rows.size() < 100_000 && pieces.hasNext()) {
                TableFunction.Expansion piece = pieces.next();
                Vector[] columns = piece.rows().columns();
                assertThat(Stream.of(columns).map(Vector::type).toList()).isEqualTo(Field.types(bound.columns()));
                assertThat(piece.rows().size()).isLessThanOrEqualTo(16 * Batch.ROWS);
                for (int row = 0; row < piece.rows().size(); row++) {
                    List<Object> values = new ArrayList<>(List.of(piece.parents()[row]));
                    for (Vector column : columns) {
                        values.add(JavaValues.get(column, row));
                    }
                    rows.add(values);
                }
            }
        }
        return rows;
    }

    private static List<Object> series(
            String name, DataType type, Object start, Object stop, DataType stepType, Object step) {
        return Layouts.map(
                rows(
                        name,
                        JavaValues.toConstant(type, start, 1),
                        JavaValues.toConstant(type, stop, 1),
                        JavaValues.toConstant(stepType, step, 1)),
                row -> row.get(1));
    }

    private static List<Object> numbers(String name, long start, long stop, long step) {
        return series(name, DataType.BIGINT, start, stop, DataType.BIGINT, step);
    }

    private static void descend(int parent, VariantPath path, Object document, List<List<Object>> rows) {
        List<String> keys = document instanceof Map<?, ?> map
                ? map.keySet().stream()
                        .map(String.class::cast)
                        .sorted(RandomDocuments.UTF8_ORDER)
                        .toList()
                : null;
        List<?> children = document instanceof List<?> list
                ? list
                : keys == null ? List.of() : Layouts.map(keys, ((Map<?, ?>) document)::get);
        for (int i = 0; i < children.size(); i++) {
            VariantPath below = keys == null ? path.index(i) : path.field(keys.get(i));
            rows.add(Arrays.asList(
                    parent,
                    below.toString(),
                    (long) below.steps().size(),
                    keys == null ? null : keys.get(i),
                    (long) i,
                    Variant.fromJava(children.get(i))));
            descend(parent, below, children.get(i), rows);
        }
    }

    @Test
    void variantsExplodeAlikeInEveryLayout() {
        for (int seed = 0; seed < 30; seed++) {
            RandomDocuments source = RandomDocuments.ofJson(seed);
            List<Variant> variants = new ArrayList<>(Collections.singletonList(null));
            List<List<Object>> tree = new ArrayList<>();
            for (int row = 1; row < 12; row++) {
                Object document = seed % 2 == 0
                        ? source.next()
                        : row == 3
                                ? source.nextScalar()
                                : Stream.generate(source::next).limit(row % 4).toList();
                if (seed < 4 && row == 5) {
                    document = LongStream.range(0, Batch.ROWS + 5).boxed().toList();
                }
                variants.add(Variant.fromJava(document));
                descend(row, VariantPath.ROOT, document, tree);
            }
            Vector input = Layouts.of(DataType.VARIANT, variants, new Random(seed));
            List<List<Object>> children =
                    tree.stream().filter(row -> row.get(2).equals(1L)).toList();
            assertThat(rows("variant_tree", input)).isEqualTo(tree);
            assertThat(rows("variant_explode", input))
                    .isEqualTo(Layouts.map(
                            children, row -> Arrays.asList(row.get(0), row.get(4), row.get(3), row.get(5))));
            assertThat(rows("unnest", input)).isEqualTo(Layouts.map(children, row -> List.of(row.get(0), row.get(5))));
        }
    }

    @Test
    void unnestsSideBySide() {
        Vector arrays = JavaValues.toVector(
                DataType.array(DataType.BIGINT), Arrays.asList(Arrays.asList(1L, null), null, List.of()));
        Vector maps = JavaValues.toVector(
                DataType.map(DataType.VARCHAR, DataType.BIGINT), Arrays.asList(Map.of("a", 5L), Map.of("b", 6L), null));
        assertThat(rows("unnest", arrays, maps)).hasToString("[[0, 1, a, 5], [0, null, null, null], [1, null, b, 6]]");
    }

    @Test
    void seriesOfNumbersNeverWrap() {
        assertThat(numbers("generate_series", 1, 7, 3)).containsExactly(1L, 4L, 7L);
        assertThat(numbers("range", 7, 1, -3)).containsExactly(7L, 4L);
        assertThat(numbers("range", 1, 1, 1)).isEmpty();
        assertThat(numbers("generate_series", 2, 1, 1)).isEmpty();
        assertThat(numbers("generate_series", Long.MIN_VALUE, Long.MAX_VALUE, Long.MAX_VALUE))
                .containsExactly(Long.MIN_VALUE, -1L, Long.MAX_VALUE - 1);
        assertThat(numbers("generate_series", Long.MAX_VALUE, Long.MIN_VALUE, Long.MIN_VALUE))
                .containsExactly(Long.MAX_VALUE, -1L);
        assertThat(numbers("generate_series", Long.MIN_VALUE, Long.MAX_VALUE, 1).get(9999))
                .isEqualTo(Long.MIN_VALUE + 9999);
        assertThatThrownBy(() -> numbers("range", 1, 2, 0)).hasMessageContaining("cannot be zero");
        assertThat(series("generate_series", DataType.INTEGER, 0L, 1L, DataType.decimal(2, 1), new BigDecimal("0.4")))
                .hasToString("[0.0, 0.4, 0.8]");
    }

    @Test
    void seriesOfTimestampsFollowTheCalendar() {
        LocalDate january = LocalDate.of(2024, 1, 31);
        assertThat(series(
                        "generate_series",
                        DataType.DATE,
                        january,
                        LocalDate.of(2024, 4, 30),
                        DataType.INTERVAL_MONTHS,
                        Period.ofMonths(1)))
                .hasToString("[2024-01-31T00:00, 2024-02-29T00:00, 2024-03-31T00:00, 2024-04-30T00:00]");
        assertThat(series(
                        "range",
                        DataType.DATE,
                        january,
                        LocalDate.of(2023, 11, 30),
                        DataType.INTERVAL_MONTHS,
                        Period.ofMonths(-1)))
                .hasToString("[2024-01-31T00:00, 2023-12-31T00:00]");
        assertThat(series(
                        "range",
                        DataType.TIMESTAMP_NANOS,
                        january.atTime(0, 0),
                        january.atTime(1, 0, 0, 1),
                        DataType.INTERVAL_MICROS,
                        Duration.ofHours(1)))
                .hasToString("[2024-01-31T00:00, 2024-01-31T01:00]");
        assertThat(series(
                        "generate_series",
                        DataType.TIMESTAMP_TZ,
                        Instant.parse("2024-03-30T23:00:00Z"),
                        Instant.parse("2024-03-31T22:00:00Z"),
                        DataType.INTERVAL_MICROS,
                        Duration.ofDays(1)))
                .hasToString("[2024-03-30T23:00:00Z, 2024-03-31T22:00:00Z]");
    }
}
