package dev.vaterite.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.runtime.context.Counter;
import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.variant.Variant;
import java.io.IOException;
import java.io.StringReader;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.sql.BatchUpdateException;
import java.sql.Date;
import java.sql.JDBCType;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StatementTest extends Connected {
    @Test
    void parametersComeBackAsTheyWent() throws SQLException {
        PreparedStatement echo = connection.prepareStatement("SELECT ?");
        for (Object value : List.of(
                true,
                7,
                Long.MIN_VALUE,
                0.1f,
                0.1,
                new BigDecimal("0.0500"),
                "it's",
                UUID.randomUUID(),
                LocalDate.of(1, 1, 1),
                LocalTime.MAX,
                LocalDateTime.parse("2024-03-10T02:30:00.123456789"),
                Instant.EPOCH,
                OffsetDateTime.parse("2024-03-01T08:00Z"),
                Date.valueOf("1500-02-01"),
                Time.valueOf("10:11:12"),
                Timestamp.valueOf("2024-03-01 10:34:56.123456789"),
                Duration.ofHours(30),
                Variant.fromJava(Map.of("a", 1)),
                new byte[] {1})) {
            echo.setObject(1, value, Types.OTHER);
            assertThat((Object) onFirst(echo.executeQuery()).getObject(1, value.getClass()))
                    .isEqualTo(value);
        }
    }

    @Test
    void parametersAreConverted() throws SQLException {
        PreparedStatement echo = connection.prepareStatement("SELECT ?, ?, ?, ?, ?, ?");
        echo.setObject(1, "12", JDBCType.INTEGER);
        echo.setBigDecimal(2, new BigDecimal("1E+3"));
        echo.setBigDecimal(3, new BigDecimal("1E+60"));
        echo.setCharacterStream(4, new StringReader("abcdef"), 3);
        echo.setArray(5, connection.createArrayOf("bigint", new Object[] {1, null, "3"}));
        assertFails("22023", echo::executeQuery);
        echo.setNull(6, Types.INTEGER);
        ResultSet row = onFirst(echo.executeQuery());
        assertThat(Arrays.asList(
                        row.getObject(1),
                        row.getObject(2),
                        row.getObject(3),
                        row.getObject(4),
                        row.getArray(5).getArray(),
                        row.getObject(6)))
                .containsExactly(12, new BigDecimal("1000"), 1e60, "abc", new Long[] {1L, null, 3L}, null);
    }

    @Test
    void aTimestampIsAnInstantWhereOneIsWanted() throws SQLException {
        statement.execute("SET time_zone = 'Asia/Tokyo'");
        PreparedStatement same = connection.prepareStatement("SELECT '2024-03-01T08:00:00Z'::timestamptz = ?");
        same.setTimestamp(1, Timestamp.from(Instant.parse("2024-03-01T08:00:00Z")));
        assertThat(onFirst(same.executeQuery()).getBoolean(1)).isTrue();
    }

    @Test
    void aPreparedStatementIsDescribedBeforeItRuns() throws SQLException {
        PreparedStatement query = connection.prepareStatement("SELECT v FROM events WHERE v:id::bigint = ?");
        assertThat(query.getMetaData().getColumnTypeName(1)).isEqualTo("VARIANT");
        assertThat(query.getParameterMetaData().getParameterType(1)).isEqualTo(Types.BIGINT);
        assertThat(connection.prepareStatement("SET threads = 1").getMetaData()).isNull();
        assertFails("55000", () -> query.executeQuery("SELECT 1"));
    }

    @Test
    void theWrongMethodRunsNothing() {
        assertFails("42000", () -> statement.executeQuery("COPY (SELECT 1) TO 'one.csv'"));
        assertThat(folder.resolve("one.csv")).doesNotExist();
        assertFails("42000", () -> statement.executeUpdate("SELECT 1"));
    }

    @Test
    void aBatchStopsAtItsFirstFailure() throws SQLException {
        statement.addBatch("COPY (SELECT * FROM events) TO 'a.parquet'");
        statement.addBatch("DROP VIEW missing");
        statement.addBatch("COPY (SELECT 1) TO 'b.csv'");
        assertThat(((BatchUpdateException) assertFails("42P01", statement::executeBatch)).getUpdateCounts())
                .containsExactly(3);
        assertThat(folder.resolve("b.csv")).doesNotExist();
        assertThat(statement.executeBatch()).isEmpty();

        PreparedStatement copy = connection.prepareStatement(
                "COPY (SELECT * FROM range(9) t(i) WHERE i < ?) TO 'c.csv' (OVERWRITE true)");
        for (int limit : new int[] {2, 5}) {
            copy.setInt(1, limit);
            copy.addBatch();
        }
        assertThat(copy.executeBatch()).containsExactly(2, 5);
    }

    @Test
    void maxRowsEndsAnEndlessScan() throws SQLException {
        statement.setMaxRows(2);
        assertThat(lines(statement.executeQuery("SELECT i FROM range(1000000000000) t(i)"), "i"))
                .containsExactly("0", "1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM (SELECT v:id FROM events) t WHERE 1=0",
                "SELECT * FROM events WHERE 1 <> 1 LIMIT 0",
                "SELECT * FROM (SELECT count(*) FROM events) t WHERE (0 = 1)"
            })
    void aProbeReadsNothing(String probe) throws SQLException, IOException {
        Files.writeString(folder.resolve("events.jsonl"), "not JSON");
        assertThat(statement.executeQuery(probe).next()).isFalse();
        assertThat(statement.unwrap(QueryContext.class).counted(Counter.BYTES_READ))
                .isZero();
    }

    @Test
    void runsWhatTableauWrites() throws SQLException {
        assertThat(lines(statement.executeQuery("""
                SELECT COUNT(1) AS "n", {fn UCASE('a')} AS "u" FROM "main"."events" "events"
                WHERE {d '2024-03-01'} < {ts '2024-03-01 10:00:00'} GROUP BY 2 HAVING (COUNT(1) > 0)"""), "n", "u")).containsExactly("3 A");
        assertFails("42601", () -> statement.execute("CREATE LOCAL TEMPORARY TABLE \"#Tableau_1\" (\"COL\" INTEGER)"));
        assertThat(firstRow("SELECT 1").getInt(1)).isEqualTo(1);
    }

    @Test
    void quotesNamesAndText() throws SQLException {
        for (String text : List.of("plain", "select", "it's \"x\"\\")) {
            assertThat(firstRow("SELECT " + statement.enquoteLiteral(text) + " AS "
                                    + statement.enquoteIdentifier(text, false))
                            .getString(text))
                    .isEqualTo(text);
        }
    }

    @Test
    void skippedRowsAreAWarning() throws SQLException, IOException {
        Files.writeString(folder.resolve("bad.jsonl"), "1\n{\n");
        assertThat(lines(statement.executeQuery("SELECT * FROM read_json('bad.jsonl', on_error => 'skip')"), "v"))
                .containsExactly("1");
        assertThat(statement.getWarnings().getMessage()).isEqualTo("skipped 1 bad JSON row");
        statement.clearWarnings();
        assertThat((Throwable) statement.getWarnings()).isNull();
    }

    @Test
    void closesOnCompletionOnlyWhenTheProgramClosesTheResult() throws SQLException {
        statement.closeOnCompletion();
        ResultSet first = statement.executeQuery("SELECT 1");
        ResultSet second = statement.executeQuery("SELECT 2");
        first.close();
        assertThat(statement.isClosed()).isFalse();
        second.close();
        assertFails("55000", () -> statement.execute("SELECT 3"));
    }

    @Test
    void textThatIsSaidToBeDecimalIsANumber() throws SQLException {
        PreparedStatement matching = connection.prepareStatement("SELECT count(*) FROM events WHERE v:id = ?");
        matching.setObject(1, "1.0", Types.DECIMAL);
        assertThat(onFirst(matching.executeQuery()).getInt(1)).isOne();
        matching.setObject(1, "1.04", Types.NUMERIC, 1);
        assertThat(onFirst(matching.executeQuery()).getInt(1)).isOne();
        assertFails("22018", () -> matching.setObject(1, "x", Types.DECIMAL));
    }

    @Test
    void everyNameThatMetadataListsCanBeQuoted() throws IOException, SQLException {
        Files.writeString(folder.resolve("two\nlines.jsonl"), "{\"a\\\"\\r\\nb\": 7}");
        ResultSet column = onFirst(connection.getMetaData().getColumns(null, "flat", "two%", "a%"));
        assertThat(firstRow("SELECT " + statement.enquoteIdentifier(column.getString("COLUMN_NAME"), true)
                                + " FROM flat." + statement.enquoteIdentifier(column.getString("TABLE_NAME"), true))
                        .getInt(1))
                .isEqualTo(7);
    }

    @Test
    void datesMayLieWithinAParameter() throws SQLException {
        PreparedStatement echo = connection.prepareStatement("SELECT ?");
        echo.setObject(1, Map.of("a", List.of(Timestamp.valueOf("2024-03-01 10:00:00"), new Date[] {
            Date.valueOf("2024-03-02"), null
        })));
        assertThat(onFirst(echo.executeQuery()).getString(1))
                .isEqualTo("{\"a\":[\"2024-03-01T10:00:00\",[\"2024-03-02\",null]]}");
    }
}
