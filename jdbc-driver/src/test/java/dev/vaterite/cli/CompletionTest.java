package dev.vaterite.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.runtime.context.Settings;
import dev.vaterite.runtime.file.DataFolder;
import dev.vaterite.sql.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompletionTest {
    @TempDir
    Path folder;

    @Test
    void offersSuitThePlace() throws IOException {
        Files.writeString(
                folder.resolve("events.jsonl"), "{\"user\":{\"name\":1,\"n\\\" x\":2},\"items\":[{\"sku\":1}]}\n7\n");
        Files.writeString(folder.resolve("order.jsonl"), "{\"unit\":1}\n");
        Files.writeString(folder.resolve("broken.parquet"), "no");
        try (Session session = new Session(DataFolder.confinedTo(folder), Settings.defaults(), true)) {
            Completion completion = new Completion(session);
            Map<String, List<String>> cases = Map.ofEntries(
                    Map.entry("SELECT * FROM e|", List.of("events")),
                    Map.entry("describe or|", List.of("\"order\"")),
                    Map.entry("SELECT v:u|", List.of("user", "unit")),
                    Map.entry("SELECT v:u| FROM events", List.of("user")),
                    Map.entry("SELECT v:| FROM 'order.jsonl'", List.of("unit")),
                    Map.entry("SELECT e.v:user.n| FROM events e", List.of("name", "\"n\"\" x\"")),
                    Map.entry("SELECT v.user.\"n| FROM events", List.of("\"n\"\" x\"")),
                    Map.entry("SELECT v:items[0].| FROM events", List.of("sku")),
                    Map.entry("SELECT e.| FROM events e", List.of("v")),
                    Map.entry("SELECT v:user::varc|", List.of("varchar")),
                    Map.entry("SELECT variant_typ|", List.of("variant_typeof(")),
                    Map.entry("SEL|", List.of("SELECT ")),
                    Map.entry("SELECT v:| FROM broken", List.of()));
            cases.forEach((typed, expected) -> {
                ParsedLine input = new ShellInput()
                        .parse(typed.replace("|", ""), typed.indexOf('|'), Parser.ParseContext.COMPLETE);
                assertThat(completion.offers(input.line(), input.cursor() - input.wordCursor(), input.word()))
                        .as(typed)
                        .containsExactlyInAnyOrderElementsOf(expected);
            });
        }
    }

    @Test
    void inputIsWholeAtASemicolonOutsideQuotesAndComments() {
        assertThat(List.of("", "-- x", "SELECT 1;", "SELECT 1; -- x", "SELECT ';';", ".help", "exit", "SELECT 1 # 2;"))
                .allMatch(ShellInput::isWhole);
        assertThat(List.of("SELECT 1", "SELECT ';", "SELECT 1 -- ;", "SELECT 1; SELECT", "/* ;"))
                .noneMatch(ShellInput::isWhole);
    }
}
