package dev.vaterite.docs;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A runnable piece of a page, with the output that a {@code text} block right after it shows, or null. */
record Example(String language, String code, String shown) {
    private static final Pattern BLOCK =
            Pattern.compile("(?ms)^```([^\\n]*)\\n(.*?)^```\\n(?:\\s*^```text\\n(.*?)^```$)?");
    private static final Pattern TABLE_CELL = Pattern.compile("(?m)\\| `((?:SELECT|COPY) [^`]+)` \\|$");

    /** A block whose language is followed by {@code sketch} has another language, and so is not run. */
    static List<Example> in(String page, String language) {
        return BLOCK.matcher(page)
                .results()
                .filter(block -> block.group(1).equals(language))
                .map(block -> new Example(language, block.group(2), block.group(3)))
                .toList();
    }

    /** The statements that end a row of a table. */
    static List<Example> inLastColumns(String page) {
        return TABLE_CELL.matcher(page).results().map(Example::ofCell).toList();
    }

    private static Example ofCell(MatchResult cell) {
        return new Example("sql", cell.group(1), null);
    }
}
