package dev.vaterite.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.vaterite.testing.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Takes a script's steps on one connection, with its tables in one layout.
 *
 * @param tablesByName whether the connection is to the folder, where no two files may share a table's name
 */
record ScriptRun(Connection connection, Path folder, Layout layout, boolean tablesByName) {
    private static final Pattern TABLE_PATH = Pattern.compile("(?<=\\s)@(\\w+)");
    private static final Pattern PLANNING_ERROR =
            Pattern.compile("(SYNTAX_ERROR|INVALID_QUERY|UNSUPPORTED|UNKNOWN_\\w+):");

    void run(Paragraph paragraph) throws IOException, SQLException {
        List<String> lines = paragraph.lines();
        String[] head = lines.get(0).split(" ", 2);
        List<String> body = lines.subList(1, lines.size());
        switch (head[0]) {
            case "table" -> {
                Path json = Files.write(Layout.JSON_LINES.file(folder, head[1]), body);
                if (layout.copy(connection, json, layout.file(folder, head[1])) && tablesByName) {
                    Files.delete(json);
                }
            }
            case "file" -> {
                Files.createDirectories(folder.resolve(head[1]).getParent());
                Files.write(folder.resolve(head[1]), body);
            }
            default -> check(withPaths(paragraph.statement()), paragraph);
        }
    }

    private String withPaths(String statement) {
        String sql = TABLE_PATH
                .matcher(statement)
                .replaceAll(table -> Matcher.quoteReplacement("'" + layout.file(folder, table.group(1)) + "'"))
                .replace("$TMP", folder.toString());
        return sql.contains("$CORPUS")
                ? sql.replace("$CORPUS", Shared.path("corpus").toString())
                : sql;
    }

    private void check(String sql, Paragraph paragraph) throws SQLException {
        if (!paragraph.marked('!').isEmpty()) {
            checkError(sql, paragraph.marked('!'));
        } else if (!paragraph.marked('~').isEmpty()) {
            assertThat(String.join("\n", rows(sql))).as("%s", sql).contains(paragraph.marked('~'));
        } else {
            assertThat(rows(sql)).as("%s", sql).isEqualTo(paragraph.marked('='));
        }
    }

    private void checkError(String sql, List<String> parts) {
        SQLException error = catchThrowableOfType(SQLException.class, () -> rows(sql));
        assertThat((Throwable) error).as("the error of %s", sql).isNotNull();
        // An echo of the statement must not count as naming the cause.
        String message = error.getMessage().replace(sql, "");
        assertThat(message).as("%s", sql).doesNotContain("INTERNAL", "Exception", "org.apache");
        parts.forEach(part -> assertThat(message).as("%s", sql).containsIgnoringCase(part));
        if (PLANNING_ERROR.matcher(message).lookingAt() && sql.matches("(?s)(SELECT|WITH).*")) {
            assertThatThrownBy(() -> connection.prepareStatement(sql).close(), "preparing %s", sql)
                    .hasMessage(error.getMessage());
        }
    }

    private List<String> rows(String sql) throws SQLException {
        List<String> lines = new ArrayList<>();
        try (Statement statement = connection.createStatement()) {
            ResultSet rows = statement.execute(sql) ? statement.getResultSet() : null;
            while (rows != null && rows.next()) {
                StringJoiner line = new StringJoiner(" | ");
                for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                    line.add(Objects.requireNonNullElse(rows.getString(column), "NULL"));
                }
                lines.add(line.toString());
            }
        }
        return lines;
    }
}
