package dev.vaterite.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.differential.Answer;
import dev.vaterite.differential.Engines;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The built jars on a real cluster of two workers, one of which dies during each statement. */
@Tag("long")
class ClusterTest {
    @TempDir
    static Path folder;

    @TempDir
    static Path home;

    private static Cluster cluster;

    @BeforeAll
    static void start() throws IOException, SQLException {
        Shop.write(folder);
        cluster = new Cluster(home);
        cluster.addWorker();
    }

    @AfterAll
    static void stop() {
        if (cluster != null) {
            cluster.close();
        }
    }

    /** The worker dies while the left side is shuffled, and takes its part of the right side with it. */
    @Test
    void join() throws Exception {
        String sql = """
                SELECT concat_ws(' ', o.v:id::varchar, c.v:id::varchar)
                FROM orders o FULL JOIN customers c ON o.v:customer = c.v:id""";
        assertThat(runAndKill(sql, 1).stream().sorted().toList())
                .isEqualTo(embedded(sql).stream().sorted().toList());
    }

    /** The worker dies while the result is being read. */
    @Test
    void highCardinalityAggregate() throws Exception {
        String sql =
                "SELECT concat_ws(' ', v:id::int * 7 % 20011, n, count(*), sum(v:cents::int)) FROM orders, LATERAL range(v:cents::int % 9) t (n)"
                        + " GROUP BY v:id::int * 7 % 20011, n";
        assertThat(runAndKill(sql, 1).stream().sorted().toList())
                .isEqualTo(embedded(sql).stream().sorted().toList());
    }

    /** The worker dies with rows that went to random partitions, some of which the other worker has read. */
    @Test
    void randomRows() throws Exception {
        String sql =
                "SELECT concat_ws(' ', id, count(*)) FROM (SELECT v:id::int AS id, floor(random() * 100) AS lot FROM orders GROUP BY 1, 2) GROUP BY id";
        assertThat(runAndKill(sql, 1).stream().sorted().toList())
                .isEqualTo(embedded(sql).stream().sorted().toList());
    }

    @Test
    void copy() throws Exception {
        runAndKill("COPY (SELECT v, v:state::varchar AS state FROM orders) TO 'states' (PARTITION_BY (state))", 0);
        assertThat(embedded("SELECT v FROM states")).isEqualTo(embedded("SELECT v FROM orders ORDER BY v:state"));
        assertThat(Shop.names(folder))
                .allMatch(name -> name.matches("(orders|customers|states/state=s\\d/part-\\d\\d)\\.parquet"));
    }

    private static List<String> runAndKill(String sql, int stage) throws IOException, InterruptedException {
        List<String> lines = cluster.run(
                ClusterClient.class,
                "jdbc:vaterite:" + folder + ";spark_master=" + cluster.url(),
                sql,
                stage,
                cluster.addWorker().pid());
        assertThat(lines.get(lines.size() - 1)).isEqualTo("retried: true");
        return lines.subList(0, lines.size() - 1);
    }

    private static List<String> embedded(String sql) throws SQLException {
        try (Connection connection = Engines.vaterite(folder)) {
            return Answer.of(connection, sql).rows().stream()
                    .map(row -> (String) row.get(0))
                    .toList();
        }
    }
}
