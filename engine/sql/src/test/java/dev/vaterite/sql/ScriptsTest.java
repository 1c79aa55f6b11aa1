package dev.vaterite.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vaterite.variant.VateriteException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs the scripts in src/test/sql. Each paragraph is a file ({@code file NAME}, then its lines), or a statement followed
 * by its rows ({@code = a | b}) or by parts of its error ({@code ! text}).
 */
class ScriptsTest {
    @TempDir
    Path temporary;

    @TestFactory
    Stream<DynamicNode> scripts() throws IOException {
        return Files.list(Path.of("src/test/sql")).sorted().map(this::script);
    }

    private DynamicNode script(Path file) {
        try {
            Path folder = Files.createTempDirectory(temporary, "script");
            Database database = new Database(folder);
            Stream<DynamicTest> steps = Arrays.stream(Files.readString(file).split("\n\n"))
                    .map(paragraph -> paragraph
                            .lines()
                            .filter(line -> !line.startsWith("#"))
                            .toList())
                    .filter(lines -> !lines.isEmpty())
                    .map(lines -> DynamicTest.dynamicTest(lines.get(0), () -> run(lines, folder, database)));
            return DynamicContainer.dynamicContainer(file.getFileName().toString(), steps.onClose(database::close));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void run(List<String> lines, Path folder, Database database) throws IOException {
        if (lines.get(0).startsWith("file ")) {
            Files.write(folder.resolve(lines.get(0).substring("file ".length())), lines.subList(1, lines.size()));
            return;
        }
        String sql = lines.stream().filter(line -> !line.matches("[=!] .*")).collect(Collectors.joining("\n"));
        List<String> errors = marked(lines, "! ");
        if (errors.isEmpty()) {
            assertThat(database.rows(sql)).as(sql).isEqualTo(marked(lines, "= "));
        } else {
            assertThatThrownBy(() -> database.rows(sql), "%s", sql)
                    .isInstanceOf(VateriteException.class)
                    .hasMessageContainingAll(errors.toArray(String[]::new));
        }
    }

    private static List<String> marked(List<String> lines, String mark) {
        return lines.stream()
                .filter(line -> line.startsWith(mark))
                .map(line -> line.substring(mark.length()))
                .toList();
    }
}
