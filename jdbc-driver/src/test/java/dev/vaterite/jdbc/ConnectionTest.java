package dev.vaterite.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.runtime.context.Settings;
import dev.vaterite.sql.Session;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConnectionTest extends Connected {
    @Test
    void theUrlWinsOverProperties() throws SQLException {
        Properties properties = new Properties();
        properties.putAll(Map.of("time_zone", "Asia/Tokyo", "threads", "3", "typeSystem", "no.such.Class"));
        try (Connection other =
                DriverManager.getConnection("jdbc:vaterite:" + folder + ";threads=1;password=secret", properties)) {
            Settings settings = other.unwrap(Session.class).settings();
            assertThat(settings.threads() + " " + settings.zone()).isEqualTo("1 Asia/Tokyo");
            assertThat(other.getMetaData().getURL()).doesNotContain("secret");
        }
    }

    @ParameterizedTest
    @CsvSource({";model=inline:{},22023", ";threads=0,22023", ";read_only=maybe,22023", "/missing,58P01"})
    void refusesABadUrl(String ending, String state) {
        assertFails(state, () -> open(ending));
    }

    @Test
    void readOnlyInTheUrlCannotBeLifted() throws SQLException {
        String write = "CREATE VIEW one AS SELECT 1";
        try (Connection guarded = open(";read_only=true")) {
            guarded.setReadOnly(false);
            assertThat(guarded.getMetaData().isReadOnly()).isTrue();
            assertFails("25006", () -> guarded.createStatement().execute(write));
        }
        connection.setReadOnly(true);
        assertFails("25006", () -> statement.execute(write));
        connection.setReadOnly(false);
        assertThat(statement.executeUpdate(write)).isZero();
    }

    @Test
    void transactionsAreHarmless() throws SQLException {
        connection.setAutoCommit(false);
        connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
        ResultSet rows = statement.executeQuery("SELECT v FROM events");
        connection.commit();
        connection.rollback();
        assertThat(lines(rows, "v")).hasSize(3);
        assertThat(connection.getAutoCommit()).isFalse();
        assertThat(connection.getTransactionIsolation()).isEqualTo(Connection.TRANSACTION_NONE);
    }

    @Test
    void knowsItsSchemas() throws SQLException {
        assertThat(connection.getSchema()).isEqualTo("main");
        connection.setSchema("FLAT");
        assertFails("3F000", () -> connection.setSchema("other"));
        assertThat(connection.getSchema()).isEqualTo("flat");
        assertThat(firstRow("SELECT name FROM events").getObject(1)).isEqualTo("é");
    }

    @Test
    void closingClosesWhatItOpened() throws SQLException {
        ResultSet rows = firstRow("SELECT * FROM range(100000)");
        connection.close();
        assertThat(List.of(statement.isClosed(), rows.isClosed(), !connection.isValid(0)))
                .containsOnly(true);
        assertFails("08003", rows::next);
    }

    @Test
    void aDataSourceConnects() throws SQLException {
        try (Connection other = new VateriteDataSource("jdbc:vaterite:" + folder).getConnection("any", "any")) {
            assertThat(lines(other.createStatement().executeQuery("SHOW TABLES"), "name"))
                    .containsExactly("events");
        }
        assertFails("22023", () -> new VateriteDataSource("jdbc:other:").getConnection());
    }
}
