package dev.vaterite.conformance;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/**
 * A query of sqllogictest.
 *
 * @param types how each column is printed: as an Integer, a Real or Text
 * @param sort nosort, rowsort or valuesort
 * @param expected one value a line, or one line with their number and hash
 */
record LogicQuery(String sql, String types, String sort, List<String> expected) implements LogicScript.Step {
    /** What a query gave in the form of {@code expected}, or else its error. */
    record Answer(List<String> values, String error) {}

    LogicQuery withSql(String replaced) {
        return new LogicQuery(replaced, types, sort, expected);
    }

    Answer ask(Connection connection) {
        try (Statement statement = connection.createStatement()) {
            Stream<String> values = rows(statement.executeQuery(sql)).stream().flatMap(Arrays::stream);
            List<String> ordered = (sort.equals("valuesort") ? values.sorted() : values).toList();
            boolean hashed = expected.size() == 1 && expected.get(0).contains(" values hashing to ");
            return new Answer(hashed ? List.of(hash(ordered)) : ordered, "");
        } catch (SQLException e) {
            return new Answer(null, e.getMessage());
        }
    }

    boolean accepts(Answer answer) {
        return expected.equals(answer.values());
    }

    private List<String[]> rows(ResultSet result) throws SQLException {
        List<String[]> rows = new ArrayList<>();
        int width = result.getMetaData().getColumnCount();
        while (result.next()) {
            String[] row = new String[width];
            for (int i = 0; i < width; i++) {
                row[i] = print(result.getObject(i + 1), types.charAt(i));
            }
            rows.add(row);
        }
        if (sort.equals("rowsort")) {
            rows.sort(Arrays::compare);
        }
        return rows;
    }

    /** As the suite's own runner prints through SQLite, which takes a word for the number 0. */
    private static String print(Object value, char type) {
        if (value == null) {
            return "NULL";
        }
        if (type == 'T') {
            return value.toString();
        }
        BigDecimal number = value instanceof Number ? new BigDecimal(value.toString()) : BigDecimal.ZERO;
        return (type == 'I' ? number.setScale(0, RoundingMode.DOWN) : number.setScale(3, RoundingMode.HALF_UP))
                .toPlainString();
    }

    private static String hash(List<String> values) {
        try {
            MessageDigest digest = MessageDigest.getInstance("MD5");
            values.forEach(value -> digest.update((value + "\n").getBytes(StandardCharsets.UTF_8)));
            return values.size() + " values hashing to " + HexFormat.of().formatHex(digest.digest());
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
