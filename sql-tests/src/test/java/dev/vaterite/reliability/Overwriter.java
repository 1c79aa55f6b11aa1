package dev.vaterite.reliability;

import dev.vaterite.variant.ErrorCode;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;

/** Replaces a file, a folder and a view with one numbered version after another. */
final class Overwriter {
    static final int ROWS = 3000;
    static final List<String> TABLES = List.of("one", "parts", "saved");

    private Overwriter() {}

    /** It avoids zstd, which could not unpack its library under a limit on the size of files. */
    static String statement(String table, int version, int rows) {
        String query = "SELECT " + version + " AS version, i % 3 AS part, md5(i::varchar) AS text FROM range(" + rows
                + ") AS r(i)";
        return switch (table) {
            case "one" -> "COPY (" + query + ") TO 'one.parquet' (COMPRESSION gzip, OVERWRITE true)";
            case "parts" -> "COPY (" + query + ") TO 'parts' (PARTITION_BY (part), COMPRESSION gzip, OVERWRITE true)";
            default -> "CREATE OR REPLACE VIEW saved AS " + query + " WHERE i::varchar <> '" + "x".repeat(rows) + "'";
        };
    }

    /** Takes the folder, the first and last versions and their rows. It prints how each statement ended. */
    public static void main(String[] arguments) throws SQLException {
        try (Sql sql = Sql.in(Path.of(arguments[0]))) {
            for (int version = Integer.parseInt(arguments[1]); version <= Integer.parseInt(arguments[2]); version++) {
                for (String table : TABLES) {
                    ErrorCode refusal = sql.refusal(statement(table, version, Integer.parseInt(arguments[3])));
                    System.out.println(table + " " + version + " " + (refusal == null ? "written" : refusal));
                }
            }
        }
    }
}
