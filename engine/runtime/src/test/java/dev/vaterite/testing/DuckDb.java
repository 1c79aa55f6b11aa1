package dev.vaterite.testing;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** DuckDB, which writes files for the tests and answers their queries. */
public final class DuckDb implements AutoCloseable {
    private final Connection connection = DriverManager.getConnection("jdbc:duckdb:");

    public DuckDb() throws SQLException {
        execute("SET autoinstall_known_extensions = false");
    }

    public static String quote(Path path) {
        return "'" + path.toString().replace("'", "''") + "'";
    }

    public void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    public Path write(String query, Path target, String options) throws SQLException {
        execute("COPY (" + query + ") TO " + quote(target) + " (FORMAT parquet, " + options + ")");
        return target;
    }

    /** The rows, in the form that {@link #comparable} gives. */
    public List<Object> rows(String query) throws SQLException {
        return query(query).stream().map(DuckDb::comparable).toList();
    }

    /** The rows, as DuckDB's driver gives their values. */
    public List<List<Object>> query(String query) throws SQLException {
        List<List<Object>> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            int width = result.getMetaData().getColumnCount();
            while (result.next()) {
                List<Object> row = new ArrayList<>();
                for (int column = 1; column <= width; column++) {
                    row.add(result.getObject(column));
                }
                rows.add(row);
            }
        }
        return rows;
    }

    /** A value from either engine, in a form in which equal values are equal objects. */
    public static Object comparable(Object value) {
        try {
            if (value instanceof java.sql.Array array) {
                return comparable(Arrays.asList((Object[]) array.getArray()));
            } else if (value instanceof java.sql.Struct struct) {
                return comparable(Arrays.asList(struct.getAttributes()));
            } else if (value instanceof java.sql.Blob blob) {
                return comparable(blob.getBinaryStream().readAllBytes());
            }
        } catch (SQLException | IOException e) {
            throw new AssertionError(e);
        }
        if (value instanceof List<?> list) {
            return list.stream().map(DuckDb::comparable).toList();
        } else if (value instanceof Map<?, ?> map) {
            Map<Object, Object> entries = new HashMap<>();
            map.forEach((key, entry) -> entries.put(comparable(key), comparable(entry)));
            return entries;
        } else if (value instanceof byte[] bytes) {
            return HexFormat.of().formatHex(bytes);
        } else if (value instanceof Float || value instanceof Double) {
            return ((Number) value).doubleValue();
        } else if (value instanceof Number number) {
            return new BigDecimal(number.toString());
        } else if (value instanceof java.sql.Timestamp timestamp) {
            return timestamp.toLocalDateTime().toInstant(ZoneOffset.UTC);
        } else if (value instanceof LocalDateTime local) {
            return local.toInstant(ZoneOffset.UTC);
        } else if (value instanceof java.sql.Date date) {
            return date.toLocalDate();
        }
        return value instanceof OffsetDateTime time ? time.toInstant() : value;
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
