package dev.vaterite.interop;

import static dev.vaterite.runtime.type.DataType.array;
import static dev.vaterite.runtime.type.DataType.decimal;
import static dev.vaterite.runtime.type.DataType.map;
import static dev.vaterite.runtime.type.DataType.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.testing.RandomDocuments;
import dev.vaterite.testing.RandomShredding;
import dev.vaterite.testing.SampleTable;
import dev.vaterite.variant.Variant;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.filter2.predicate.FilterApi;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Spark, DuckDB and parquet-java read what COPY writes. What is left out here, docs/copy.md names. */
class WrittenFilesTest {
    private static final List<DataType> ORDINARY = List.of(
            DataType.BOOLEAN,
            DataType.TINYINT,
            DataType.SMALLINT,
            DataType.INTEGER,
            DataType.BIGINT,
            decimal(9, 2),
            decimal(18, 0),
            decimal(38, 10),
            DataType.REAL,
            DataType.DOUBLE,
            DataType.VARCHAR,
            DataType.VARBINARY,
            DataType.DATE,
            DataType.TIMESTAMP_TZ,
            DataType.NULL,
            array(array(DataType.INTEGER)),
            map(DataType.VARCHAR, array(DataType.DOUBLE)),
            row(List.of(
                    new Field("a", DataType.BOOLEAN),
                    new Field("b", array(row(List.of(new Field("c", DataType.VARCHAR))))))));

    @TempDir
    Path folder;

    static Stream<String> shreddings() {
        return Stream.concat(
                Stream.of("none", "auto"),
                LongStream.range(0, 4).mapToObj(seed -> RandomShredding.of(RandomShredding.COMMON_TYPES, seed)));
    }

    private static SampleTable documents(RandomDocuments random) {
        return SampleTable.ofDocuments(IntStream.range(0, 600)
                .mapToObj(
                        id -> id % 50 == 7 ? null : Variant.fromJava(id % 5 == 0 ? random.next() : random.nextObject()))
                .toList());
    }

    /** DuckDB has one NULL for both kinds. */
    private static SampleTable withoutVariantNulls(SampleTable table) {
        return new SampleTable(
                table.columns(),
                table.rows().stream().map(WrittenFilesTest::withoutVariantNulls).toList());
    }

    private static List<Object> withoutVariantNulls(List<?> values) {
        return values.stream().map(WrittenFilesTest::withoutVariantNull).toList();
    }

    private static Object withoutVariantNull(Object value) {
        if (value instanceof Map<?, ?> entries) {
            Map<Object, Object> map = new HashMap<>();
            entries.forEach((key, entry) -> map.put(key, withoutVariantNull(entry)));
            return map;
        }
        return value instanceof List<?> values
                ? withoutVariantNulls(values)
                : Variant.NULL.equals(value) ? null : value;
    }

    private Path copy(SampleTable table, String... options) {
        return table.copyTo(folder.resolve("t.parquet"), options);
    }

    @ParameterizedTest
    @MethodSource("shreddings")
    void sparkReadsDocuments(String shredding) {
        SampleTable table = documents(RandomDocuments.ofJson(1));
        table.assertReadAs(
                LocalSpark.query("SELECT * FROM @", copy(table, "shredding=" + shredding, "row_group_size=250")));
    }

    @ParameterizedTest
    @MethodSource("shreddings")
    void duckDbReadsDocuments(String shredding) throws SQLException {
        SampleTable table = documents(RandomDocuments.ofJson(2));
        withoutVariantNulls(table)
                .assertReadAs(DuckDbReader.query(
                        "SELECT id, v::json FROM @", copy(table, "shredding=" + shredding, "row_group_size=250")));
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 1, 2, 3, 4, 5})
    void parquetJavaReadsDocumentsOfEveryKind(long seed) throws IOException {
        SampleTable table = documents(RandomDocuments.ofAllKinds(seed));
        String shredding =
                seed == 0 ? "none" : seed == 1 ? "auto" : RandomShredding.of(RandomShredding.ALL_TYPES, seed);
        assertThat(ParquetJava.documents(copy(table, "shredding=" + shredding, "row_group_size=250")))
                .isEqualTo(table.column(1));
    }

    @Test
    void sparkReadsTheKindsThatAreShreddedUnasked() {
        SampleTable table = SampleTable.ofDocuments(List.of(Variant.fromJava(Map.of(
                "b",
                true,
                "f",
                1.5f,
                "d",
                0.1,
                "x",
                new byte[] {1},
                "day",
                LocalDate.of(2024, 3, 1),
                "at",
                Instant.ofEpochMilli(5),
                "local",
                LocalDateTime.of(2024, 3, 1, 2, 3),
                "n",
                new BigDecimal("1234567890123456789012.5"),
                "u",
                new java.util.UUID(1, 2)))));
        table.assertReadAs(LocalSpark.query("SELECT * FROM @", copy(table)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"auto", "tag BIGINT"})
    void awkwardKeysAreFoundByPath(String shredding) throws SQLException {
        Path file = copy(
                SampleTable.ofJson(
                        "{\"tag\":1,\"Tag\":2,\"\":3,\"a.b\":4,\"a\":{\"b\":5},\"a b\":6,\"😀\":7,\"value\":8}"),
                "shredding=" + shredding);
        List<String> keys = List.of("tag", "Tag", "", "a.b", "a b", "😀", "value");
        List<List<Long>> expected = List.of(List.of(1L, 2L, 3L, 4L, 6L, 7L, 8L));
        assertThat(LocalSpark.query(select(keys, "variant_get(v, '$[\"%s\"]', 'long')"), file))
                .isEqualTo(expected);
        assertThat(DuckDbReader.query(select(keys, "variant_extract(v, '%s')::bigint"), file))
                .isEqualTo(expected);
    }

    private static String select(List<String> keys, String expression) {
        return keys.stream().map(expression::formatted).collect(Collectors.joining(", ", "SELECT ", " FROM @"));
    }

    @Test
    void variantsAreReadAtAnyDepth() throws SQLException {
        List<DataType> types = List.of(
                array(DataType.VARIANT),
                map(DataType.VARCHAR, DataType.VARIANT),
                row(List.of(new Field("v", DataType.VARIANT))));
        SampleTable table = SampleTable.random(types, 60, 3);
        Path file = copy(table);
        table.assertReadAs(LocalSpark.query("SELECT * FROM @", file));
        withoutVariantNulls(table)
                .assertReadAs(DuckDbReader.query(
                        "SELECT id, c0::json[], c1::map(varchar, json), c2::struct(v json) FROM @", file));
    }

    @ParameterizedTest
    @CsvSource({"zstd, 20000", "snappy, 100", "gzip, 100", "lz4, 100", "none, 0"})
    void ordinaryColumnsAreRead(String compression, int size) throws SQLException {
        SampleTable table = SampleTable.random(ORDINARY, size, 4);
        Path file = copy(table, "compression=" + compression);
        table.assertReadAs(LocalSpark.query("SELECT * FROM @", file));
        table.assertReadAs(DuckDbReader.query("SELECT * FROM @", file));
    }

    @Test
    void duckDbReadsTheTypesThatSparkLacks() throws SQLException {
        List<DataType> types = List.of(DataType.UUID, DataType.TIME, DataType.TIMESTAMP, DataType.TIMESTAMP_NANOS);
        SampleTable table = SampleTable.random(types, 100, 5);
        List<List<Object>> rows =
                DuckDbReader.query("SELECT id, c0, c1::varchar, c2::varchar, c3::varchar FROM @", copy(table));
        for (List<Object> row : rows) {
            row.set(2, row.get(2) instanceof String text ? LocalTime.parse(text) : null);
            row.replaceAll(value -> value instanceof String text ? LocalDateTime.parse(text.replace(' ', 'T')) : value);
        }
        table.assertReadAs(rows);
    }

    @Test
    void partitionsAreRead() throws SQLException {
        List<String> kinds = Arrays.asList("a b", "a/b", "..", "x=1%", "NULL", null);
        SampleTable table = new SampleTable(
                List.of(new Field("id", DataType.BIGINT), new Field("kind", DataType.VARCHAR)),
                IntStream.range(0, 12)
                        .mapToObj(id -> Arrays.<Object>asList((long) id, kinds.get(id % 6)))
                        .toList());
        Path partitions = table.copyTo(folder.resolve("t"), "partition_by=kind");
        table.assertReadAs(LocalSpark.query("SELECT * FROM @ ORDER BY id", partitions));
        table.assertReadAs(DuckDbReader.query("SELECT * FROM @ ORDER BY id", partitions.resolve("*/*.parquet")));
    }

    @Test
    void statisticsAndPageIndexesLetReadersSkip() throws IOException {
        Path file = copy(
                SampleTable.ofDocuments(IntStream.range(0, 100_000)
                        .mapToObj(n -> Variant.fromJava(Map.of("n", n, "k", "k" + n % 3)))
                        .toList()),
                "row_group_size=50000");
        var filter = FilterApi.eq(FilterApi.longColumn("v.typed_value.n.typed_value"), 50_001L);
        try (ParquetFileReader reader = ParquetJava.open(file, FilterCompat.get(filter))) {
            assertThat(reader.getFileMetaData().getSchema().getType("v").getLogicalTypeAnnotation())
                    .isEqualTo(LogicalTypeAnnotation.variantType((byte) 1));
            assertThat(reader.getRowGroups()).hasSize(1);
            assertThat(reader.getFilteredRecordCount()).isBetween(1L, 18_000L);
            for (ColumnChunkMetaData column : reader.getRowGroups().get(0).getColumns()) {
                assertThat(column.getStatistics().isNumNullsSet()).isTrue();
                assertThat(reader.readColumnIndex(column).getNullCounts())
                        .hasSize(reader.readOffsetIndex(column).getPageCount());
                assertThat(column.hasDictionaryPage())
                        .isEqualTo(column.getPath().toDotString().matches(".*(k.typed_value|metadata)"));
            }
            assertThat(reader.readNextFilteredRowGroup()
                            .getPageReader(reader.getFileMetaData()
                                    .getSchema()
                                    .getColumns()
                                    .get(0))
                            .readPage()
                            .getCrc())
                    .isPresent();
        }
    }

    @Test
    void boundsNeverHideARow() throws SQLException {
        Path file = copy(SampleTable.of("x", DataType.DOUBLE, 1.0, Double.NaN, 2.0));
        assertThat(DuckDbReader.query("SELECT count(*) FROM @ WHERE x > 5", file))
                .containsExactly(List.of(1L));
        String longest = "é".repeat(40) + "😀";
        Path strings = SampleTable.of("x", DataType.VARCHAR, "a", longest).copyTo(folder.resolve("s.parquet"));
        assertThat(DuckDbReader.query("SELECT x FROM @ WHERE x >= '" + longest + "'", strings))
                .containsExactly(List.of(longest));
        assertThat(LocalSpark.query("SELECT x FROM @ WHERE x = '" + longest + "'", strings))
                .containsExactly(List.of(longest));
    }
}
