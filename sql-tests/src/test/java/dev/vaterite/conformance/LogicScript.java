package dev.vaterite.conformance;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads a sqllogictest script, leaving out only what it keeps for one other engine with {@code onlyif}. */
final class LogicScript implements AutoCloseable {
    private final BufferedReader reader;

    sealed interface Step permits Change, LogicQuery {}

    record Change(String sql) implements Step {}

    LogicScript(Path file) throws IOException {
        reader = Files.newBufferedReader(file, StandardCharsets.UTF_8);
    }

    /** The next step, or null after the last. */
    Step next() throws IOException {
        boolean foreign = false;
        for (String line = reader.readLine(); line != null; line = reader.readLine()) {
            if (line.startsWith("onlyif ")) {
                foreign = true;
            } else if (line.startsWith("query ") || line.startsWith("statement ") || line.equals("halt")) {
                List<String> body = rest();
                if (!foreign) {
                    return step(line.split(" "), body);
                }
                foreign = false;
            }
        }
        return null;
    }

    private List<String> rest() throws IOException {
        List<String> lines = new ArrayList<>();
        for (String line = reader.readLine(); line != null && !line.isEmpty(); line = reader.readLine()) {
            lines.add(line);
        }
        return lines;
    }

    private static Step step(String[] head, List<String> body) {
        if (!head[0].equals("query")) {
            return head[0].equals("halt") ? null : new Change(String.join(" ", body));
        }
        int rule = body.indexOf("----");
        if (rule < 0) {
            // One script is cut off before its last query's answer.
            return null;
        }
        return new LogicQuery(
                String.join(" ", body.subList(0, rule)), head[1], head[2], body.subList(rule + 1, body.size()));
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
