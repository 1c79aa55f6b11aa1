package dev.vaterite.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class ProgramTest {
    @TempDir
    Path folder;

    private record Ending(int code, String out, String err) {}

    @Test
    void tablesAlignWideCharactersAndEscapeControls() {
        assertThat(
                        run(
                                "",
                                "SELECT * FROM (VALUES ('日本', 1), ('e' || chr(769) || '😀', 200), (chr(27) || chr(10), NULL)) t(s, n)"))
                .isEqualTo(new Ending(0, """
                         s        |    n
                        ----------+------
                         日本     |    1
                         e\u0301😀      |  200
                         \\u001b\\n | NULL
                        (3 rows)
                        """, ""));
    }

    @Test
    void aLongResultLosesNothingAfterItsMeasuredRows() {
        List<String> lines = run("", "SELECT n, repeat('x', n / 10) AS s FROM range(5000) t(n) ORDER BY n")
                .out()
                .lines()
                .toList();
        assertThat(lines).hasSize(5003).endsWith(" 4999 | " + "x".repeat(499), "(5000 rows)");
    }

    @Test
    @Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aHugeValueIsMeasuredInLinearTime() {
        assertThat(run("SELECT repeat('語', 500000) || repeat(chr(769), 500000) AS a")
                        .out())
                .endsWith("語".repeat(500_000) + "\u0301".repeat(500_000) + "\n(1 row)\n");
    }

    @Test
    void textFormatsAreWhatCopyWrites() throws IOException {
        String query = "SELECT '=1+1' AS a, 'é,\"' AS b, NULL::int AS c, parse_json('{\"k\":[1]}') AS d";
        for (String format : List.of("csv", "jsonl")) {
            assertThat(run("", "COPY (" + query + ") TO 'out." + format + "'").out())
                    .isEqualTo("(1 row written)\n");
            assertThat(run(query, "--format", format).out())
                    .isEqualTo(Files.readString(folder.resolve("out." + format)));
        }
        assertThat(run("SELECT 1 AS a WHERE false", "--format", "CSV").out()).isEqualTo("a\n");
    }

    @Test
    void aScriptStopsAtItsFirstErrorAndPointsAtIt() throws IOException {
        Path script = Files.writeString(
                folder.resolve("s.sql"),
                "\uFEFFSELECT 1 AS a;\r\n-- note\nSELECT 2 AS b;\tSELECT '語', uper('x');\nSELECT 3");
        assertThat(run("", "--format", "csv", "-f", script.toString())).isEqualTo(new Ending(1, "a\n1\nb\n2\n", """
                Error: UNKNOWN_FUNCTION: line 3, column 28: there is no function uper; did you mean upper?
                  SELECT 2 AS b; SELECT '語', uper('x');
                                              ^
                """));
    }

    @Test
    void anErrorInTheDataNamesItsStatementAndPrintsNoHeader() throws IOException {
        Files.writeString(folder.resolve("bad.jsonl"), "1\n{\n");
        Ending ending = run("SET threads = 1;\nSELECT v FROM bad", "--format", "csv");
        assertThat(ending.out()).isEmpty();
        assertThat(ending.err()).contains("bad.jsonl, line 2").endsWith("in the statement at line 2\n");
        assertThat(run("SELECT v FROM read_json('bad.jsonl', on_error => 'skip')", "--format", "jsonl"))
                .isEqualTo(new Ending(0, "1\n", "Warning: skipped 1 bad JSON row\n"));
    }

    @Test
    void wrongArgumentsEndWithTwo() throws IOException {
        Path latin = Files.write(folder.resolve("latin.sql"), new byte[] {'\'', (byte) 0xe9, '\''});
        for (String[] arguments : new String[][] {
            {"--format", "xml"},
            {"--nothing"},
            {"SELECT", "1"},
            {"SELECT 1", "-f", "x"},
            {"SELECT '\uFFFD'"},
            {"-f", folder.resolve("absent").toString()},
            {"-f", latin.toString()}
        }) {
            Ending ending = run("", arguments);
            assertThat(ending.code()).as(ending.err()).isEqualTo(2);
            assertThat(ending.err()).startsWith("Error: ");
        }
    }

    @Test
    void optionsGuardFiles() {
        assertThat(run("COPY (SELECT 1) TO 'x.csv'", "--read-only").err()).contains("READ_ONLY");
        assertThat(run("SELECT * FROM '../x.json'").err()).contains("ACCESS_DENIED");
        assertThat(run("", "--help").out()).contains("--format", "Exit codes");
        assertThat(run("", "--format", "csv", "--", "-- note\nSELECT '${x} @y' AS a")
                        .out())
                .isEqualTo("a\n${x} @y\n");
    }

    private Ending run(String input, String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Streams streams =
                new Streams(new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8)), out, err, false);
        int code = new Program(streams)
                .run(Stream.concat(Stream.of("-d", folder.toString()), Stream.of(arguments))
                        .toArray(String[]::new))
                .code();
        return new Ending(code, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
    }
}
