package dev.vaterite.benchmark;

import dev.vaterite.differential.Engines;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;

/** Prints the rows of one statement in DuckDB, as the least that a command line on its JDBC driver would do. */
final class DuckDbPrinter {
    private DuckDbPrinter() {}

    public static void main(String[] arguments) throws IOException, SQLException {
        try (Connection connection = Engines.duckDb();
                ResultSet rows = connection.createStatement().executeQuery(arguments[0]);
                Writer out = new BufferedWriter(new OutputStreamWriter(System.out, StandardCharsets.UTF_8))) {
            int width = rows.getMetaData().getColumnCount();
            while (rows.next()) {
                for (int column = 1; column <= width; column++) {
                    out.append(rows.getString(column)).append(column < width ? ',' : '\n');
                }
            }
        }
    }
}
