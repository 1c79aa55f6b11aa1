package dev.vaterite.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.ref.Reference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Statements that want more than the heap, in JVMs that end at the first OutOfMemoryError. */
public class FullHeapTest {

    private static final String HEAP = "128m";

    /** 200 MB in one batch, were it not cut. */
    private static final String LARGE = "repeat('0123456789', 10000) || i";

    private static final String ROWS = " FROM range(2000) AS r(i)";

    private static final Map<String, String> SUCCEEDING = new TreeMap<>(Map.of(
            "SELECT sum(length(" + LARGE + "))" + ROWS,
            "1 rows from 200006890",
            "SELECT count(*)" + ROWS + " WHERE " + LARGE + " LIKE '%917'",
            "1 rows from 3",
            "SELECT i, " + LARGE + ROWS,
            "2000 rows from 0",
            "SELECT count(try_parse_json('\"' || " + LARGE + " || '\"'))" + ROWS,
            "1 rows from 2000",
            "SELECT sum(cardinality(array_repeat(i, 20000)))" + ROWS,
            "1 rows from 40000000",
            "SELECT pos, v FROM document, LATERAL variant_explode(v:items)",
            "2000 rows from 0",
            "SELECT i, v" + ROWS + " JOIN document ON i % 1 = v:zero::int",
            "2000 rows from 0",
            "SELECT i, " + LARGE + ROWS + " ORDER BY i DESC",
            "2000 rows from 1999",
            "SELECT max(length(s)) FROM repeated",
            "1 rows from 100001",
            "SELECT length(s), s FROM repeated",
            "2000 rows from 100001"));

    private static final List<String> EITHER_WAY = List.of(
            "SELECT " + list(40, n -> "repeat('x', 8000000 + i + " + n + ")") + " FROM range(2) AS r(i)",
            "SELECT " + list(40, n -> "repeat('x', 8000000 + " + n + ")"),
            "SELECT " + list(30, n -> "string_agg(repeat('x', 5000 + " + n + ") || i, '')") + ROWS,
            "SELECT count(DISTINCT " + LARGE + ")" + ROWS,
            "SELECT " + list(2000, n -> "sum(i) OVER (ORDER BY i ROWS " + n + " PRECEDING)")
                    + " FROM range(20000) AS r(i)",
            "SELECT lag(" + LARGE + ") OVER (ORDER BY i)" + ROWS,
            "SELECT cardinality(split(repeat(',', 9000000 + i), ',')) FROM range(1) AS r(i)",
            "SELECT parse_json('[' || repeat('[],', 5000000 + i) || '0]') FROM range(1) AS r(i)",
            "WITH RECURSIVE c(s) AS (SELECT 'x' UNION ALL SELECT s || s FROM c) SELECT * FROM c",
            "SELECT * FROM pages",
            "SELECT * FROM keys",
            "COPY (SELECT " + LARGE + " AS s" + ROWS + ") TO 'out.parquet'");

    @TempDir
    Path folder;

    private static String list(int count, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(", "));
    }

    private void writeTables() throws IOException, SQLException {
        Files.writeString(
                folder.resolve("document.jsonl"),
                "{\"zero\":0,\"items\":[" + list(2000, n -> "\"" + "x".repeat(50) + "\"") + "]}");
        Files.writeString(folder.resolve("keys.jsonl"), "{" + list(1_250_000, n -> "\"" + n + "\":0") + "}");
        try (Sql sql = Sql.in(folder)) {
            sql.run("COPY (SELECT repeat('x', 100000) || i % 2 AS s" + ROWS + ") TO 'repeated.parquet'");
            sql.run("COPY (SELECT " + list(140, n -> "repeat('x', 900000 + " + n + ") AS c" + n)
                    + ") TO 'pages.parquet'");
        }
    }

    private List<String> outcomes(List<String> statements, int megabytesOfTheHost) throws Exception {
        Files.write(folder.resolve("_statements"), statements);
        List<String> outcomes = ChildJvm.output(
                        ChildJvm.of(HEAP, FullHeapTest.class.getName(), folder, megabytesOfTheHost))
                .lines()
                .toList();
        assertThat(outcomes).hasSameSizeAs(statements);
        return outcomes;
    }

    /** Takes a folder and the megabytes to occupy, and prints how each of the folder's statements ends. */
    public static void main(String[] arguments) throws IOException, SQLException {
        Path folder = Path.of(arguments[0]);
        byte[][] host = new byte[16 * Integer.parseInt(arguments[1])][64 << 10];
        try (Sql sql = Sql.in(folder, "temp_directory=" + folder, "threads=4")) {
            for (String statement : Files.readAllLines(folder.resolve("_statements"))) {
                System.out.println(outcome(sql, statement));
            }
        }
        Reference.reachabilityFence(host);
    }

    private static String outcome(Sql sql, String text) {
        try (Statement statement = sql.connection().createStatement()) {
            statement.setQueryTimeout(60);
            if (!statement.execute(text)) {
                return "done";
            }
            ResultSet result = statement.getResultSet();
            String first = null;
            int rows = 0;
            for (; result.next(); rows++) {
                first = rows == 0 ? result.getString(1) : first;
            }
            return "%d rows from %.20s".formatted(rows, first).replaceAll("\\R", " ");
        } catch (SQLException e) {
            return Sql.code(e).toString();
        }
    }

    @Test
    void largeValuesComeInSmallBatchesOrAreRefused() throws Exception {
        writeTables();
        List<String> statements = new ArrayList<>(EITHER_WAY);
        statements.addAll(SUCCEEDING.keySet());
        List<String> outcomes = outcomes(statements, 0);
        assertThat(outcomes.subList(0, EITHER_WAY.size()))
                .allMatch(line -> line.matches("OUT_OF_MEMORY|done|\\d+ rows.*"));
        assertThat(outcomes.subList(EITHER_WAY.size(), outcomes.size())).containsExactlyElementsOf(SUCCEEDING.values());
    }

    @Test
    @Tag("long")
    void aHostThatHoldsMostOfTheHeapKeepsIt() throws Exception {
        writeTables();
        List<String> statements = new ArrayList<>(EITHER_WAY);
        statements.addAll(SUCCEEDING.keySet());
        statements.add("SELECT count(DISTINCT i) FROM range(10000000) AS r(i)");
        statements.add("SELECT count(*) FROM range(10000000) AS r(i) JOIN range(10000000) AS s(j) ON i * 7 = j * 7");
        statements.add("SELECT i FROM range(10000000) AS r(i) ORDER BY i % 1000");
        statements.add("SELECT 1");
        assertThat(outcomes(statements, 75)).doesNotContain("INTERNAL").endsWith("1 rows from 1");
    }

    /** Each function's example, with its first string, variant or array blown up to megabytes. */
    @Test
    @Tag("long")
    void noFunctionFillsTheHeapWithOneValue() throws Exception {
        Files.writeString(folder.resolve("t.json"), "0");
        Files.writeString(folder.resolve("wide.json"), "{" + list(250_000, n -> "\"" + n + "\":0") + "}");
        Files.writeString(folder.resolve("lengthy.jsonl"), "[" + "0,".repeat(2_000_000) + "0]");
        List<String> statements = new ArrayList<>();
        for (String example : SqlTarget.examples()) {
            replace(example, "(?<!parse_json\\()'([^']+)'", "repeat('$1', 5000000 / length('$1'))", statements);
            replace(example, "ARRAY\\[[0-9, NUL]+]", "sequence(1, 1500000)", statements);
            replace(example, "parse_json\\('[^']*'\\)", "(SELECT v FROM wide)", statements);
            replace(example, "parse_json\\('[^']*'\\)", "(SELECT v FROM lengthy)", statements);
        }
        assertThat(outcomes(statements, 0)).doesNotContain("INTERNAL");
    }

    private static void replace(String example, String pattern, String replacement, List<String> into) {
        Matcher matcher = Pattern.compile(pattern).matcher(example);
        if (matcher.find()) {
            into.add(matcher.replaceFirst(replacement));
        }
    }
}
