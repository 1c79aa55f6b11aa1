package dev.vaterite.reliability;

import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** A connection that is confined to a folder. */
record Sql(Connection connection) implements AutoCloseable {
    static Sql in(Path folder, String... properties) throws SQLException {
        return new Sql(DriverManager.getConnection("jdbc:vaterite:" + folder + ";" + String.join(";", properties)));
    }

    static ErrorCode code(SQLException failure) {
        return ((VateriteException) failure.getCause()).code();
    }

    /** Each row's values, between bars; nothing for a statement that gives a count. */
    List<String> run(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            return run(statement, sql);
        }
    }

    static List<String> run(Statement statement, String sql) throws SQLException {
        List<String> rows = new ArrayList<>();
        if (statement.execute(sql)) {
            ResultSet result = statement.getResultSet();
            int columns = result.getMetaData().getColumnCount();
            while (result.next()) {
                StringJoiner row = new StringJoiner("|");
                for (int column = 1; column <= columns; column++) {
                    row.add(result.getString(column));
                }
                rows.add(row.toString());
            }
        }
        return rows;
    }

    /** Why a statement fails, or null if it does not. */
    ErrorCode refusal(String sql) {
        try {
            run(sql);
            return null;
        } catch (SQLException e) {
            return code(e);
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
