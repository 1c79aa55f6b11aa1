package dev.vaterite.conformance;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * One step of a script. Blank lines part the steps, and lines that start with {@code #} are comments.
 *
 * <pre>
 * table NAME   then JSON lines: a table in the layout under test, also reached by its path as &#64;NAME
 * file NAME    then its lines, in the folder $TMP
 * statement    then what it must give, which is no rows unless these lines follow:
 * = a | b      a row, in order
 * ~ text       a part of the output, for plans
 * ! text       a part of the error
 * </pre>
 */
record Paragraph(int line, List<String> lines) {
    static List<Paragraph> read(Path script) throws IOException {
        List<Paragraph> paragraphs = new ArrayList<>();
        Paragraph open = null;
        int number = 0;
        for (String line : Files.readAllLines(script)) {
            number++;
            if (line.isEmpty()) {
                open = null;
            } else if (!line.startsWith("#")) {
                if (open == null) {
                    open = new Paragraph(number, new ArrayList<>());
                    paragraphs.add(open);
                }
                open.lines.add(line);
            }
        }
        return paragraphs;
    }

    String statement() {
        return lines.stream().filter(line -> !line.matches("[=~!] .*")).collect(Collectors.joining("\n"));
    }

    List<String> marked(char mark) {
        return lines.stream()
                .filter(line -> line.startsWith(mark + " "))
                .map(line -> line.substring(2))
                .toList();
    }
}
