package dev.vaterite.conformance;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** The ways to store a table of documents, none of which may change an answer. */
enum Layout {
    JSON_LINES(".jsonl", ""),
    UNSHREDDED(".parquet", "SHREDDING none"),
    SHREDDED(".parquet", "SHREDDING auto, ROW_GROUP_SIZE 2");

    private final String extension;
    private final String options;

    Layout(String extension, String options) {
        this.extension = extension;
        this.options = options;
    }

    Path file(Path folder, String table) {
        return folder.resolve(table + extension);
    }

    void write(Connection connection, Path folder, String table, List<String> documents)
            throws IOException, SQLException {
        Path json = Files.write(JSON_LINES.file(folder, table), documents);
        if (this != JSON_LINES) {
            try (Statement statement = connection.createStatement()) {
                statement.execute(
                        "COPY (SELECT v FROM '" + json + "') TO '" + file(folder, table) + "' (" + options + ")");
            }
            Files.delete(json);
        }
    }
}
