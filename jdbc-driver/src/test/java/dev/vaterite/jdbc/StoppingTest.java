package dev.vaterite.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.vaterite.runtime.context.QueryContext;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class StoppingTest extends Connected {
    /** Far above the 200 ms that an idle machine keeps to, so that a busy one passes. */
    private static final Duration PATIENCE = Duration.ofMillis(Long.getLong("stop.millis", 3000));

    private static final List<String> LONG_QUERIES = List.of(
            ENDLESS,
            "SELECT i FROM range(1000000000000) t(i) WHERE i % 7 = 9",
            "SELECT i FROM range(1000000000000) t(i) ORDER BY i % 1001, i DESC",
            "SELECT i, count(*) FROM range(1000000000000) t(i) GROUP BY i",
            "SELECT count(*) FROM range(1000000) a(i), range(1000000) b(j) WHERE i + j < 0",
            "SELECT max(n) FROM (SELECT row_number() OVER (ORDER BY i DESC) AS n FROM range(1000000000000) t(i))",
            "WITH RECURSIVE t(i) AS (SELECT 1::bigint UNION ALL SELECT i + 1 FROM t) SELECT max(i) FROM t",
            "COPY (SELECT i FROM range(1000000000000) t(i)) TO 'endless.parquet'");

    static List<String> longQueries() {
        return LONG_QUERIES;
    }

    @ParameterizedTest
    @MethodSource("longQueries")
    void cancelStopsAnyQuery(String sql) throws Exception {
        assertStops(sql, statement::cancel);
        assertThat(firstRow("SELECT 1").getInt(1)).isEqualTo(1);
        assertThat(folder.toFile().list()).containsExactly("events.jsonl");
    }

    @Test
    void closingTheStatementStopsIt() throws Exception {
        assertStops(ENDLESS, statement::close);
    }

    @Test
    void closingTheConnectionStopsIt() throws Exception {
        assertStops(ENDLESS, connection::close);
    }

    @Test
    void abortStopsIt() throws Exception {
        assertStops(ENDLESS, () -> connection.abort(CompletableFuture::runAsync));
        assertThat(connection.isClosed()).isTrue();
    }

    @Test
    void closingAResultStopsAWaitingReader() throws Exception {
        ResultSet rows = firstRow("SELECT i FROM range(1000000000000) t(i) WHERE i % 1000000000000 = 0");
        CompletableFuture<SQLException> reader =
                CompletableFuture.supplyAsync(() -> catchThrowableOfType(SQLException.class, rows::next));
        Thread.sleep(50);
        rows.close();
        assertThat(reader.get(PATIENCE.toMillis(), TimeUnit.MILLISECONDS).getSQLState())
                .isIn("57014", "55000");
    }

    @Test
    void aTimeoutStopsIt() throws SQLException {
        statement.setQueryTimeout(1);
        long started = System.nanoTime();
        assertThat((Throwable) assertFails("57014", () -> statement.execute(ENDLESS)))
                .isInstanceOf(SQLTimeoutException.class);
        assertThat(Duration.ofNanos(System.nanoTime() - started))
                .isBetween(Duration.ofSeconds(1), PATIENCE.plusSeconds(1));
    }

    private void assertStops(String sql, AutoCloseable stop) throws Exception {
        connection.prepareStatement(sql).close();
        CompletableFuture<SQLException> running =
                CompletableFuture.supplyAsync(() -> assertFails("57014", () -> statement.execute(sql)));
        while (!statement.isWrapperFor(QueryContext.class)) {
            Thread.sleep(1);
        }
        Thread.sleep(Long.getLong("stop.after.millis", 150));
        long started = System.nanoTime();
        stop.close();
        running.get(1, TimeUnit.MINUTES);
        assertThat(Duration.ofNanos(System.nanoTime() - started)).isLessThan(PATIENCE);
    }
}
