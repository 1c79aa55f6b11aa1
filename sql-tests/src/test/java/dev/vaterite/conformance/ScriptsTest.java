package dev.vaterite.conformance;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.vaterite.testing.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@linkplain Paragraph scripts} through JDBC on every layout, with one thread and with several. */
class ScriptsTest {
    @TempDir
    Path temporary;

    @TestFactory
    List<DynamicTest> scripts() throws IOException {
        return runs(Path.of("src/test/sql"), ".sql", true);
    }

    /** These read files outside their own folder. */
    @TestFactory
    List<DynamicTest> sharedCases() throws IOException {
        return runs(Shared.path("cases"), ".cases", false);
    }

    private List<DynamicTest> runs(Path scripts, String extension, boolean confined) throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        try (Stream<Path> files = Files.list(scripts)) {
            files.filter(file -> file.toString().endsWith(extension)).sorted().forEach(script -> {
                for (Layout layout : Layout.values()) {
                    for (int threads : List.of(1, 4)) {
                        String name = script.getFileName() + ", " + layout + ", threads=" + threads;
                        tests.add(dynamicTest(name, () -> run(name, script, layout, threads, confined)));
                    }
                }
            });
        }
        return tests;
    }

    private void run(String name, Path script, Layout layout, int threads, boolean confined)
            throws IOException, SQLException {
        Path folder = Files.createTempDirectory(temporary, "script");
        try (Connection connection =
                DriverManager.getConnection("jdbc:vaterite:" + (confined ? folder : "") + ";threads=" + threads)) {
            ScriptRun run = new ScriptRun(connection, folder, layout, confined);
            assertAll(
                    name,
                    Paragraph.read(script).stream()
                            .map(paragraph -> () -> assertAll("line " + paragraph.line(), () -> run.run(paragraph))));
        }
    }
}
