package dev.vaterite.differential;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** Opens the two engines that tests compare. */
public final class Engines {
    private Engines() {}

    /** An empty DuckDB in memory, which installs nothing. */
    public static Connection duckDb() throws SQLException {
        Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        execute(connection, "SET autoinstall_known_extensions = false");
        execute(connection, "SET parquet_metadata_cache = true");
        return connection;
    }

    /** Properties are written {@code name=value}. */
    public static Connection vaterite(Path folder, String... properties) throws SQLException {
        return DriverManager.getConnection(
                "jdbc:vaterite:" + folder + (properties.length == 0 ? "" : ";" + String.join(";", properties)));
    }

    public static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** A path as an SQL string. */
    public static String quote(Path path) {
        return "'" + path.toString().replace("'", "''") + "'";
    }
}
