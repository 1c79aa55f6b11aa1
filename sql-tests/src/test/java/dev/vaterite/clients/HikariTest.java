package dev.vaterite.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLSyntaxErrorException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

class HikariTest extends WithVisits {
    @Test
    void aConnectionSurvivesErrorsAndComesBackAsNew() throws Exception {
        try (HikariDataSource pool = pool(dataSource(), 1)) {
            Connection first;
            try (Connection lent = pool.getConnection()) {
                first = lent.unwrap(Connection.class);
                lent.setReadOnly(true);
                lent.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
                lent.setNetworkTimeout(Runnable::run, 5);
                Statement statement = lent.createStatement();
                assertThatThrownBy(() -> statement.execute("SELECT missing"))
                        .isInstanceOf(SQLSyntaxErrorException.class);
                assertThatThrownBy(lent::setSavepoint).isInstanceOf(SQLFeatureNotSupportedException.class);
                statement.close();
                assertThatThrownBy(() -> statement.execute("SELECT 1")).isInstanceOf(SQLException.class);
                lent.createStatement().executeQuery("SELECT * FROM range(1000000000)");
            }
            try (Connection lent = pool.getConnection()) {
                assertThat(lent.unwrap(Connection.class)).isSameAs(first);
                assertThat(lent.isReadOnly()).isFalse();
                assertThat(lent.getNetworkTimeout()).isZero();
            }
        }
    }

    @Test
    void closingThePoolAbortsWhatIsLent() throws Exception {
        HikariDataSource pool = pool(dataSource(), 1);
        Connection lent = pool.getConnection().unwrap(Connection.class);
        pool.close();
        assertThat(lent.isClosed()).isTrue();
    }

    @Test
    void servesManyThreadsWithoutLiftingReadOnly() throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(8);
        try (HikariDataSource pool = pool(BuiltJar.dataSource("jdbc:vaterite:" + folder + ";read_only=true"), 4)) {
            List<Future<Integer>> sums = IntStream.range(0, 40)
                    .mapToObj(extra -> threads.submit(() -> sum(pool, extra)))
                    .toList();
            for (int extra = 0; extra < sums.size(); extra++) {
                assertThat(sums.get(extra).get()).isEqualTo(6 + extra);
            }
        } finally {
            threads.shutdown();
        }
    }

    private static int sum(DataSource pool, int extra) throws SQLException {
        try (Connection lent = pool.getConnection();
                PreparedStatement query = lent.prepareStatement("SELECT sum(id) + ? FROM visits")) {
            assertThat(lent.isReadOnly()).isTrue();
            query.setInt(1, extra);
            ResultSet rows = query.executeQuery();
            rows.next();
            return rows.getInt(1);
        }
    }

    private static HikariDataSource pool(DataSource source, int size) {
        HikariConfig config = new HikariConfig();
        config.setDataSource(source);
        config.setMaximumPoolSize(size);
        config.setAutoCommit(false);
        config.setSchema("main");
        return new HikariDataSource(config);
    }
}
