package dev.vaterite.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vaterite.runtime.context.Counter;
import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.vector.Batch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FlatSchemaTest {
    @TempDir
    Path folder;

    private Database database;

    @BeforeEach
    void open() {
        database = new Database(folder);
    }

    @AfterEach
    void close() {
        database.close();
    }

    private void write(String file, String... lines) throws IOException {
        Files.createDirectories(folder.resolve(file).getParent());
        Files.write(folder.resolve(file), List.of(lines));
    }

    private static String[] lines(int count, IntFunction<String> line) {
        return IntStream.range(0, count).mapToObj(line).toArray(String[]::new);
    }

    private static String object(int fields, IntFunction<String> field) {
        return "{" + String.join(",", lines(fields, field)) + "}";
    }

    /** Writes the table t, and describes it once its other layouts are seen to agree. */
    private List<String> flatten(String... lines) throws IOException {
        write("t.jsonl", lines);
        List<String> columns = database.rows("DESCRIBE flat.t");
        List<String> rows = database.rows("SELECT * FROM flat.t");
        for (String shredding : List.of("none", "auto")) {
            database.rows("COPY t TO 'copy.parquet' (OVERWRITE true, SHREDDING " + shredding + ")");
            assertThat(database.rows("DESCRIBE flat.copy")).as(shredding).isEqualTo(columns);
            assertThat(database.rows("SELECT * FROM flat.copy")).as(shredding).isEqualTo(rows);
        }
        return columns;
    }

    private long bytesRead(String sql) {
        try (QueryContext context = new QueryContext(database.session.settings())) {
            Outcome.Rows rows =
                    (Outcome.Rows) database.session.prepare(sql, context).execute(List.of(), context);
            Pipeline.drain(rows.cursor(), context, Batch::columns);
            return context.counted(Counter.BYTES_READ);
        }
    }

    @Test
    void eachScalarPathIsAColumn() throws IOException {
        assertThat(flatten(
                        "{\"id\":1,\"commit\":{\"collection\":\"like\",\"ok\":true},\"tags\":[1],\"none\":null,\"empty\":{}}",
                        "{\"id\":2,\"commit\":null}"))
                .containsExactly(
                        "commit.collection | VARCHAR",
                        "commit.ok | BOOLEAN",
                        "empty | VARIANT",
                        "id | BIGINT",
                        "none | VARCHAR",
                        "tags | VARIANT",
                        "v | VARIANT");
        assertThat(database.rows("SELECT t.id, \"commit.collection\", tags[0], v:id, _row, _file FROM flat.t"))
                .containsExactly("1 | like | 1 | 1 | 0 | t.jsonl", "2 | NULL | NULL | 2 | 1 | t.jsonl");
    }

    @Test
    void theTypeHoldsEveryValue() throws IOException {
        String[][] cases = {
            {"1", "2.00", "BIGINT"},
            {"-9223372036854775808", "9223372036854775807", "BIGINT"},
            {"1", "9223372036854775808", "DECIMAL(38, 0)"},
            {"1", "2.50", "DECIMAL(18, 1)"},
            {"9999999999999999", "0.01", "DECIMAL(18, 2)"},
            {"-10000000000000000", "0.01", "DECIMAL(38, 2)"},
            {"1" + "0".repeat(36), "0.01", "DOUBLE"},
            {"1", "0." + "0".repeat(20) + "1", "DECIMAL(38, 21)"},
            {"1", "1e-1", "DOUBLE"},
            {"1", "\"1\"", "VARCHAR"},
            {"true", "1", "VARCHAR"},
            {"[1]", "1", "VARCHAR"},
            {"[1]", "{}", "VARIANT"},
            {"\"2024-02-29\"", "null", "DATE"},
            {"\"2024-02-29\"", "\"2023-02-29\"", "VARCHAR"},
            {"\"2024-02-29\"", "\"2024/03/01\"", "VARCHAR"},
            {"\"2024-02-29\"", "\"2024-03-01 10:34\"", "TIMESTAMP"},
            {"\"2024-03-01T10:34:56.123456000Z\"", "\"2024-03-01T10:34:56+05:30\"", "TIMESTAMP"},
            {"\"2024-03-01T10:34:56.1234567\"", "\"2024-03-01\"", "TIMESTAMP(9)"},
            {"\"2024-03-01T10:34:56.1234567\"", "\"9999-12-31\"", "VARCHAR"},
        };
        List<String> columns =
                flatten(lines(2, row -> object(cases.length, i -> "\"c" + (10 + i) + "\":" + cases[i][row])));
        assertThat(columns).startsWith(lines(cases.length, i -> "c" + (10 + i) + " | " + cases[i][2]));
        assertThat(database.rows("SELECT c13, c22, c27 FROM flat.t"))
                .containsExactly("1.0 | [1] | 2024-03-01 10:34:56.123456", "2.5 | {} | 2024-03-01 05:04:56");
    }

    @Test
    void theLastRowCounts() throws IOException {
        assertThat(flatten(lines(
                        20_000,
                        i -> i < 19_999
                                ? "{\"a\":" + i + ",\"d\":\"2024-03-01\"}"
                                : "{\"a\":0.5,\"d\":\"3\",\"z\":1}")))
                .containsExactly("a | DECIMAL(18, 1)", "d | VARCHAR", "z | BIGINT", "v | VARIANT");
    }

    @Test
    void aPathMayHoldScalarsAndObjects() throws IOException {
        assertThat(flatten("{\"a\":{\"b\":1}}", "{\"a\":\"x\"}", "7"))
                .containsExactly("a | VARCHAR", "a.b | BIGINT", "v | VARIANT");
        assertThat(database.rows("SELECT a, \"a.b\" FROM flat.t"))
                .containsExactly("{\"b\":1} | 1", "x | NULL", "NULL | NULL");
        assertThat(flatten("1", "2")).containsExactly("value | BIGINT", "v | VARIANT");
    }

    @Test
    void collidingNamesKeepTheirSuffixesAsPathsArrive() throws IOException {
        String row = "{\"id\":1,\"ID\":2,\"a.b\":3,\"a\":{\"b\":4},\"v\":5,\"\":6,\"Solo\":7}";
        List<String> columns = flatten(row);
        assertThat(String.join(",", columns).replaceAll(" \\| \\w+", "").replaceAll("_[0-9a-f]{4}", "_#"))
                .isEqualTo("_#,ID_#,Solo,a.b,a.b_#,id,v_#,v");
        assertThat(database.rows("SELECT id, \"a.b\" FROM flat.t")).containsExactly("1 | 4");
        assertThat(flatten(row, "{\"Id\":8,\"A\":{\"B\":9}}"))
                .containsAll(columns)
                .hasSize(columns.size() + 2);
    }

    @Test
    void keysStayText() throws IOException {
        String key = "\\\"; DROP VIEW x; --$[0]" + "k".repeat(200);
        String name = flatten("{\"" + key + "\":1}").get(0).replace(" | BIGINT", "");
        assertThat(database.rows("SELECT \"" + name.replace("\"", "\"\"") + "\" FROM flat.t"))
                .containsExactly("1");
    }

    @Test
    void mapsStayVariant() throws IOException {
        assertThat(flatten(lines(
                        3000,
                        i -> "{\"id\":1,\"many\":{\"u" + i + "\":{\"n\":1}},\"sparse\":{\"k" + i % 60 + "\":1}}")))
                .containsExactly("id | BIGINT", "many | VARIANT", "sparse | VARIANT", "v | VARIANT");
    }

    @Test
    void aMapIsOneWhateverFilesItsKeysAreIn() throws IOException {
        for (int file = 0; file < 3; file++) {
            int first = 400 * file;
            write("t/" + file + ".jsonl", "{\"m\":" + object(400, i -> "\"k" + (first + i) + "\":1") + "}");
            assertThat(database.rows("DESCRIBE flat.t")).hasSize(file < 2 ? first + 401 : 2);
        }
    }

    @Test
    void objectsPastTheLimitOfColumnsStayVariant() throws IOException {
        String inner = object(600, i -> "\"k" + i + "\":1");
        assertThat(flatten("{\"a\":" + inner + ",\"b\":" + inner + ",\"c\":{\"d\":1}}"))
                .hasSize(603)
                .endsWith("b | VARIANT", "c.d | BIGINT", "v | VARIANT");
        write("deep.jsonl", "{\"a\":".repeat(999) + "1" + "}".repeat(999));
        assertThat(database.rows("DESCRIBE flat.deep"))
                .containsExactly("a" + ".a".repeat(63) + " | VARIANT", "v | VARIANT");
    }

    @Test
    void ordinaryColumnsAreKept() throws IOException {
        write("t/year=2024/a.jsonl", "{\"year\":\"x\",\"n\":1}");
        assertThat(database.rows("SELECT * FROM flat.t WHERE year = 2024"))
                .containsExactly("1 | x | {\"n\":1,\"year\":\"x\"} | 2024");
        database.rows(
                "COPY (SELECT 1 AS id, v AS a, variant_object('d', DATE '2024-03-01') AS b FROM t) TO 'two.parquet'");
        assertThat(database.rows("DESCRIBE flat.two"))
                .containsExactly(
                        "id | INTEGER", "a.n | BIGINT", "a.year | VARCHAR", "a | VARIANT", "b.d | DATE", "b | VARIANT");
    }

    @Test
    void plansAreThoseOfPathsWrittenByHand() throws IOException {
        flatten("{\"kind\":\"commit\",\"n\":1,\"commit\":{\"collection\":\"like\",\"rev\":\"x\"}}");
        assertThat(database.rows(
                        "EXPLAIN SELECT \"commit.collection\", sum(n) FROM flat.copy WHERE kind = 'commit' GROUP BY 1"))
                .isEqualTo(database.rows(
                        "EXPLAIN SELECT c, sum(n) FROM (SELECT v:commit.collection::varchar AS c, v:n::bigint AS n"
                                + " FROM copy WHERE v:kind::varchar = 'commit') GROUP BY 1"))
                .anyMatch(line -> line.contains("v:commit.collection"))
                .noneMatch(line -> line.contains("rev"));
    }

    @Test
    void onlyChangedFilesAreReadAgain() throws IOException {
        write("t/a.jsonl", lines(100, i -> "{\"a\":1}"));
        database.rows(
                "CREATE VIEW w AS SELECT variant_object('b', max(v:a)) AS o FROM t, UNNEST(ARRAY[1]) WHERE v:a > 0");
        for (String table : List.of("t", "w")) {
            assertThat(bytesRead("SELECT * FROM flat." + table + " WHERE 1=0")).isPositive();
            assertThat(bytesRead("SELECT * FROM (SELECT * FROM flat." + table + ") x WHERE 1=0"))
                    .isZero();
        }
        PreparedSql prepared = database.prepare("SELECT max(a) FROM flat.t");
        write("t/b.jsonl", "{\"a\":2.5}");
        assertThat(bytesRead("SELECT * FROM flat.t WHERE 1=0")).isBetween(1L, 100L);
        assertThat(database.rows(prepared)).containsExactly("2.5");
        assertThat(database.rows("SELECT b FROM flat.w")).containsExactly("2.5");
        write("t/b.jsonl", "{\"a\":\"text\"}");
        assertThat(database.rows(prepared)).containsExactly("text");
    }

    @Test
    void aFooterThatProvesTheTypesIsEnough() throws IOException {
        write("t.jsonl", lines(100, i -> "{\"n\":" + i + ",\"o\":{\"s\":\"x" + i + "\",\"b\":true,\"d\":1e0}}"));
        database.rows("COPY t TO 'p.parquet'");
        database.rows("DESCRIBE p");
        assertThat(bytesRead("SELECT * FROM flat.p WHERE 1=0")).isZero();
        assertThat(database.rows("DESCRIBE flat.p")).isEqualTo(database.rows("DESCRIBE flat.t"));
    }

    @Test
    void bareNamesAreInTheCurrentSchemaExceptInViews() throws IOException {
        write("flat.jsonl", "{\"a\":1}");
        database.rows("CREATE VIEW plain AS SELECT * FROM flat");
        database.rows("CREATE VIEW typed AS SELECT a + 1 AS b FROM FLAT.flat");
        assertThat(database.rows("SELECT * FROM flat")).containsExactly("{\"a\":1}");
        database.session.setSchema("Flat");
        assertThat(database.session.schema()).isEqualTo("flat");
        assertThat(database.rows("SELECT * FROM flat")).containsExactly("1 | {\"a\":1}");
        assertThat(database.rows("SELECT * FROM plain, typed, main.flat"))
                .containsExactly("1 | {\"a\":1} | 2 | {\"a\":1}");
        assertThat(database.rows("SELECT flat.plain.a FROM flat.plain")).containsExactly("1");
        assertThat(database.rows("SHOW TABLES")).containsExactly("flat | table", "plain | view", "typed | view");
    }

    @Test
    void errorsNameTheirCause() throws IOException {
        write("bad.jsonl", "{}", "{oops");
        write("loop.view.sql", "SELECT * FROM flat.loop");
        assertThatThrownBy(() -> database.rows("DESCRIBE flat.bad")).hasMessageContainingAll("bad.jsonl", "line 2");
        assertThatThrownBy(() -> database.rows("DESCRIBE flat.loop")).hasMessageContaining("depends on itself");
        assertThatThrownBy(() -> database.rows("DESCRIBE flat.lop")).hasMessageContaining("did you mean loop");
    }
}
