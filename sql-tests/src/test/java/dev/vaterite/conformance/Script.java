package dev.vaterite.conformance;

import static org.junit.jupiter.api.Assertions.assertAll;

import dev.vaterite.testing.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

/** A file of {@linkplain Paragraph steps}. */
record Script(Path file, boolean confined) {
    static List<Script> ours() throws IOException {
        return in(Path.of("src/test/sql"), ".sql", true);
    }

    /** These read files outside their own folder. */
    static List<Script> shared() throws IOException {
        return in(Shared.path("cases"), ".cases", false);
    }

    private static List<Script> in(Path folder, String extension, boolean confined) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(extension))
                    .sorted()
                    .map(file -> new Script(file, confined))
                    .toList();
        }
    }

    /** Takes the steps in a new folder, on a connection whose URL ends in {@code properties}. */
    void run(Layout layout, String properties, Path temporary) throws IOException, SQLException {
        Path folder = Files.createTempDirectory(temporary, "script");
        try (Connection connection =
                DriverManager.getConnection("jdbc:vaterite:" + (confined ? folder : "") + properties)) {
            ScriptRun run = new ScriptRun(connection, folder, layout, confined);
            assertAll(
                    this + ", " + layout + properties,
                    Paragraph.read(file).stream()
                            .map(paragraph -> () -> assertAll("line " + paragraph.line(), () -> run.run(paragraph))));
        }
    }

    @Override
    public String toString() {
        return file.getFileName().toString();
    }
}
