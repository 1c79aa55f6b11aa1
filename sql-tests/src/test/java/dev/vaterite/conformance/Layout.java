package dev.vaterite.conformance;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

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

    /** Copies JSON Lines into this layout, and says whether that took another file. */
    boolean copy(Connection connection, Path json, Path target) throws SQLException {
        if (this == JSON_LINES) {
            return false;
        }
        try (Statement statement = connection.createStatement()) {
            statement.execute("COPY (SELECT v FROM '" + json + "') TO '" + target + "' (" + options + ")");
        }
        return true;
    }
}
