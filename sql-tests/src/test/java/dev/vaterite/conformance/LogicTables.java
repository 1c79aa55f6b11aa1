package dev.vaterite.conformance;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Turns sqllogictest's CREATE TABLE, INSERT and DELETE into Parquet files. Statements wait until a query needs them, so a
 * sample pays nothing for the tables and views that come and go between its queries.
 */
final class LogicTables {
    private static final Pattern CHANGE = Pattern.compile(
            "(CREATE TABLE|CREATE VIEW|INSERT INTO|DELETE FROM|DROP TABLE|DROP VIEW)" + "(?: IF EXISTS)? (\\w+) *(.*)");
    private static final Pattern ROW = Pattern.compile("(?:\\((.*)\\) *)?VALUES *\\((.*)\\)");

    private final Connection connection;
    private final Path folder;
    private final List<Change> waiting = new ArrayList<>();
    private final Map<String, Table> tables = new HashMap<>();

    private record Change(String verb, String name, String rest) {}

    private static final class Table {
        final Map<String, String> types = new LinkedHashMap<>();
        final List<String> newRows = new ArrayList<>();
        boolean written;
    }

    LogicTables(Connection connection, Path folder) {
        this.connection = connection;
        this.folder = folder;
    }

    void accept(String sql) {
        if (sql.matches("(CREATE|CREATE UNIQUE|DROP) INDEX .*")) {
            return;
        }
        Matcher parts = CHANGE.matcher(sql);
        if (!parts.matches()) {
            throw new IllegalArgumentException(sql);
        }
        Change change = new Change(parts.group(1), parts.group(2), parts.group(3));
        if (change.verb().startsWith("DROP")) {
            waiting.removeIf(earlier -> earlier.name().equals(change.name()));
        }
        waiting.add(change);
    }

    /** Brings the files and views up to date. */
    void settle() throws IOException, SQLException {
        for (Change change : waiting) {
            apply(change);
        }
        waiting.clear();
        writeNewRows();
    }

    private void apply(Change change) throws IOException, SQLException {
        String name = change.name();
        Matcher row = ROW.matcher(change.rest());
        if (change.verb().equals("CREATE TABLE")) {
            create(name, change.rest());
        } else if (change.verb().equals("INSERT INTO") && row.matches()) {
            insert(tables.get(name), row.group(1), row.group(2));
        } else {
            writeNewRows();
            switch (change.verb()) {
                case "INSERT INTO" -> write(name, "SELECT * FROM " + name + " UNION ALL " + change.rest());
                case "DELETE FROM" ->
                    write(
                            name,
                            "SELECT * FROM " + name + change.rest().replaceFirst("WHERE", " WHERE (")
                                    + ") IS NOT TRUE");
                case "CREATE VIEW" -> execute("CREATE TEMP VIEW " + name + " " + change.rest());
                case "DROP VIEW" -> execute("DROP VIEW IF EXISTS " + name);
                default -> {
                    tables.remove(name);
                    Files.deleteIfExists(folder.resolve(name + ".parquet"));
                }
            }
        }
    }

    private void create(String name, String columns) {
        Table table = new Table();
        for (String column : columns.substring(1, columns.lastIndexOf(')')).split(",")) {
            String[] words = column.strip().split(" +");
            // SQLite's integers have 64 bits.
            table.types.put(words[0], words[1].equals("INTEGER") ? "BIGINT" : words[1]);
        }
        tables.put(name, table);
    }

    private static void insert(Table table, String columns, String values) {
        List<String> names = columns == null ? List.copyOf(table.types.keySet()) : Arrays.asList(columns.split(", *"));
        String[] given = values.split(",");
        StringJoiner row = new StringJoiner(", ", "(", ")");
        table.types.keySet().forEach(name -> row.add(given[names.indexOf(name)]));
        table.newRows.add(row.toString());
    }

    private void writeNewRows() throws SQLException {
        for (Map.Entry<String, Table> entry : tables.entrySet()) {
            Table table = entry.getValue();
            if (table.written && table.newRows.isEmpty()) {
                continue;
            }
            StringJoiner casts = new StringJoiner(", ");
            table.types.forEach((column, type) -> casts.add(
                    "CAST(" + (table.newRows.isEmpty() ? "NULL" : column) + " AS " + type + ") AS " + column));
            String source = table.newRows.isEmpty()
                    ? " WHERE false"
                    : " FROM (VALUES " + String.join(", ", table.newRows) + ") t ("
                            + String.join(", ", table.types.keySet()) + ")";
            String old = table.written ? "SELECT * FROM " + entry.getKey() + " UNION ALL " : "";
            write(entry.getKey(), old + "SELECT " + casts + source);
            table.newRows.clear();
            table.written = true;
        }
    }

    private void write(String name, String query) throws SQLException {
        execute("COPY (" + query + ") TO '" + name + ".parquet' (OVERWRITE true)");
    }

    private void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
