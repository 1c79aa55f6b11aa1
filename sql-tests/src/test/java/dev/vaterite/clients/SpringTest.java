package dev.vaterite.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Map;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.jdbc.BadSqlGrammarException;
import org.springframework.jdbc.core.DataClassRowMapper;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.namedparam.NamedParameterJdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

class SpringTest extends WithVisits {
    private static final Instant FIRST = Instant.parse("2024-03-01T02:30:00.123456Z");

    record Visit(int id, String city, BigDecimal paid, Instant instant, LocalDateTime clock, LocalDate since) {}

    @Test
    void mapsRowsToRecords() throws Exception {
        assertThat(new JdbcTemplate(dataSource())
                        .query("SELECT * FROM visits WHERE id <> ?", new DataClassRowMapper<>(Visit.class), 2))
                .containsExactly(
                        new Visit(
                                1,
                                "İzmir",
                                new BigDecimal("10.50"),
                                FIRST,
                                LocalDateTime.ofInstant(FIRST, ZoneOffset.UTC),
                                LocalDate.of(2024, 3, 1)),
                        new Visit(3, null, null, null, null, null));
    }

    @Test
    void valuesFindTheirOwnRow() throws Exception {
        JdbcTemplate jdbc = new JdbcTemplate(dataSource());
        Map<String, Object> row = jdbc.queryForMap("SELECT city, paid, instant, clock, since FROM visits LIMIT 1");
        assertThat(row.values().toString()).contains("2024-03-01 02:30:00.123456, 2024-03-01");
        assertThat(row).containsEntry("instant", Timestamp.from(FIRST));
        assertThat(new NamedParameterJdbcTemplate(jdbc).queryForList("""
                SELECT id FROM visits
                WHERE city = :city AND paid = :paid AND instant = :instant AND clock = :clock AND since = :since""", row, Long.class))
                .containsExactly(1L);
        assertThat(jdbc.queryForObject("SELECT count(*) FROM log WHERE v:city = ?", Integer.class, (Object) null))
                .isZero();
    }

    @Test
    void fillsARowSet() throws Exception {
        var rows = new JdbcTemplate(dataSource()).queryForRowSet("SELECT * FROM visits");
        assertThat(rows.last()).isTrue();
        assertThat(rows.getString("v")).isEqualTo("{\"id\":3}");
    }

    @Test
    void translatesErrors() throws Exception {
        JdbcTemplate jdbc = new JdbcTemplate(dataSource());
        assertThatThrownBy(() -> jdbc.queryForList("SELECT * FROM missing")).isInstanceOf(BadSqlGrammarException.class);
        assertThatThrownBy(() -> jdbc.queryForList("SELECT city::INT FROM visits"))
                .isInstanceOf(DataIntegrityViolationException.class);
    }

    @Test
    void writesInATransaction() throws Exception {
        DataSource source = dataSource();
        int[] counts = new TransactionTemplate(new DataSourceTransactionManager(source))
                .execute(status -> new JdbcTemplate(source)
                        .batchUpdate("COPY (SELECT id FROM visits) TO 'ids.csv'", "CREATE VIEW one AS SELECT 1"));
        assertThat(counts).containsExactly(3, 0);
    }
}
