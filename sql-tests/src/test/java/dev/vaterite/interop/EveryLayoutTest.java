package dev.vaterite.interop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.context.Settings;
import dev.vaterite.runtime.file.DataFolder;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.sql.Outcome;
import dev.vaterite.sql.Session;
import dev.vaterite.testing.RandomDocuments;
import dev.vaterite.testing.RandomShredding;
import dev.vaterite.testing.SampleTable;
import dev.vaterite.variant.Variant;
import dev.vaterite.variant.VariantPath;
import dev.vaterite.variant.VariantType;
import dev.vaterite.variant.VateriteException;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Random documents give one answer whether they lie in JSON or in Parquet, however that is shredded. */
class EveryLayoutTest {
    private static final int DOCUMENTS = 120;
    private static final List<String> COMPARISONS = List.of("=", "<>", "<", "<=", ">", ">=");

    /** No path or filter gets through these functions to the scan, so nothing is pushed down or pruned. */
    private static final String OPAQUE =
            "(SELECT variant_from_bytes(variant_metadata_bytes(v), variant_value_bytes(v)) AS v FROM '%s')";

    @TempDir
    Path folder;

    private Session session;

    @BeforeEach
    void open() {
        session = new Session(DataFolder.confinedTo(folder), Settings.defaults(), false);
    }

    @AfterEach
    void close() {
        session.close();
    }

    static LongStream manySeeds() {
        return LongStream.range(4, 200);
    }

    @ParameterizedTest
    @MethodSource("manySeeds")
    @Tag("long")
    void withManySeeds(long seed) throws IOException {
        everyLayoutGivesTheSameAnswers(seed);
    }

    /** Even seeds keep to what JSON can hold, and odd ones use every kind of value. */
    @ParameterizedTest
    @ValueSource(longs = {0, 1, 2, 3})
    void everyLayoutGivesTheSameAnswers(long seed) throws IOException {
        SplittableRandom random = new SplittableRandom(seed);
        RandomDocuments source = seed % 2 == 0 ? RandomDocuments.ofJson(seed) : RandomDocuments.ofAllKinds(seed);
        List<Object> values = IntStream.range(0, DOCUMENTS)
                .mapToObj(row -> document(source, row, random))
                .toList();
        List<Variant> documents = values.stream().map(Variant::fromJava).toList();
        List<String> files = write(values, documents, seed, random);
        List<VariantPath> paths = Stream.concat(
                        Stream.of(VariantPath.ROOT, VariantPath.ROOT.field("a"), VariantPath.ROOT.field("b")),
                        Stream.generate(() -> path(documents.get(random.nextInt(DOCUMENTS)), random))
                                .limit(4))
                .toList();
        for (VariantPath path : paths) {
            List<Variant> found =
                    documents.stream().map(document -> document.get(path)).toList();
            List<String> expected = found.stream().map(EveryLayoutTest::text).toList();
            for (String file : files) {
                assertThat(run("SELECT " + spell(path) + " FROM '" + file + "' t"))
                        .as("%s in %s", path, file)
                        .isEqualTo(expected);
            }
            for (String query : queries(spell(path), found, random)) {
                List<String> answer =
                        run(query.replace("@", OPAQUE.formatted(files.get(random.nextInt(files.size())))));
                for (String file : files) {
                    assertThat(run(query.replace("@", "'" + file + "'")))
                            .as("%s in %s", query, file)
                            .isEqualTo(answer);
                }
            }
        }
    }

    /** The field {@code a} drifts from type to type over the rows, so that some row groups are fully shredded. */
    private static Object document(RandomDocuments source, int row, SplittableRandom random) {
        if (random.nextInt(12) == 0) {
            return source.next();
        }
        Map<String, Object> fields = source.nextObject();
        long number = random.nextInt(200) - 100;
        switch (random.nextInt(10) == 0 ? -1 : 5 * row / DOCUMENTS) {
            case 0, 1 -> fields.put("a", number);
            case 2 -> fields.put("a", BigDecimal.valueOf(number, 1));
            case 3 -> fields.put("a", source.nextText());
            case 4 -> fields.put("a", List.of(number, Map.of("a", number)));
            default -> {}
        }
        return fields;
    }

    private List<String> write(List<Object> values, List<Variant> documents, long seed, SplittableRandom random)
            throws IOException {
        String source = seed % 2 == 0 ? "source.jsonl" : "source.parquet";
        if (seed % 2 == 0) {
            Files.write(
                    folder.resolve(source),
                    values.stream().map(RandomDocuments::toJson).toList());
        } else {
            SampleTable.of("v", DataType.VARIANT, documents.toArray()).copyTo(folder.resolve(source));
        }
        List<String> files = new ArrayList<>(List.of(source));
        for (String shredding : List.of(
                "none",
                "auto",
                RandomShredding.of(RandomShredding.ALL_TYPES, 2 * seed),
                RandomShredding.of(RandomShredding.ALL_TYPES, 2 * seed + 1))) {
            String file = "copy" + files.size() + ".parquet";
            run("COPY (SELECT v FROM '%s') TO '%s' (SHREDDING '%s', ROW_GROUP_SIZE %d)"
                    .formatted(source, file, shredding, 2 + random.nextInt(12)));
            files.add(file);
        }
        return files;
    }

    /** A path into this document, which most others lack in part. */
    private static VariantPath path(Variant document, SplittableRandom random) {
        VariantPath path = VariantPath.ROOT;
        for (Variant at = document; at.type().isContainer() && at.size() > 0; at = document.get(path)) {
            if (at.type() == VariantType.ARRAY) {
                path = path.index(random.nextInt(2 * at.size()) - at.size());
            } else {
                path = path.field(List.copyOf(at.fields().keySet()).get(random.nextInt(at.size())));
            }
            if (random.nextInt(4) == 0) {
                break;
            }
        }
        return path;
    }

    private static String spell(VariantPath path) {
        return path.steps().stream()
                .map(step -> step instanceof VariantPath.Field field
                        ? quote(field.name())
                        : ((VariantPath.Index) step).index())
                .map("[%s]"::formatted)
                .collect(Collectors.joining("", "t.v", ""));
    }

    private static String quote(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    private static List<String> queries(String path, List<Variant> found, SplittableRandom random) {
        List<String> queries = new ArrayList<>(List.of(
                "SELECT variant_typeof(#), is_variant_null(#), TRY_CAST(# AS BIGINT), TRY_CAST(# AS DOUBLE), TRY_CAST(# AS VARCHAR) FROM @ t",
                "SELECT #, count(*) FROM @ t GROUP BY 1 ORDER BY 1",
                "SELECT e.pos, e.key, e.value['a'] FROM @ t, LATERAL variant_explode_outer(#) e",
                "SELECT t.v:c FROM @ t WHERE # IS " + (random.nextBoolean() ? "NULL" : "NOT NULL")));
        for (int i = 0; i < 3; i++) {
            Variant value = found.get(random.nextInt(found.size()));
            boolean string = value != null && value.type() == VariantType.STRING;
            boolean exact =
                    value != null && (value.type().isInteger() || value.type().isDecimal());
            String literal = string
                    ? quote(value.getString())
                    : exact ? value.toJson() : String.valueOf(random.nextInt(200) - 100);
            String operand = random.nextBoolean() ? "#" : "TRY_CAST(# AS " + (string ? "VARCHAR" : "BIGINT") + ")";
            queries.add("SELECT t.v FROM @ t WHERE " + operand + " "
                    + COMPARISONS.get(random.nextInt(COMPARISONS.size())) + " " + literal);
            if (value != null) {
                queries.add("SELECT variant_contains(#, parse_json("
                        + quote(piece(value, random).replace("#", "\\u0023").replace("@", "\\u0040")) + ")) FROM @ t");
            }
        }
        return queries.stream().map(query -> query.replace("#", path)).toList();
    }

    /** The JSON of a value with at most one child at each level. */
    private static String piece(Variant value, SplittableRandom random) {
        if (!value.type().isContainer()) {
            return value.toJson();
        }
        int child = random.nextInt(4 * value.size() + 1) / 4;
        if (value.type() == VariantType.ARRAY) {
            return "[" + (child < value.size() ? piece(value.elements().get(child), random) : "") + "]";
        }
        return value.fields().entrySet().stream()
                .skip(child)
                .limit(1)
                .map(field -> Variant.fromJava(field.getKey()).toJson() + ":" + piece(field.getValue(), random))
                .collect(Collectors.joining("", "{", "}"));
    }

    @Test
    void extremesComeFromStatisticsOnlyWhereThoseCoverEveryValue() {
        run("""
                COPY (SELECT variant_object('n', i * 7 % 100 - 30, 'price', i / 8.0::decimal(2,1), 'day', DATE '2020-01-01' + i::int,
                  'at', TIMESTAMP '2020-01-01 00:00:00' + i * INTERVAL '1' HOUR, 'big', 9007199254740993 + i,
                  'drifting', CASE WHEN i = 50 THEN '1000'::variant ELSE i::variant END) AS v, nullif(i, 0) AS plain
                FROM range(100) r(i)) TO 't.parquet' (ROW_GROUP_SIZE 16,
                  SHREDDING 'n BIGINT, price DECIMAL(18,12), day DATE, at TIMESTAMP, big BIGINT, drifting BIGINT')""");
        List<String> known = List.of(
                "v:n::int",
                "v:n::double",
                "v:price::decimal(6,1)",
                "v:price::int",
                "v:day::date",
                "v:at::timestamp",
                "v:big::bigint",
                "plain");
        List<String> unknown = List.of("v:drifting::int", "v:n::varchar", "-v:n::int", "v:missing::int", "v:n");
        for (String value : Stream.concat(known.stream(), unknown.stream()).toList()) {
            String query = "SELECT min(%1$s), count(*), max(%1$s) FROM t".formatted(value);
            assertThat(run(query)).as(query).isEqualTo(run(query + " WHERE random() < 2"));
            assertThat(String.join("", run("EXPLAIN " + query)).contains("min("))
                    .as(query)
                    .isEqualTo(unknown.contains(value));
        }
        assertThat(run("SELECT max(plain) FILTER (WHERE plain < 9), min(plain) FROM t"))
                .containsExactly("8 | 1");
        assertThat(run("SELECT max(plain) FROM t WHERE plain < 9")).containsExactly("8");
        assertThat(run("SELECT max(plain) FROM (SELECT plain FROM t LIMIT 3)")).containsExactly("2");
    }

    private static String text(Object value) {
        return value instanceof Variant variant ? variant.toJson() : Objects.toString(value, "NULL");
    }

    private List<String> run(String sql) {
        List<String> lines = new ArrayList<>();
        try (QueryContext context = new QueryContext(session.settings())) {
            if (session.prepare(sql, context).execute(List.of(), context) instanceof Outcome.Rows rows) {
                Pipeline.drain(
                        rows.cursor(),
                        context,
                        batch -> IntStream.range(0, batch.size())
                                .mapToObj(row -> Stream.of(batch.columns())
                                        .map(column -> text(JavaValues.get(column, row)))
                                        .collect(Collectors.joining(" | ")))
                                .forEach(lines::add));
            }
        } catch (VateriteException e) {
            throw e.at(sql);
        }
        return lines;
    }
}
