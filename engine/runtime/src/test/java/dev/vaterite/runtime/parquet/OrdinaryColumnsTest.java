package dev.vaterite.runtime.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.file.DataFolder;
import dev.vaterite.runtime.plan.ScanColumn;
import dev.vaterite.runtime.plan.ScanRequest;
import dev.vaterite.runtime.plan.Shape;
import dev.vaterite.runtime.plan.TableSource;
import dev.vaterite.runtime.vector.BatchCursor;
import dev.vaterite.runtime.vector.DictionaryVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.testing.DuckDb;
import dev.vaterite.variant.VariantPath;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files of ordinary columns that DuckDB writes here. */
class OrdinaryColumnsTest {
    private static final String EVERY_TYPE = """
            SELECT i, i % 3 = 0 AS flag, (i % 200 - 100)::TINYINT AS tiny, (i % 256)::UTINYINT AS utiny, (i * 7)::USMALLINT AS usmall,
              (4294967295 - i)::UINTEGER AS uint, (18446744073709551615 - i)::UBIGINT AS ubig, (hash(i) >> 1)::BIGINT * (i % 3 - 1) AS noise,
              CASE WHEN i % 97 > 0 THEN i::INTEGER END AS few_nulls, CASE WHEN i % 9 = 0 THEN i / 8 END AS many_nulls, NULL::INTEGER AS nothing,
              (i / 4)::FLOAT AS single, (i / 7 - 50)::DECIMAL(9, 2) AS short, (i / 7 - 50)::DECIMAL(18, 4) AS middling,
              (i * -1234567890123456789012.5)::DECIMAL(38, 5) AS long, CASE WHEN i % 5 > 0 THEN 'é' || i % 11 END AS word,
              CASE WHEN i % 301 > 0 THEN repeat('x', i % 40) || i END AS text, md5(i::VARCHAR)::BLOB AS bytes, md5(i::VARCHAR)::UUID AS uuid,
              DATE '1960-01-01' + i::INTEGER AS day, TIME '01:02:03.456789' + to_seconds(i) AS clock,
              TIMESTAMP '2001-01-01 00:00:00.000001' + to_minutes(i) AS moment, (TIMESTAMP '2001-01-01' + to_minutes(i))::TIMESTAMP_MS AS millis,
              CASE WHEN i % 13 > 0 THEN [CASE WHEN n <> 2 THEN n + i END FOR n IN range(i % 5)] END AS numbers,
              [[n::VARCHAR FOR n IN range(m)] FOR m IN range(i % 4)] AS nested,
              CASE WHEN i % 6 > 0 THEN {a: nullif(i % 4, 0), b: CASE WHEN i % 7 > 0 THEN {c: [{d: i}]} END} END AS structure,
              CASE WHEN i % 8 > 0 THEN MAP {'k': i, 'n' || i: NULL} END AS pairs
            FROM range(5000) t(i)""";

    @TempDir
    static Path folder;

    private static DuckDb duckDb;
    private static List<Object> expected;

    @BeforeAll
    static void connect() throws SQLException {
        duckDb = new DuckDb();
        duckDb.execute("CREATE TABLE every_type AS " + EVERY_TYPE);
        expected = duckDb.rows("FROM every_type");
    }

    @AfterAll
    static void disconnect() throws SQLException {
        duckDb.close();
    }

    private static ParquetFile everyType(String name, String options) throws SQLException {
        return new ParquetFile(duckDb.write("FROM every_type", folder.resolve(name + ".parquet"), options));
    }

    @ParameterizedTest
    @CsvSource({"uncompressed, v1", "snappy, v2", "gzip, v1", "zstd, v2", "lz4_raw, v1", "brotli, v2"})
    void readsEveryTypeUnderEveryCodec(String codec, String version) throws SQLException {
        ParquetFile file =
                everyType(codec, "COMPRESSION '" + codec + "', PARQUET_VERSION " + version + ", ROW_GROUP_SIZE 4096");
        List<?> actual = (List<?>) DuckDb.comparable(file.rows());
        assertThat(actual.size()).isEqualTo(expected.size());
        for (int row = 0; row < actual.size(); row++) {
            assertThat(actual.get(row)).isEqualTo(expected.get(row));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"v1", "v2"})
    void loadsAnyRowsOfAnyColumns(String version) throws SQLException {
        ParquetFile file = everyType("narrow" + version, "PARQUET_VERSION " + version);
        file.checkRandomSelections(file.columns(), file.rows(), 5);
    }

    @Test
    void followsMembersThroughStructsThatMayBeNull() throws SQLException {
        ParquetFile file = everyType("members", "COMPRESSION zstd");
        ScanColumn inner =
                new ScanColumn(file.column("structure").column(), List.of("b", "c"), VariantPath.ROOT, Shape.WHOLE);
        assertThat(DuckDb.comparable(file.rows(List.of(inner))))
                .isEqualTo(duckDb.rows("SELECT structure.b.c FROM every_type"));
    }

    @Test
    void readsAnIntervalAsItsThreeParts() throws SQLException {
        ParquetFile file = new ParquetFile(duckDb.write(
                "SELECT INTERVAL '14 months 3 days 4 seconds' AS span",
                folder.resolve("interval.parquet"),
                "COMPRESSION zstd"));
        ScanColumn days = new ScanColumn(file.column("span").column(), List.of("days"), VariantPath.ROOT, Shape.WHOLE);
        assertThat(file.rows(List.of(file.column("span"), days))).containsExactly(List.of(List.of(14L, 3L, 4000L), 3L));
    }

    @Test
    void sharesOneLargeRowGroupAndItsDictionaryAmongThreads() throws SQLException {
        ParquetFile file = new ParquetFile(duckDb.write(
                "SELECT i, 'w' || i % 5 AS word FROM range(200000) t(i)",
                folder.resolve("large.parquet"), "ROW_GROUP_SIZE 1000000"));
        List<ScanColumn> columns = List.of(file.column("i"), file.column("word"), ScanColumn.whole(TableSource.ROW));
        Set<Vector> dictionaries = new HashSet<>();
        try (QueryContext context = ParquetFile.context(4)) {
            assertThat(file.splits(columns, List.of(), context)).hasSize(4);
            LongStream.Builder numbers = LongStream.builder();
            file.scan(columns, List.of(), context, batch -> {
                assertThat(batch.column(0).asLongs().values())
                        .isEqualTo(batch.column(2).asLongs().values());
                Arrays.stream(batch.column(0).asLongs().values()).forEach(numbers);
                dictionaries.add(((DictionaryVector) batch.column(1)).dictionary());
            });
            assertThat(numbers.build().toArray())
                    .isEqualTo(LongStream.range(0, 200_000).toArray());
            assertThat(everyType("small", "COMPRESSION zstd").splits(columns.subList(0, 1), List.of(), context))
                    .hasSize(1);
        }
        assertThat(dictionaries).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"1, 2", "2, 2", "3, 4", "6, 6"})
    void cutsAFileOfOnePageOnlyForAThreadThatWouldBeIdle(int files, int splits) throws IOException, SQLException {
        Path table = Files.createDirectory(folder.resolve("table" + files));
        for (int file = 0; file < files; file++) {
            new ParquetFile(duckDb.write("FROM range(70000)", table.resolve(file + ".parquet"), "COMPRESSION zstd"));
        }
        try (QueryContext context = ParquetFile.context(2)) {
            TableSource source = DataFolder.open(table).tableAt("*.parquet", context);
            assertThat(source.splits(
                            new ScanRequest(
                                    List.of(ScanColumn.whole(source.columns().get(0))), List.of()),
                            context))
                    .hasSize(splits);
        }
    }

    @Test
    void readsFromAnotherFileSystem() throws IOException, SQLException {
        ParquetFile file =
                new ParquetFile(duckDb.write("FROM range(3)", folder.resolve("zipped.parquet"), "COMPRESSION zstd"));
        Path archive = folder.resolve("archive.zip");
        try (FileSystem zip = FileSystems.newFileSystem(archive, Map.of("create", "true"))) {
            ParquetFile copy = new ParquetFile(Files.copy(file.path(), zip.getPath("inner.parquet")));
            assertThat(copy.values(copy.columns().get(0))).containsExactly(0L, 1L, 2L);
        }
    }

    @Test
    void stopsWhenCancelled() throws SQLException {
        ParquetFile file = everyType("cancelled", "COMPRESSION zstd");
        try (QueryContext context = ParquetFile.context(1);
                BatchCursor cursor =
                        file.splits(file.columns(), List.of(), context).get(0).open()) {
            cursor.next();
            context.cancel();
            assertThatThrownBy(cursor::next).hasMessageStartingWith("CANCELLED");
        }
    }
}
