package dev.vaterite.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.variant.Variant;
import java.sql.Array;
import java.sql.JDBCType;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.List;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;

class ResultSetTest extends Connected {
    @Test
    void everyTypeIsDescribedAndGivesItsClass() throws SQLException {
        ResultSet row = firstRow("""
                SELECT true, 1::tinyint, 1::smallint, 1, 1::bigint, 1.50, 1::real, 1e0, 'a', X'01', DATE '2024-03-01',
                  TIME '10:00:00', TIMESTAMP '2024-03-01 10:00:00', '2024-03-01T10:00:00Z'::timestamptz, parse_json('1'),
                  '00000000-0000-0000-0000-000000000001'::uuid, INTERVAL '1' DAY, ARRAY[1], map('a', 1), ROW(1, 2)""");
        ResultSetMetaData columns = row.getMetaData();
        List<String> types = new ArrayList<>();
        for (int i = 1; i <= columns.getColumnCount(); i++) {
            assertThat(row.getObject(i).getClass().getName()).isEqualTo(columns.getColumnClassName(i));
            assertThat(columns.getPrecision(i)).isPositive();
            types.add(JDBCType.valueOf(columns.getColumnType(i)).name());
        }
        assertThat(String.join(" ", types))
                .isEqualTo("BOOLEAN TINYINT SMALLINT INTEGER BIGINT DECIMAL REAL DOUBLE VARCHAR VARBINARY DATE TIME"
                        + " TIMESTAMP TIMESTAMP" + " VARCHAR".repeat(6));
        assertThat(columns.getColumnTypeName(14)).isEqualTo("TIMESTAMP WITH TIME ZONE");
        assertThat(columns.getColumnTypeName(15)).isEqualTo("VARIANT");
        assertThat(List.of(columns.getPrecision(6), columns.getScale(6))).containsExactly(3, 2);
    }

    @Test
    void gettersCastEachRowByItself() throws SQLException {
        ResultSet rows = firstRow("SELECT v:id AS id, v:name AS name FROM events");
        assertThat(rows.getInt("ID")).isEqualTo(1);
        assertThat(rows.getObject(1, int.class)).isEqualTo(1);
        assertThat(rows.getObject("name")).isEqualTo("\"é\"");
        assertThat(rows.getObject(2, Variant.class).toJava()).isEqualTo("é");
        rows.next();
        assertFails("22003", () -> rows.getInt(1));
        assertThat(rows.getBigDecimal(1)).isEqualTo("5000000000");
        assertThat(rows.getString(2)).isEqualTo("null");
        assertThat(rows.getLong(2)).isZero();
        assertThat(rows.wasNull()).isTrue();
        rows.next();
        assertFails("22018", () -> rows.getLong(1));
        assertFails("22018", () -> rows.getBigDecimal(1));
        assertThat(rows.getString(2)).isNull();
    }

    @Test
    void timesKeepTheirFieldsAndNanoseconds() throws SQLException {
        ResultSet row = firstRow(
                "SELECT DATE '1500-02-01', '2024-03-01 10:34:56.123456789'::timestamp(9), '2024-03-01T10:00:00+02:00'::timestamptz");
        assertThat(row.getDate(1)).hasToString("1500-02-01");
        assertThat(row.getObject(1, LocalDate.class)).isEqualTo("1500-02-01");
        assertThat(row.getTimestamp(2)).hasToString("2024-03-01 10:34:56.123456789");
        Calendar tokyo = Calendar.getInstance(TimeZone.getTimeZone("Asia/Tokyo"));
        assertThat(row.getTimestamp(2, tokyo).toInstant()).isEqualTo("2024-03-01T01:34:56.123456789Z");
        assertThat(row.getTimestamp(3, tokyo).toInstant()).isEqualTo("2024-03-01T08:00:00Z");
        assertThat(row.getObject(3, OffsetDateTime.class)).hasToString("2024-03-01T08:00Z");
    }

    @Test
    void arraysComeAsArraysAndAsRows() throws SQLException {
        ResultSet row = firstRow("SELECT ARRAY[1, NULL, 3], v:tags, v:missing, v:id FROM events");
        Array numbers = row.getArray(1);
        assertThat(numbers.getBaseType()).isEqualTo(Types.INTEGER);
        assertThat((Integer[]) numbers.getArray()).containsExactly(1, null, 3);
        assertThat(lines(numbers.getResultSet(2, 5), "INDEX", "VALUE")).containsExactly("2 null", "3 3");
        assertThat((String[]) row.getArray(2).getArray(1, 1)).containsExactly("\"a\"");
        assertThat(row.getArray(3)).isNull();
        assertFails("22018", () -> row.getArray(4));
        numbers.free();
        assertFails("55000", numbers::getArray);
    }

    @Test
    void knowsItsPositionAcrossBatches() throws SQLException {
        ResultSet rows = statement.executeQuery("SELECT * FROM range(10000)");
        assertThat(rows.isBeforeFirst()).isTrue();
        assertFails("24000", () -> rows.getLong(1));
        for (int i = 1; i <= 10_000; i++) {
            rows.next();
            assertThat(rows.isLast()).isEqualTo(i == 10_000);
            assertThat(rows.getString(1)).isEqualTo(Long.toString(rows.getLong(1)));
            assertThat(rows.getRow()).isEqualTo(rows.getInt(1) + 1).isEqualTo(i);
        }
        assertThat(rows.next()).isFalse();
        assertThat(rows.isAfterLast()).isTrue();

        ResultSet empty = statement.executeQuery("SELECT 1 WHERE false");
        assertThat(List.of(empty.isBeforeFirst(), empty.next(), empty.isAfterLast()))
                .containsOnly(false);
    }

    @Test
    void anExactLabelWinsAndAWrongOneSuggests() throws SQLException {
        ResultSet row = firstRow("SELECT 1 AS total, 2 AS \"TOTAL\"");
        assertThat(List.of(row.getInt("TOTAL"), row.getInt("Total"))).containsExactly(2, 1);
        assertThat(assertFails("42703", () -> row.getInt("totl")).getMessage()).contains("total");
        assertFails("22023", () -> row.getInt(3));
    }

    @Test
    void aFailedResultNeverSeemsComplete() throws SQLException {

        ResultSet rows = statement.executeQuery("SELECT 1 / (i - 9000) FROM range(10000) t(i)");
        assertFails("22012", () -> {
            while (rows.next()) {
                rows.getLong(1);
            }
        });
        assertFails("22012", rows::next);
    }
}
