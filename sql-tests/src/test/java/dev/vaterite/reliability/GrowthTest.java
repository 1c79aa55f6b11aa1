package dev.vaterite.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Ten times the size takes about ten times the processor time. Each test prints both. */
@Tag("long")
class GrowthTest {
    @TempDir
    Path folder;

    /** Statements on a file {@code t.jsonl} that holds the document, and the answer of the last. */
    private record Job(String document, String statements, Object answer) {}

    private static Job roundTrip(String document, String query, Object answer) {
        return new Job(document, "COPY (TABLE t) TO 'p.parquet' (OVERWRITE true);" + query, answer);
    }

    private static String list(int count, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(","));
    }

    private void assertLinear(String name, int size, IntFunction<Job> job) throws IOException, SQLException {
        milliseconds(job.apply(size / 10));
        long small = milliseconds(job.apply(size / 10));
        long large = milliseconds(job.apply(size));
        System.out.println(name + ": " + small + " ms at " + size / 10 + ", " + large + " ms at " + size);
        assertThat(large).isLessThan(30 * Math.max(small, 10));
    }

    private long milliseconds(Job job) throws IOException, SQLException {
        Files.writeString(folder.resolve("t.jsonl"), job.document());
        try (Sql sql = Sql.in(folder, "threads=1")) {
            long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
            String[] statements = job.statements().split(";");
            for (int i = 0; i < statements.length - 1; i++) {
                sql.run(statements[i]);
            }
            assertThat(sql.run(statements[statements.length - 1]))
                    .containsExactly(job.answer().toString());
            return (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start) / 1_000_000;
        }
    }

    @Test
    void documentBytes() throws IOException, SQLException {
        String item = "{\"text\":\"" + "x".repeat(988) + "\"}";
        assertLinear(
                "document bytes",
                100_000_000,
                size -> roundTrip(
                        "[" + list(size / 1000, i -> item) + "]", "SELECT length(to_json(v)) FROM p", size + 1));
    }

    @Test
    void keys() throws IOException, SQLException {
        assertLinear(
                "keys",
                1_000_000,
                size -> roundTrip(
                        "{" + list(size, i -> "\"k" + i + "\":1") + "}",
                        "SELECT count(DISTINCT key) FROM p, LATERAL variant_explode(v)",
                        size));
    }

    @Test
    void elements() throws IOException, SQLException {
        assertLinear(
                "elements",
                10_000_000,
                size -> roundTrip(
                        "[" + "2,".repeat(size - 1) + "2]",
                        "SELECT sum(value) FROM p, LATERAL variant_explode(v)",
                        2 * size));
    }

    @Test
    void itemsAfterIn() throws IOException, SQLException {
        assertLinear(
                "items after IN",
                10_000,
                size -> new Job(
                        "{\"a\":8}\n{\"a\":9}\n".repeat(50 * size / 10),
                        "SELECT count(*) FROM t WHERE v:a IN (" + list(size, i -> "" + 2 * i) + ")",
                        5 * size));
    }

    @Test
    void textUnderAPatternThatBacktracks() throws IOException, SQLException {
        assertLinear(
                "characters under (a+)+$",
                10_000_000,
                size -> new Job("\"" + "a".repeat(size) + "!\"", "SELECT regexp_like(v, '(a+)+$') FROM t", false));
    }

    @Test
    void columns() throws IOException, SQLException {
        assertLinear(
                "columns",
                10_000,
                size -> new Job(
                        "{\"k7\":7}",
                        "COPY (SELECT " + list(size, i -> "v:k" + i + "::int AS c" + i)
                                + " FROM t) TO 'p.parquet' (OVERWRITE true);"
                                + "SELECT c7 FROM (SELECT DISTINCT * FROM p)",
                        7));
    }
}
