package dev.vaterite.reliability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.Variant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Past a limit comes a refusal, and at it an answer. */
@Timeout(300)
public class LimitsTest {
    private static final List<String> TOO_LARGE_FOR_A_SMALL_HEAP = List.of(
            "SELECT repeat('x', 120000000)",
            "SELECT sequence(1, 60000000)",
            "SELECT array_agg(i) FROM generate_series(1, 1000000000000) AS r(i)",
            "SELECT string_agg(repeat('x', 1000) || i, '') FROM range(1000000000) AS r(i)",
            "SELECT length(to_json(v)) FROM keys",
            "SELECT DISTINCT v FROM keys");

    @TempDir
    Path folder;

    /** A megabyte of key in each of 5,000 objects. */
    private void writeRepeatedKeys() throws IOException {
        Variant object = Variant.fromJava(Map.of("k".repeat(1 << 20), 1));
        Variant small = Variant.fromJava(Collections.nCopies(5000, Map.of("k", 1)));
        Path file = Files.write(folder.resolve("keys.variant.bin"), object.metadataBytes());
        Files.write(file, small.valueBytes(), StandardOpenOption.APPEND);
    }

    /** Prints how each statement in the folder ends. */
    public static void main(String[] arguments) throws SQLException {
        try (Sql sql = Sql.in(Path.of(arguments[0]), "temp_directory=" + arguments[0])) {
            for (String statement : TOO_LARGE_FOR_A_SMALL_HEAP) {
                System.out.println(statement + ": " + sql.refusal(statement));
            }
        }
    }

    @Test
    void blowUpsAreRefusedBeforeTheHeapIsFull() throws Exception {
        writeRepeatedKeys();
        assertThat(ChildJvm.output(ChildJvm.of("192m", LimitsTest.class.getName(), folder))
                        .lines())
                .hasSameSizeAs(TOO_LARGE_FOR_A_SMALL_HEAP)
                .allMatch(line -> line.endsWith(": OUT_OF_MEMORY") || line.endsWith(": LIMIT_EXCEEDED"));
    }

    @Test
    void whatPassesAFixedLimitIsRefused() throws IOException, SQLException {
        writeRepeatedKeys();
        Files.writeString(folder.resolve("deep.json"), "[".repeat(100_000) + "]".repeat(100_000));
        try (Sql sql = Sql.in(folder)) {
            for (String statement : List.of(
                    "SELECT '" + "x".repeat(4_000_000) + "'",
                    "SELECT * FROM '" + "a/".repeat(100_000) + "'",
                    "SELECT * FROM deep",
                    "SELECT (SELECT x FROM " + "(SELECT x + x AS x FROM ".repeat(40)
                            + "(SELECT y + z AS x FROM range(1) AS r(z))" + ")".repeat(40) + ") FROM range(1) AS s(y)",
                    "SELECT * FROM '" + "{/,}".repeat(40) + "x'",
                    "SELECT x IS NULL FROM " + "(SELECT ROW(x, x) AS x FROM ".repeat(40) + "range(1) AS r(x)"
                            + ")".repeat(40),
                    "SELECT variant_contains(x, x) FROM (SELECT variant_array_agg(variant_object('a', i)) AS x FROM range(30000) AS r(i))",
                    "SELECT to_json(v) FROM keys",
                    "SELECT parse_json(repeat('[', 1001) || repeat(']', 1001))",
                    "SELECT repeat('x', 2000000000)",
                    "SELECT rpad('x', 2000000000)",
                    "SELECT instr(repeat('a', 10000000), repeat('a', 1000000) || 'ba')")) {
                assertThat(sql.refusal(statement)).as("%.60s", statement).isEqualTo(ErrorCode.LIMIT_EXCEEDED);
            }
            assertThat(sql.refusal("SELECT " + "a".repeat(300_000) + " FROM (SELECT 1 AS " + "b".repeat(300_000) + ")"))
                    .isEqualTo(ErrorCode.UNKNOWN_COLUMN);
        }
    }

    @Test
    void whatIsTooDeepToReadBackIsNotWritten() throws IOException, SQLException {
        Files.writeString(folder.resolve("t.jsonl"), "[".repeat(1000) + "]".repeat(1000));
        try (Sql sql = Sql.in(folder)) {
            for (String file : List.of("out.jsonl", "out.parquet")) {
                for (String deeper : List.of("variant_array(%s)", "variant_object('a', %s)")) {
                    String copy = "COPY (SELECT " + deeper + " AS v FROM t) TO '" + file + "' (OVERWRITE true)";
                    sql.run(copy.formatted("v[0]"));
                    assertThat(sql.refusal(copy.formatted("v"))).isEqualTo(ErrorCode.LIMIT_EXCEEDED);
                    assertThat(sql.run("SELECT max(depth) FROM '" + file + "', LATERAL variant_tree(v)"))
                            .containsExactly("999");
                }
            }
            assertThat(sql.refusal("COPY (SELECT v, 1 AS n FROM t) TO 'rows.jsonl'"))
                    .isEqualTo(ErrorCode.LIMIT_EXCEEDED);
        }
    }

    @Test
    void theDeepestDocumentFitsADefaultStack() throws Exception {
        String deepest = "{\"a\":[".repeat(500) + "1" + "]}".repeat(500);
        Files.writeString(folder.resolve("t.jsonl"), deepest);
        NoLossTest.inThread(() -> {
                    try (Sql sql = Sql.in(folder)) {
                        sql.run("COPY (TABLE t) TO 'p.parquet'");
                        assertThat(sql.run("SELECT DISTINCT variant_merge(v, variant_strip_nulls(v)) FROM p"))
                                .containsExactly(deepest);
                        assertThat(
                                        sql.run(
                                                "SELECT variant_contains(v, v), length(schema_of_variant(v)) > 0, variant_get(v, '$..b') FROM t"))
                                .containsExactly("true|true|[]");
                        assertThat(sql.run("SELECT max(depth) FROM t, LATERAL variant_tree(v)"))
                                .containsExactly("1000");
                        assertThat(sql.run("SELECT " + "abs(".repeat(100) + "1" + ")".repeat(100)))
                                .containsExactly("1");
                    }
                    return null;
                })
                .get();
    }

    @Test
    void aColumnUsedTwiceAtEachLevelIsComputedOnce() throws SQLException {
        String doubled = "(SELECT x + x AS x FROM ".repeat(40) + "range(2) AS r(x)" + ")".repeat(40);
        try (Sql sql = Sql.in(folder)) {
            assertThat(sql.run("SELECT x FROM " + doubled + " WHERE x > 0")).containsExactly("" + (1L << 40));
            assertThat(sql.run("SELECT count(*) FROM " + doubled + " JOIN range(1) AS s(y) ON x = y"))
                    .containsExactly("1");
        }
    }

    @Test
    @Timeout(60)
    void aHugeKeyIsReadOnceHoweverManyObjectsHaveIt() throws IOException, SQLException {
        writeRepeatedKeys();
        try (Sql sql = Sql.in(folder)) {
            assertThat(
                            sql.run(
                                    "SELECT variant_length(variant_strip_nulls(variant_normalize(v))), length(variant_keys(variant_merge(v, v)[4999])[1]) FROM keys"))
                    .containsExactly("5000|1048576");
        }
    }

    @Test
    void aGlobNeverBacktracks() throws IOException, SQLException {
        Files.writeString(folder.resolve("a".repeat(200) + ".json"), "7");
        try (Sql sql = Sql.in(folder)) {
            assertThat(sql.refusal("SELECT * FROM '" + "*a".repeat(50) + "b'")).isEqualTo(ErrorCode.FILE_NOT_FOUND);
            assertThat(sql.run("SELECT * FROM '" + "*{a,[!b]?,}".repeat(50) + ".json'"))
                    .containsExactly("7");
        }
    }

    @Test
    void aTimeoutStopsOneLongMatch() throws SQLException {
        try (Sql sql = Sql.in(folder);
                Statement statement = sql.connection().createStatement()) {
            statement.setQueryTimeout(1);
            assertThatThrownBy(() -> statement.execute("SELECT regexp_like(repeat('a', 20000000), '(a?){900}[bc]')"))
                    .hasMessageStartingWith("TIMEOUT");
        }
    }
}
