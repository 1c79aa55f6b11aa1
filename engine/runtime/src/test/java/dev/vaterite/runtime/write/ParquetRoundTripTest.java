package dev.vaterite.runtime.write;

import static dev.vaterite.runtime.type.DataType.array;
import static dev.vaterite.runtime.type.DataType.decimal;
import static dev.vaterite.runtime.type.DataType.map;
import static dev.vaterite.runtime.type.DataType.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.context.Settings;
import dev.vaterite.runtime.file.DataFolder;
import dev.vaterite.runtime.operator.PlanRunner;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.plan.TableSource;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.testing.RandomDocuments;
import dev.vaterite.testing.RandomShredding;
import dev.vaterite.testing.ReferenceEncoder;
import dev.vaterite.testing.SampleTable;
import dev.vaterite.variant.KeyOrder;
import dev.vaterite.variant.LittleEndian;
import dev.vaterite.variant.Variant;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What COPY writes, our reader reads. */
class ParquetRoundTripTest {
    private static final List<DataType> SCALARS = List.of(
            DataType.BOOLEAN,
            DataType.TINYINT,
            DataType.SMALLINT,
            DataType.INTEGER,
            DataType.BIGINT,
            decimal(1, 0),
            decimal(9, 9),
            decimal(10, 2),
            decimal(18, 4),
            decimal(19, 0),
            decimal(38, 38),
            DataType.REAL,
            DataType.DOUBLE,
            DataType.VARCHAR,
            DataType.VARBINARY,
            DataType.UUID,
            DataType.DATE,
            DataType.TIME,
            DataType.TIMESTAMP,
            DataType.TIMESTAMP_NANOS,
            DataType.TIMESTAMP_TZ,
            DataType.TIMESTAMP_TZ_NANOS,
            DataType.INTERVAL_MONTHS,
            DataType.INTERVAL_MICROS);

    @TempDir
    Path folder;

    private Path copy(SampleTable table, String... options) {
        return table.copyTo(folder.resolve("t.parquet"), options);
    }

    private SampleTable read(Path path) {
        try (QueryContext context = new QueryContext(Settings.defaults())) {
            TableSource source = DataFolder.open(folder).tableAt(path.toString(), context);
            List<List<Object>> rows = new ArrayList<>();
            Pipeline.drain(scan(source, context).stream(context), context, batch -> {
                for (int row = 0; row < batch.size(); row++) {
                    List<Object> values = new ArrayList<>();
                    for (Vector column : batch.columns()) {
                        values.add(JavaValues.get(column, row));
                    }
                    rows.add(values);
                }
            });
            return new SampleTable(source.columns(), rows);
        }
    }

    private static Pipeline scan(TableSource source, QueryContext context) {
        return PlanRunner.run(Plan.Scan.of(source, source.columns()), context);
    }

    private void assertRoundTrip(SampleTable table, Path file) {
        SampleTable read = read(file);
        assertThat(read.columns()).isEqualTo(table.columns());
        table.assertReadAs(read.rows());
    }

    private static FileMetaData footer(Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        int length = LittleEndian.getInt(bytes, bytes.length - 8);
        return Util.readFileMetaData(new ByteArrayInputStream(bytes, bytes.length - 8 - length, length));
    }

    /** The number of values in the column with this path. */
    private static long valuesIn(Path file, String path) throws IOException {
        return footer(file).row_groups.stream()
                .flatMap(group -> group.columns.stream().map(ColumnChunk::getMeta_data))
                .filter(column -> String.join(".", column.path_in_schema).equals(path))
                .mapToLong(column -> column.num_values - column.statistics.null_count)
                .sum();
    }

    @ParameterizedTest
    @CsvSource({"0, zstd", "1, none", "300, gzip", "300, snappy", "300, lz4", "17500, zstd"})
    void everyScalarType(int size, String compression) {
        SampleTable table = SampleTable.random(SCALARS, size, size);
        assertRoundTrip(table, copy(table, "compression=" + compression));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7})
    void nestedTypesWithVariantsAtAnyDepth(int seed) {
        Random random = new Random(7919L * seed);
        SampleTable table = SampleTable.random(
                Stream.generate(() -> nested(random, 3)).limit(4).toList(), 150, seed);
        assertRoundTrip(table, copy(table, "row_group_size=" + (seed % 2 == 0 ? 1000 : 40)));
    }

    private static DataType nested(Random random, int levels) {
        return switch (levels == 0 ? 3 + random.nextInt(3) : random.nextInt(4)) {
            case 0 -> array(nested(random, levels - 1));
            case 1 -> map(DataType.VARCHAR, nested(random, levels - 1));
            case 2 ->
                row(List.of(new Field("x", nested(random, levels - 1)), new Field("y", nested(random, levels - 1))));
            case 3 -> DataType.VARIANT;
            case 4 -> DataType.BIGINT;
            default -> DataType.VARCHAR;
        };
    }

    @Test
    void aColumnMayStartNullRepeatAndThenStopRepeating() throws IOException {
        Object[] values = IntStream.range(0, 131_000)
                .mapToObj(n -> n < 20_000 ? null : n < 40_000 ? "k" + n % 5 : "x".repeat(100) + n)
                .toArray();
        SampleTable table = SampleTable.of("s", DataType.VARCHAR, values);
        Path file = copy(table);
        assertRoundTrip(table, file);
        assertThat(footer(file).row_groups.get(0).columns.get(0).meta_data.encodings)
                .contains(Encoding.RLE_DICTIONARY, Encoding.DELTA_LENGTH_BYTE_ARRAY);
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "auto", "a VARIANT, b[*].a BIGINT"})
    void foreignVariantsAreRepaired(String shredding) {
        RandomDocuments random = RandomDocuments.ofAllKinds(1);
        SampleTable table = SampleTable.ofDocuments(IntStream.range(0, 300)
                .mapToObj(n -> ReferenceEncoder.encode(random.nextObject(), KeyOrder.values()[n % 3], n))
                .toList());
        SampleTable read = read(copy(table, "shredding=" + shredding));
        table.assertReadAs(read.rows());
        for (Object value : read.column(1)) {
            assertThat(((Variant) value).keyOrder()).isEqualTo(KeyOrder.UTF8);
            assertThat(((Variant) value).metadata().falselyClaimsOrder()).isFalse();
        }
    }

    @Test
    void shreddedRowsAreShreddedAgainFromTheirLeaves() throws IOException {
        for (int seed = 0; seed < 24; seed++) {
            Random random = new Random(seed);
            RandomDocuments others = RandomDocuments.ofAllKinds(seed);
            SampleTable table =
                    SampleTable.ofDocuments(Stream.generate(() -> Variant.fromJava(usual(random, others, 0)))
                            .limit(300)
                            .toList());
            List<String> shreddings = List.of(
                    "auto",
                    "a BIGINT, b[*].a DECIMAL(12, 1), b[*].b[*] VARCHAR, c.a INTEGER, c.c VARIANT",
                    "a DECIMAL(30, 2), b[*].a SMALLINT, b[*].b[*] VARCHAR, c.a BIGINT, c.b[*] DATE, c.c VARCHAR, d TIME",
                    RandomShredding.of(RandomShredding.ALL_TYPES, seed));
            String target = "shredding=" + shreddings.get(seed / 4 % 4);
            Path first = copy(table, "overwrite", "shredding=" + shreddings.get(seed % 4));
            Path direct = table.copyTo(folder.resolve("direct" + seed + ".parquet"), target);
            Path again = folder.resolve("again" + seed + ".parquet");
            try (QueryContext context = new QueryContext(Settings.defaults())) {
                TableSource source = DataFolder.open(folder).tableAt(first.toString(), context);
                Copy.run(scan(source, context), source.columns(), again, SampleTable.options(target), context);
            }

            assertRoundTrip(table, again);
            if (!target.endsWith("auto")) {
                assertThat(nullCounts(again)).as("seed %d", seed).isEqualTo(nullCounts(direct));
            }
        }
    }

    /** Mostly of one shape, with anything at all here and there. */
    private static Object usual(Random random, RandomDocuments others, int depth) {
        if (random.nextInt(25) == 0) {
            return others.next();
        }
        Map<String, Object> object = new HashMap<>();
        object.put("a", random.nextInt(4) == 0 ? others.nextScalar() : (Object) (long) random.nextInt(50_000));
        if (random.nextInt(4) > 0) {
            Supplier<Object> element = () -> depth == 0 ? usual(random, others, 1) : others.nextScalar();
            object.put("b", Stream.generate(element).limit(random.nextInt(3)).toList());
        }
        if (depth == 0 && random.nextBoolean()) {
            object.put("c", random.nextBoolean() ? Map.of("a", 1L, "c", "x") : Map.of());
        }
        return object;
    }

    private static List<Long> nullCounts(Path file) throws IOException {
        return footer(file).row_groups.get(0).columns.stream()
                .map(column -> column.meta_data.statistics.null_count)
                .toList();
    }

    @Test
    void aPartOfADocumentDoesNotGiveAwayTheKeysOfTheRest() throws IOException {
        Variant part =
                Variant.parseJson("{\"confidential\":1,\"open\":{\"a\":2}}").get("open");
        Path file = copy(SampleTable.of("v", DataType.VARIANT, part), "shredding=none", "compression=none");
        assertThat(Files.readString(file, StandardCharsets.ISO_8859_1)).doesNotContain("confidential");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            TINYINT        | 127 -128 5.00                               | 128 -129 0.5 1e0 "1" null
            BIGINT         | 9223372036854775807 -9223372036854775808    | 9223372036854775808 1.5
            DECIMAL(4, 2)  | 99.99 -99.99 7 0.5 1.500                    | 100 -100.00 0.001 1e0 9223372036854775807
            DECIMAL(20, 1) | 9223372036854775807 -9999999999999999999.9  | 10000000000000000000 0.25
            DECIMAL(38, 30)| 99999999 -0.5 0.000000000000000000000000000001 | 100000000 1e-3
            DOUBLE         | 1e0 -2.5e300                                | 1 0.5
            VARCHAR        | "" "12"                                     | 12 ["a"] {"a":1} true
            """)
    void onlyValuesThatStayEqualAndOfTheirKindAreTyped(String type, String fitting, String others) throws IOException {
        SampleTable table = SampleTable.ofJson((fitting + " " + others).split(" "));
        Path file = copy(table, "shredding=$ " + type);
        assertRoundTrip(table, file);
        assertThat(valuesIn(file, "v.typed_value")).isEqualTo(fitting.split(" ").length);
    }

    @Test
    void theShreddingDependsOnNeitherThreadsNorBatchesNorMemory() throws IOException {
        // A key appears just after the sample ends.
        SampleTable table = SampleTable.ofDocuments(IntStream.range(0, 20_000)
                .mapToObj(n -> Variant.fromJava(n < 16_384 ? Map.of("a", n) : Map.of("a", n, "late", n)))
                .toList());
        Path one =
                table.copyTo(folder.resolve("one.parquet"), Settings.defaults().withThreads(1), 20_000);
        Path many = table.copyTo(
                folder.resolve("many.parquet"),
                Settings.defaults().withThreads(5).withMemoryLimit(1 << 20),
                333);
        assertThat(footer(many).schema).isEqualTo(footer(one).schema);
        assertThat(footer(many).row_groups)
                .hasSizeGreaterThan(footer(one).row_groups.size());
        assertRoundTrip(table, many);
    }

    @Test
    void hugeAndDeepDocuments() {
        String deep = "[{\"a\":".repeat(500) + "1" + "}]".repeat(500);
        String wide =
                IntStream.range(0, 70_000).mapToObj("\"k%d\":1"::formatted).collect(Collectors.joining(",", "{", "}"));
        String longArray = "[" + "{},".repeat(2_200_000) + "{\"a\":\"" + "x".repeat(5 << 20) + "\"}]";
        SampleTable table = SampleTable.ofJson(deep, "[" + wide + "]", longArray, "[{\"a\":\"y\"}]");
        assertRoundTrip(table, copy(table, "shredding=[*].a VARCHAR"));
        SampleTable inferred = SampleTable.ofJson(deep, deep, wide);
        assertRoundTrip(inferred, copy(inferred, "overwrite"));
    }

    @Test
    void typesNestAsDeeplyAsTheReaderAllows() {
        DataType deepest = Stream.iterate(DataType.BIGINT, DataType::array)
                .skip(63)
                .findFirst()
                .orElseThrow();
        Object value = Stream.<Object>iterate(7L, List::of).skip(63).findFirst().orElseThrow();
        SampleTable table = SampleTable.of("a", deepest, value, List.of(), null);
        assertRoundTrip(table, copy(table));
        assertThatThrownBy(() -> copy(SampleTable.of("a", array(deepest)), "overwrite"))
                .hasMessageContainingAll("LIMIT_EXCEEDED", "127");
    }

    @Test
    void aRowThatCannotFitIsRefused() {
        SampleTable table = SampleTable.of("s", DataType.VARCHAR, "x".repeat(10 << 20));
        assertThatThrownBy(() -> table.copyTo(
                        folder.resolve("t.parquet"), Settings.defaults().withMemoryLimit(8 << 20), 1))
                .hasMessageContainingAll("OUT_OF_MEMORY", "memory_limit");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void theFileOrFolderBeingReadCanBeOverwritten() {
        SampleTable table = SampleTable.random(List.of(DataType.VARIANT, DataType.BOOLEAN), 500, 1);
        for (Path target :
                List.of(copy(table, "row_group_size=50"), table.copyTo(folder.resolve("parts"), "partition_by=c1"))) {
            SampleTable before = read(target);
            try (QueryContext context = new QueryContext(Settings.defaults())) {
                TableSource source = DataFolder.open(folder).tableAt(target.toString(), context);
                Copy.run(scan(source, context), source.columns(), target, SampleTable.options("overwrite"), context);
            }
            assertRoundTrip(before, target);
        }
    }

    @Test
    void partitionValuesComeBack() {
        List<String> kinds = Arrays.asList("é/😀", "..", "NULL", "__HIVE_DEFAULT_PARTITION__", "", "100%", null);
        SampleTable table = new SampleTable(
                List.of(new Field("id", DataType.BIGINT), new Field(".kind", DataType.VARCHAR)),
                IntStream.range(0, kinds.size())
                        .mapToObj(id -> Arrays.<Object>asList((long) id, kinds.get(id)))
                        .toList());
        SampleTable read = read(table.copyTo(folder.resolve("t"), "partition_by=.kind"));
        assertThat(read.columns()).isEqualTo(table.columns());
        assertThat(read.rows()).containsExactlyInAnyOrderElementsOf(table.rows());
    }
}
