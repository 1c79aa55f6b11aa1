package dev.vaterite.runtime.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.runtime.plan.ScanColumn;
import dev.vaterite.runtime.plan.Shape;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.testing.DuckDb;
import dev.vaterite.testing.Shared;
import dev.vaterite.variant.Variant;
import dev.vaterite.variant.VariantPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Files that other programs wrote. */
class CorpusTest {

    private static DuckDb duckDb;

    @BeforeAll
    static void connect() throws SQLException {
        duckDb = new DuckDb();
    }

    @AfterAll
    static void disconnect() throws SQLException {
        duckDb.close();
    }

    private interface Check {
        void run(Path file) throws Exception;
    }

    private static Stream<DynamicTest> each(String folder, String suffix, Set<String> except, Check check)
            throws IOException {
        return ParquetFile.filesIn(Shared.path("corpus/" + folder), suffix).stream()
                .filter(file -> !except.contains(file.getFileName().toString().replace(suffix, "")))
                .map(file -> DynamicTest.dynamicTest(file.getFileName().toString(), () -> check.run(file)));
    }

    private static ParquetFile data(String name) {
        return new ParquetFile(Shared.path("corpus/parquet-testing/data/" + name + ".parquet"));
    }

    /** JSON from Spark or DuckDB, with timestamps and the one binary value spelled as we spell them. */
    private static String respelled(String json) {
        return json.replaceAll("(\\d{4}-\\d\\d-\\d\\d) (\\d\\d:)", "$1T$2")
                .replaceAll("\\+00(:00)?\"", "Z\"")
                .replace("\\\\x0A\\\\x0B\\\\x0C\\\\x0D", "CgsMDQ==");
    }

    /** DuckDB prints floats and decimals as doubles. */
    private static String rounded(Variant value) {
        return Pattern.compile("\\d+\\.\\d+")
                .matcher(value.toJson())
                .replaceAll(number -> Float.toString(Float.parseFloat(number.group())));
    }

    /** Each row as an object, with no key for a column that is SQL NULL. */
    private static List<Variant> documents(ParquetFile file) {
        DataType row = DataType.row(file.fields());
        return file.rows().stream()
                .map(values -> Variant.parseJson(
                        Variant.fromJava(document(values, row)).toJson()))
                .toList();
    }

    private static Object document(Object value, DataType type) {
        if (value instanceof List<?> list && type.is(Kind.ROW)) {
            Map<String, Object> object = new HashMap<>();
            for (int i = 0; i < list.size(); i++) {
                if (list.get(i) != null) {
                    object.put(
                            type.fields().get(i).name(),
                            document(list.get(i), type.fields().get(i).type()));
                }
            }
            return object;
        }
        return value instanceof List<?> list
                ? list.stream()
                        .map(element -> document(element, type.element()))
                        .toList()
                : value;
    }

    @TestFactory
    Stream<DynamicTest> readsWhatSparkAndDuckDbWrote() throws IOException {
        return each("writers", ".expected.jsonl", Set.of(), expectation -> {
            Path source = Path.of(expectation.toString().replace(".expected.jsonl", ""));
            boolean partitioned = Files.isDirectory(source);
            List<Variant> actual = new ArrayList<>();
            for (Path file :
                    partitioned ? ParquetFile.filesIn(source, ".parquet") : List.of(Path.of(source + ".parquet"))) {
                actual.addAll(documents(new ParquetFile(file)));
            }
            actual.sort(Comparator.comparing(row -> row.get("id")));
            List<Variant> expected = Files.readAllLines(expectation).stream()
                    .map(line -> Variant.parseJson(respelled(line)))
                    .map(row -> partitioned ? row.delete(VariantPath.parse("$.kind")) : row)
                    .toList();
            assertThat(actual).as(source.toString()).isEqualTo(expected);
        });
    }

    @TestFactory
    Stream<DynamicTest> readsPublicVariantsAsDuckDbDoes() throws IOException {
        return each("public-parquet", ".parquet", Set.of("delta_spark40_nested_unshredded"), path -> {
            ParquetFile file = new ParquetFile(path);
            List<Variant> actual = documents(file);
            List<Object> expected = duckDb.rows("SELECT to_json(COLUMNS(*))::VARCHAR FROM " + DuckDb.quote(path));
            assertThat(actual).hasSameSizeAs(expected);
            List<Field> fields = file.fields();
            for (int row = 0; row < actual.size(); row++) {
                for (int column = 0; column < fields.size(); column++) {
                    String json = (String) ((List<?>) expected.get(row)).get(column);
                    // DuckDB does not tell a variant null from SQL NULL.
                    assertThat(rounded(Objects.requireNonNullElse(
                                    actual.get(row).get(fields.get(column).name()), Variant.NULL)))
                            .as(path + " " + fields.get(column))
                            .isEqualTo(rounded(json == null ? Variant.NULL : Variant.parseJson(respelled(json))));
                }
            }
        });
    }

    @Test
    void findsUnannotatedVariantsBySparksSchema() {
        ParquetFile file =
                new ParquetFile(Shared.path("corpus/public-parquet/delta_spark40_nested_unshredded.parquet"));
        assertThat(Field.types(file.fields()))
                .map(DataType::toString)
                .containsExactly(
                        "BIGINT",
                        "VARIANT",
                        "VARIANT ARRAY",
                        "ROW(v VARIANT)",
                        "MAP<VARCHAR, VARIANT>",
                        "ROW(v VARIANT) ARRAY",
                        "ROW(v VARIANT ARRAY)");
        ScanColumn key = new ScanColumn(
                file.column("struct_of_variants").column(), List.of("v"), VariantPath.parse("$.key"), Shape.WHOLE);
        assertThat(file.rows(List.of(file.column("id"), file.column("v"), file.column("array_of_variants"), key)))
                .hasSize(50)
                .allSatisfy(row -> {
                    Variant expected = Variant.parseJson("{\"key\":" + row.get(0) + "}");
                    assertThat(row.get(1)).isEqualTo(expected);
                    assertThat(((List<?>) row.get(2)).get(0)).isEqualTo(expected);
                    assertThat(row.get(3)).isEqualTo(expected.get("key"));
                });
    }

    @TestFactory
    Stream<DynamicTest> readsOrdinaryColumnsAsDuckDbDoes() throws IOException {
        Set<String> testedBelow = Set.of("byte_stream_split_extended.gzip", "map_no_value", "int96_from_spark");
        return each("parquet-testing/data", ".parquet", testedBelow, path -> {
            List<Object> expected = duckDb.rows("FROM " + DuckDb.quote(path));
            List<?> actual = (List<?>) DuckDb.comparable(new ParquetFile(path).rows());
            assertThat(actual.size()).as(path.toString()).isEqualTo(expected.size());
            for (int row = 0; row < expected.size(); row++) {
                assertThat(actual.get(row)).as(path + " row " + row).isEqualTo(expected.get(row));
            }
        });
    }

    @Test
    void readsSplitByteStreamsAsThePlainColumnsBesideThem() {
        List<?> rows = (List<?>)
                DuckDb.comparable(data("byte_stream_split_extended.gzip").rows());
        assertThat(rows).hasSize(200).allSatisfy(row -> {
            List<?> values = (List<?>) row;
            for (int column = 0; column < values.size(); column += 2) {
                assertThat(values.get(column + 1)).isNotNull().isEqualTo(values.get(column));
            }
        });
    }

    @Test
    void readsAMapWithoutValuesAsAListOfKeys() {
        ParquetFile file = data("map_no_value");
        assertThat(file.values(file.column("my_map_no_v")))
                .containsExactly(List.of(1L, 2L, 3L), List.of(4L, 5L, 6L), List.of(7L, 8L, 9L));
    }

    @Test
    void readsInt96BeyondTheRangeOfNanoseconds() {
        ParquetFile file = data("int96_from_spark");
        assertThat(file.values(file.columns().get(0)))
                .map(String::valueOf)
                .containsExactly(
                        "2024-01-01T20:34:56.123456",
                        "2024-01-01T01:00",
                        "9999-12-31T03:00",
                        "2024-12-30T23:00",
                        "null",
                        "+290000-12-30T23:00");
    }

    @TestFactory
    Stream<DynamicTest> readsDeltaEncodingsAsTheirCsvFilesSay() throws IOException {
        return each("parquet-testing/data", "_expect.csv", Set.of(), csv -> {
            List<List<String>> actual = new ParquetFile(Path.of(csv.toString().replace("_expect.csv", ".parquet")))
                    .rows().stream()
                            .map(row -> row.stream()
                                    .map(value -> Objects.toString(value, null))
                                    .toList())
                            .toList();
            assertThat(actual)
                    .isEqualTo(
                            duckDb.rows("FROM read_csv(" + DuckDb.quote(csv) + ", all_varchar = true, header = true)"));
        });
    }
}
