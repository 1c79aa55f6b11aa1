package dev.vaterite.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vaterite.clients.BuiltJar;
import dev.vaterite.differential.Answer;
import dev.vaterite.differential.Engines;
import dev.vaterite.interop.LocalSpark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.spark.MapOutputTrackerMaster;
import org.apache.spark.SparkContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Stopping jobs, losing their output, and changing files under them. */
@Timeout(120)
class ControlTest extends WithShop {
    private static final String ENDLESS = " FROM orders, LATERAL range(v:id::bigint + 1000000000000) t (n)";

    private final SparkContext context = LocalSpark.SESSION.sparkContext();

    @Test
    void aTimeoutStopsTheTasks() throws InterruptedException, SQLException {
        try (Statement statement = spark.createStatement()) {
            statement.setQueryTimeout(1);
            assertThatThrownBy(() -> statement.execute("SELECT n % 2, count(*)" + ENDLESS + " GROUP BY 1"))
                    .hasMessageContaining("TIMEOUT");
            assertCoresAreFree();
        }
    }

    @Test
    void rowsStreamAndACancelStopsTheTasksThatRunAhead() throws InterruptedException, SQLException {
        try (Statement statement = spark.createStatement();
                ResultSet rows = statement.executeQuery(
                        "SELECT v:id::bigint FROM customers UNION ALL SELECT n" + ENDLESS + " WHERE n < 0")) {
            assertThat(rows.next()).isTrue();
            statement.cancel();
            assertCoresAreFree();
        }
    }

    private void assertCoresAreFree() throws InterruptedException, SQLException {
        while (Stream.of(context.statusTracker().getExecutorInfos()).anyMatch(worker -> worker.numRunningTasks() > 0)) {
            Thread.sleep(20);
        }
        assertThat(Answer.of(spark, "SELECT count(*) FROM customers").rows()).hasToString("[[6000]]");
    }

    @Test
    void aFileThatChangesAfterPlanningIsAnError() throws SQLException {
        String copy = "COPY (SELECT n FROM range(%d) t (n)) TO 'changing.parquet' (OVERWRITE true, ROW_GROUP_SIZE 100)";
        Engines.execute(embedded, copy.formatted(3000));
        LocalSpark.SESSION.conf().set("spark.sql.files.minPartitionNum", "12");
        try (Statement statement = spark.createStatement();
                ResultSet rows = statement.executeQuery("SELECT n FROM changing")) {
            Engines.execute(embedded, copy.formatted(4000));
            assertThatThrownBy(() -> count(rows)).hasMessageContainingAll("IO_ERROR", "changing.parquet changed");
        }
    }

    @Test
    void aNewFileOfTheSameSizeAndTimeIsNotTakenForTheOld() throws IOException, SQLException {
        for (int value : List.of(1, 2)) {
            Engines.execute(
                    embedded, "COPY (SELECT " + value + " AS n) TO 'twin.parquet' (OVERWRITE true, COMPRESSION none)");
            Files.setLastModifiedTime(folder.resolve("twin.parquet"), FileTime.fromMillis(0));
            assertThat(Answer.of(spark, "SELECT n FROM twin WHERE n = " + value).rows())
                    .hasSize(1);
        }
    }

    @Test
    void lostShufflesAreMadeAgain() throws SQLException {
        assertThat(countWhileLosingShuffles("SELECT v:id FROM orders GROUP BY 1"))
                .isEqualTo(Shop.ORDERS);
    }

    @Test
    void lostShufflesOfRandomRowsAreAnErrorAndNotOtherRows() {
        assertThatThrownBy(() -> countWhileLosingShuffles("SELECT v:id FROM orders ORDER BY random()"))
                .hasMessageContaining("SPARK_FAILED");
    }

    /** Twelve tasks are three waves, the last of which starts only once the first has been read. */
    private int countWhileLosingShuffles(String sql) throws SQLException {
        LocalSpark.SESSION.conf().set("spark.sql.files.minPartitionNum", "12");
        try (Statement statement = spark.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            ((MapOutputTrackerMaster) context.env().mapOutputTracker()).removeOutputsOnExecutor("driver");
            return count(rows);
        }
    }

    private static int count(ResultSet rows) throws SQLException {
        int count = 0;
        while (rows.next()) {
            count++;
        }
        return count;
    }

    @Test
    void onlyTheConnectionChoosesSpark() {
        assertThatThrownBy(() -> Engines.execute(embedded, "SET spark_master = 'local[2]'"))
                .hasMessageContaining("there is no setting");
        assertThatThrownBy(() -> Engines.vaterite(folder, "spark_master=local[3]"))
                .hasMessageContaining("already runs Spark on local[2]");
    }

    @Test
    void withoutTheJarsTheErrorSaysWhatToAdd() {
        assertThatThrownBy(() -> BuiltJar.driver().connect("jdbc:vaterite:;spark_master=local", new Properties()))
                .hasMessageContainingAll("vaterite-spark.jar", "SPARK_HOME/jars");
    }
}
