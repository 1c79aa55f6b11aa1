package dev.vaterite.interop;

import dev.vaterite.testing.DuckDb;
import dev.vaterite.variant.Variant;
import java.nio.file.Path;
import java.sql.Array;
import java.sql.Blob;
import java.sql.SQLException;
import java.sql.Struct;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads our files with DuckDB. */
final class DuckDbReader {
    private DuckDbReader() {}

    /** The rows of a query in which {@code @} stands for the table, with values in the classes that we use. */
    static List<List<Object>> query(String sql, Path table) throws SQLException {
        try (DuckDb duck = new DuckDb()) {
            List<List<Object>> rows = new ArrayList<>();
            for (List<Object> theirs : duck.query(sql.replace("@", DuckDb.quote(table)))) {
                List<Object> row = new ArrayList<>();
                for (Object value : theirs) {
                    row.add(toOurs(value));
                }
                rows.add(row);
            }
            return rows;
        }
    }

    private static Object toOurs(Object value) throws SQLException {
        if (value instanceof Array || value instanceof Struct) {
            List<Object> parts = new ArrayList<>();
            for (Object part :
                    value instanceof Array array ? (Object[]) array.getArray() : ((Struct) value).getAttributes()) {
                parts.add(toOurs(part));
            }
            return parts;
        }
        if (value instanceof Map<?, ?> entries) {
            Map<Object, Object> map = new HashMap<>();
            for (Map.Entry<?, ?> entry : entries.entrySet()) {
                map.put(toOurs(entry.getKey()), toOurs(entry.getValue()));
            }
            return map;
        }
        if (value instanceof Blob blob) {
            return blob.getBytes(1, (int) blob.length());
        }
        if (value instanceof OffsetDateTime time) {
            return time.toInstant();
        }
        if (value instanceof org.duckdb.JsonNode json) {
            return Variant.parseJson(json.toString());
        }
        if (value instanceof Float number) {
            return number.doubleValue();
        }
        return value instanceof Byte || value instanceof Short || value instanceof Integer
                ? ((Number) value).longValue()
                : value;
    }
}
