package dev.vaterite.cli;

import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.StringJoiner;

/** Runs the statements given as arguments and prints their rows. */
public final class Main {
    private Main() {}

    public static void main(String[] statements) {
        PrintWriter out = new PrintWriter(System.out, false, StandardCharsets.UTF_8);
        try (Connection connection = DriverManager.getConnection("jdbc:vaterite:");
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                if (statement.execute(sql)) {
                    print(statement.getResultSet(), out);
                }
                out.flush();
            }
        } catch (SQLException e) {
            System.err.println(e.getMessage());
            System.exit(1);
        }
    }

    private static void print(ResultSet rows, PrintWriter out) throws SQLException {
        while (rows.next()) {
            StringJoiner line = new StringJoiner(" | ");
            for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                line.add(rows.getString(column));
            }
            out.println(line);
        }
    }
}
