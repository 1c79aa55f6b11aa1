package dev.vaterite.differential;

import java.math.BigDecimal;
import java.math.MathContext;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A query's rows in a form that engines agree on. Exact numbers are {@link BigDecimal}s and must be equal; where either
 * engine gives a floating-point number, the two need only be close.
 */
public record Answer(List<List<Object>> rows) {
    private static final double TOLERANCE = 1e-9;
    private static final MathContext SORTED_DIGITS = new MathContext(8);

    public static Answer of(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            List<List<Object>> rows = new ArrayList<>();
            int width = result.getMetaData().getColumnCount();
            while (result.next()) {
                List<Object> row = new ArrayList<>();
                for (int column = 1; column <= width; column++) {
                    row.add(value(result, column));
                }
                rows.add(row);
            }
            return new Answer(rows);
        }
    }

    private static Object value(ResultSet result, int column) throws SQLException {
        Object value = result.getObject(column);
        if (value == null || value instanceof Boolean) {
            return value;
        }
        if (value instanceof Double || value instanceof Float) {
            return ((Number) value).doubleValue();
        }
        if (value instanceof Number) {
            return new BigDecimal(value.toString());
        }
        return switch (result.getMetaData().getColumnType(column)) {
            case Types.TIMESTAMP -> result.getObject(column, LocalDateTime.class);
            case Types.DATE -> result.getObject(column, LocalDate.class).atStartOfDay();
            default -> result.getString(column);
        };
    }

    /** The same rows in an order that depends on their values alone. */
    public Answer sorted() {
        return new Answer(rows.stream()
                .map(row -> Map.entry(row.stream().map(Answer::sortKey).toList().toString(), row))
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .toList());
    }

    private static String sortKey(Object value) {
        if (value instanceof Double number && Double.isFinite(number)) {
            return Math.abs(number) < TOLERANCE ? "0" : sortKey(BigDecimal.valueOf(number));
        }
        return value instanceof BigDecimal number
                ? number.round(SORTED_DIGITS).stripTrailingZeros().toString()
                : String.valueOf(value);
    }

    /** Describes the first row that is not the expected one. */
    public Optional<String> differenceFrom(Answer expected) {
        for (int i = 0; i < Math.max(rows.size(), expected.rows.size()); i++) {
            List<Object> row = i < rows.size() ? rows.get(i) : List.of();
            List<Object> wanted = i < expected.rows.size() ? expected.rows.get(i) : List.of();
            if (row.size() != wanted.size()
                    || !IntStream.range(0, row.size()).allMatch(column -> same(row.get(column), wanted.get(column)))) {
                return Optional.of("row %d of %d is %s, but that of the %d expected is %s"
                        .formatted(i + 1, rows.size(), row, expected.rows.size(), wanted));
            }
        }
        return Optional.empty();
    }

    private static boolean same(Object left, Object right) {
        if (left instanceof BigDecimal one && right instanceof BigDecimal other) {
            return one.compareTo(other) == 0;
        }
        if (left instanceof Number one && right instanceof Number other) {
            return isClose(one.doubleValue(), other.doubleValue());
        }
        return Objects.equals(left, right);
    }

    public static boolean isClose(double one, double other) {
        return Double.compare(one, other) == 0
                || Double.isFinite(one) && Math.abs(one - other) <= TOLERANCE * Math.max(1, Math.abs(one));
    }
}
