package dev.vaterite.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A connection to a fresh folder that holds the table {@code events}. */
abstract class Connected {
    static final String ENDLESS = "SELECT count(*) FROM range(1000000000000) t(i) WHERE i % 7 = 9";

    @TempDir
    Path folder;

    Connection connection;
    Statement statement;

    @BeforeEach
    void connect() throws IOException, SQLException {
        Files.writeString(folder.resolve("events.jsonl"), """
                {"id": 1, "name": "é", "tags": ["a", null, 3]}
                {"id": 5000000000, "name": null}
                {"id": "x"}
                """);
        connection = open("");
        statement = connection.createStatement();
    }

    @AfterEach
    void disconnect() throws SQLException {
        connection.close();
    }

    Connection open(String properties) throws SQLException {
        return DriverManager.getConnection("jdbc:vaterite:" + folder + properties);
    }

    ResultSet firstRow(String sql) throws SQLException {
        return onFirst(statement.executeQuery(sql));
    }

    static ResultSet onFirst(ResultSet rows) throws SQLException {
        assertThat(rows.next()).isTrue();
        return rows;
    }

    /** Some columns of each row, as text between spaces. */
    static List<String> lines(ResultSet rows, String... labels) throws SQLException {
        List<String> lines = new ArrayList<>();
        try (rows) {
            while (rows.next()) {
                List<String> values = new ArrayList<>();
                for (String label : labels) {
                    values.add(rows.getString(label));
                }
                lines.add(String.join(" ", values));
            }
        }
        return lines;
    }

    static SQLException assertFails(String state, ThrowingCallable call) {
        SQLException error = catchThrowableOfType(SQLException.class, call);
        assertThat((Throwable) error).isNotNull();
        assertThat(error.getSQLState()).as(error.getMessage()).isEqualTo(state);
        return error;
    }
}
