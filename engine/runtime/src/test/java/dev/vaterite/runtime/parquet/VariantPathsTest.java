package dev.vaterite.runtime.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.runtime.context.Counter;
import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.pipeline.Split;
import dev.vaterite.runtime.plan.ScanColumn;
import dev.vaterite.runtime.plan.Shape;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.testing.DuckDb;
import dev.vaterite.testing.Shared;
import dev.vaterite.variant.Variant;
import dev.vaterite.variant.VariantPath;
import dev.vaterite.variant.VariantType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Paths and shapes that are pushed into the scan give what the whole documents hold. */
class VariantPathsTest {
    private static final List<String> PATHS = List.of(
            "$",
            "$.n",
            "$.s",
            "$.drift",
            "$.drift.a",
            "$.drift[0]",
            "$.o",
            "$.o.x",
            "$.o.rare",
            "$.o.x.y",
            "$.items",
            "$.items[0]",
            "$.items[-1].sku",
            "$.items[1].tags[0]",
            "$.items[0].extra.k",
            "$.items.sku",
            "$.absent",
            "$[0]",
            "$.k7");
    private static final String EXPLICIT =
            "SHREDDING {v: 'STRUCT(n BIGINT, o STRUCT(x VARCHAR), drift STRUCT(a BIGINT), items STRUCT(sku VARCHAR, tags VARCHAR[])[])'}";

    @TempDir
    static Path folder;

    private static final List<Variant> DOCUMENTS = new ArrayList<>();
    private static final Map<String, ParquetFile> FILES = new HashMap<>();

    @BeforeAll
    static void writeFiles() throws IOException, SQLException {
        Random random = new Random(5);
        for (int row = 0; row < 5000; row++) {
            DOCUMENTS.add(Variant.fromJava(document(random, row)));
        }
        Path lines = Files.write(
                folder.resolve("documents.jsonl"),
                DOCUMENTS.stream().map(Variant::toJson).toList());
        try (DuckDb duckDb = new DuckDb()) {
            String query = "SELECT json::VARIANT AS v FROM read_ndjson_objects(" + DuckDb.quote(lines) + ")";
            FILES.put(
                    "inferred",
                    new ParquetFile(duckDb.write(query, folder.resolve("inferred.parquet"), "ROW_GROUP_SIZE 2048")));

            FILES.put("explicit", new ParquetFile(duckDb.write(query, folder.resolve("explicit.parquet"), EXPLICIT)));
            FILES.put(
                    "unshredded",
                    new ParquetFile(
                            duckDb.write(query, folder.resolve("unshredded.parquet"), "SHREDDING {v: 'NULL'}")));
        }
    }

    private static Object document(Random random, int row) {
        if (random.nextInt(60) == 0) {
            return random.nextBoolean() ? "bare" : List.of(row, Map.of("n", 1));
        }
        Map<String, Object> document = new HashMap<>();
        document.put("n", row > 3000 && random.nextBoolean() ? -row : row);
        document.put("s", random.nextInt(20) == 0 ? null : "s" + random.nextInt(9));
        List<Object> drifts = Arrays.asList(
                1, "two", null, Map.of(), Map.of("a", -row), Map.of("b", 2), List.of(), List.of(Map.of("a", 1)));
        document.put("drift", drifts.get(random.nextInt(drifts.size())));
        document.put("k" + random.nextInt(9), row);
        if (random.nextInt(4) > 0) {
            document.put(
                    "o",
                    random.nextInt(10) == 0
                            ? Map.of("rare", true)
                            : Map.of("x", random.nextInt(9) == 0 ? Map.of("y", 1) : "x" + row));
        }
        List<Object> items = new ArrayList<>();
        for (int item = random.nextInt(4); item > 0; item--) {
            List<Object> kinds = Arrays.asList(
                    null,
                    7,
                    Map.of("sku", 3, "extra", Map.of("k", row)),
                    Map.of("sku", "a", "tags", Arrays.asList("t", null)));
            items.add(
                    random.nextBoolean()
                            ? kinds.get(random.nextInt(kinds.size()))
                            : Map.of("sku", "sku" + item, "tags", List.of(), "note", "n" + random.nextLong()));
        }
        document.put("items", random.nextInt(30) == 0 ? "none" : items);
        return document;
    }

    private static List<List<Object>> lookUp(List<Variant> documents, List<ScanColumn> columns) {
        return documents.stream()
                .map(document -> columns.stream()
                        .<Object>map(column -> document == null ? null : document.get(column.path()))
                        .toList())
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"inferred", "explicit", "unshredded"})
    void pathsAndSelectionsAgreeWithTheDocuments(String layout) {
        List<ScanColumn> columns = PATHS.stream().map(ParquetFile::variant).toList();
        List<List<Object>> expected = lookUp(DOCUMENTS, columns);
        List<List<Object>> actual = FILES.get(layout).rows(columns);
        for (int row = 0; row < expected.size(); row++) {
            assertThat(actual.get(row)).isEqualTo(expected.get(row));
        }
        FILES.get(layout).checkRandomSelections(columns, expected, 3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"inferred", "explicit", "unshredded"})
    void aShapeKeepsEveryElementAndTheFieldsThatItNames(String layout) {
        for (String inner : List.of("$.sku", "$.extra.k", "$.tags[1]")) {
            for (String outer : List.of("$.items", "$")) {
                VariantPath part = VariantPath.parse(inner);
                ScanColumn whole = ParquetFile.variant(outer);
                ScanColumn shaped = new ScanColumn(
                        whole.column(), List.of(), whole.path(), Shape.ofChildren(Shape.WHOLE.under(part)));
                assertThat(FILES.get(layout).values(shaped).stream()
                                .map(value -> explode((Variant) value, part))
                                .toList())
                        .isEqualTo(DOCUMENTS.stream()
                                .map(document -> explode(document.get(whole.path()), part))
                                .toList());
            }
        }
    }

    private static List<Variant> explode(Variant value, VariantPath part) {
        if (value == null || !value.type().isContainer()) {
            return value == null ? null : List.of();
        }
        Collection<Variant> children =
                value.type() == VariantType.ARRAY ? value.elements() : new TreeMap<>(value.fields()).values();
        return children.stream().map(child -> child.get(part)).toList();
    }

    private static long bytesRead(String layout, ScanColumn... columns) {
        try (QueryContext context = ParquetFile.context(1)) {
            List<Split> splits = FILES.get(layout).splits(List.of(columns), List.of(), context);
            long footer = context.counted(Counter.BYTES_READ);
            splits.forEach(split -> Pipeline.drain(split.open(), context, Batch::columns));
            return context.counted(Counter.BYTES_READ) - footer;
        }
    }

    @Test
    void readsOnlyTheLeavesThatAreNeededAndEachOnce() {
        ScanColumn items = ParquetFile.variant("$.items");
        ScanColumn skus = new ScanColumn(
                items.column(),
                List.of(),
                items.path(),
                Shape.ofChildren(Shape.WHOLE.under(VariantPath.parse("$.sku"))));
        long whole = bytesRead("inferred", ParquetFile.variant("$"));
        assertThat(bytesRead("inferred", ParquetFile.variant("$.s"))).isLessThan(whole / 20);
        assertThat(bytesRead("inferred", skus)).isLessThan(bytesRead("inferred", items) / 2);
        assertThat(bytesRead("inferred", ParquetFile.variant("$"), items)).isLessThan(whole * 11 / 10);
        assertThat(bytesRead("unshredded", items, ParquetFile.variant("$.n")))
                .isEqualTo(bytesRead("unshredded", items));
    }

    @Test
    void everyPathInTheCorpusAgreesWithItsWholeDocument() throws IOException {
        List<Path> paths = new ArrayList<>(ParquetFile.filesIn(Shared.path("corpus/writers"), "shredded.parquet"));
        paths.addAll(ParquetFile.filesIn(Shared.path("corpus/parquet-testing/shredded_variant"), ".parquet"));
        paths.removeIf(path -> path.toString().matches(".*case-(040|042|087|127|128|137).*"));
        paths.addAll(ParquetFile.filesIn(Shared.path("corpus/public-parquet"), ".parquet"));
        for (Path path : paths) {
            ParquetFile file = new ParquetFile(path);
            for (ScanColumn whole : file.columns()) {
                if (whole.type().is(Kind.VARIANT)) {
                    List<Variant> documents =
                            file.values(whole).stream().map(Variant.class::cast).toList();
                    Set<VariantPath> found = new HashSet<>();
                    documents.forEach(document -> collectPaths(document, VariantPath.ROOT, found));
                    List<ScanColumn> columns = found.stream()
                            .map(inner -> new ScanColumn(whole.column(), List.of(), inner, Shape.WHOLE))
                            .toList();
                    assertThat(file.rows(columns)).as(path.toString()).isEqualTo(lookUp(documents, columns));
                }
            }
        }
    }

    private static void collectPaths(Variant value, VariantPath at, Set<VariantPath> found) {
        found.addAll(List.of(at, at.field("b"), at.index(-1)));
        if (value != null && value.type() == VariantType.OBJECT) {
            value.fields().forEach((key, field) -> collectPaths(field, at.field(key), found));
        } else if (value != null && value.type() == VariantType.ARRAY) {
            for (int i = 0; i < Math.min(3, value.size()); i++) {
                collectPaths(value.get(i), at.index(i), found);
            }
        }
    }
}
