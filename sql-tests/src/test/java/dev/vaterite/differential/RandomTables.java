package dev.vaterite.differential;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Three small tables of NULLs, repeats and edge values, and one of several batches, stored for each engine. Each column
 * has a twin, {@code raw_name}, which over documents is the path without its cast.
 */
final class RandomTables {
    static final int FEWEST_ROWS = 6;

    private static final List<Scope.Value> COLUMNS = Stream.of(
                    "id I", "i I", "j I", "w W", "n N", "f F", "s S", "b B", "d D", "m M")
            .map(column -> column.split(" "))
            .map(column -> new Scope.Value(column[0], Sort.of(column[1].charAt(0))))
            .toList();

    static final List<RandomQueries.Table> TABLES = List.of(
            new RandomQueries.Table("a", COLUMNS, 1, 30),
            new RandomQueries.Table("b", COLUMNS, 1, 13),
            new RandomQueries.Table("c", COLUMNS, 1, FEWEST_ROWS));

    static final RandomQueries.Table LARGE = new RandomQueries.Table("large", COLUMNS, 1, 6000);

    private final Map<String, String> selects = new LinkedHashMap<>();

    RandomTables(long seed) {
        Dice dice = new Dice(seed);
        for (RandomQueries.Table table : TABLES) {
            List<Integer> nullsInTen = COLUMNS.stream()
                    .map(column -> dice.pick(List.of(0, 0, 1, 2, 2, 3, 5, 9)))
                    .toList();
            List<String> rows = new ArrayList<>();
            for (int id = 0; id < table.mostRows(); id++) {
                StringBuilder row = new StringBuilder("(" + id);
                for (int column = 1; column < COLUMNS.size(); column++) {
                    Sort sort = COLUMNS.get(column).sort();
                    row.append(", ")
                            .append(
                                    dice.below(10) < nullsInTen.get(column)
                                            ? sort.nullLiteral()
                                            : dice.pick(sort.literals));
                }
                rows.add(row + ")");
            }
            selects.put(
                    table.sql(),
                    "SELECT %s FROM (VALUES %s) t (%s)"
                            .formatted(list("%1$s::%2$s AS %1$s"), String.join(", ", rows), list("%s")));
        }
        selects.put(LARGE.sql(), """
                SELECT id + 30 * copy AS id, i, j + copy %% 40 AS j, w, n, f, s || repeat('x', (copy %% 7)::int) AS s, b, d, m
                FROM (%s) t, range(200) copies (copy)""".formatted(selects.get("a")));
    }

    /** Makes a comparison that starts with a column use its twin, where JSON keeps the column's type. */
    static String uncast(String condition) {
        return condition.replaceFirst("^\\((t\\d+)\\.(id|[ijwnsb]) (=|<>|<|<=|>|>=|IN|NOT IN) ", "($1.raw_$2 $3 ");
    }

    private static String withTwins(String select) {
        return "SELECT *, " + list("%1$s AS raw_%1$s") + " FROM (" + select + ") t";
    }

    private static int rowGroupSize(String table) {
        return table.equals(LARGE.sql()) ? 4500 : 4;
    }

    /** Formats each column's name and type. Column {@code i} is narrower than the other integers. */
    private static String list(String format) {
        return COLUMNS.stream()
                .map(column ->
                        format.formatted(column.sql(), column.sql().equals("i") ? "INTEGER" : column.sort().type))
                .collect(Collectors.joining(", "));
    }

    Connection inDuckDb() throws SQLException {
        Connection connection = Engines.duckDb();
        Engines.execute(connection, "SET integer_division = true");
        Engines.execute(connection, "SET threads = 1");
        for (Map.Entry<String, String> table : selects.entrySet()) {
            Engines.execute(connection, "CREATE TABLE " + table.getKey() + " AS " + withTwins(table.getValue()));
        }
        return connection;
    }

    Connection asColumns(Path folder) throws IOException, SQLException {
        Connection connection = Engines.vaterite(Files.createDirectories(folder), "threads=3");
        for (Map.Entry<String, String> table : selects.entrySet()) {
            Engines.execute(
                    connection,
                    "COPY (%s) TO '%s.parquet' (ROW_GROUP_SIZE %d)"
                            .formatted(withTwins(table.getValue()), table.getKey(), rowGroupSize(table.getKey())));
        }
        return connection;
    }

    /** Shredded, unshredded and as JSON, by turns. NULL is a missing key in half of the rows, and a variant null in the rest. */
    Connection asDocuments(Path folder, int turn) throws IOException, SQLException {
        List<String> forms =
                List.of("parquet' (ROW_GROUP_SIZE %d)", "parquet' (ROW_GROUP_SIZE %d, SHREDDING none)", "jsonl'");
        Connection connection = Engines.vaterite(Files.createDirectories(folder), "threads=1");
        int form = turn;
        for (Map.Entry<String, String> table : selects.entrySet()) {
            Engines.execute(connection, """
                    COPY (SELECT if(v:id %% 2 = 0, v, variant_strip_nulls(v)) AS v FROM (SELECT variant_object(%s) AS v FROM (%s)))
                    TO '%s_documents.%s""".formatted(
                            list("'%1$s', %1$s"),
                            table.getValue(),
                            table.getKey(),
                            forms.get(form++ % forms.size()).formatted(rowGroupSize(table.getKey()))));
            Engines.execute(
                    connection,
                    "CREATE VIEW %1$s AS SELECT %2$s FROM %1$s_documents"
                            .formatted(table.getKey(), list("v:%1$s::%2$s AS %1$s, v:%1$s AS raw_%1$s")));
        }
        // So that queries over the large table spill.
        Engines.execute(connection, "SET memory_limit = '1MB'");
        return connection;
    }
}
