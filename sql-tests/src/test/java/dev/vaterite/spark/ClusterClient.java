package dev.vaterite.spark;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Stream;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;

/**
 * Runs a statement on a cluster, and kills a worker in the middle of one of its stages. The arguments are the URL, the
 * SQL, the stage and the worker's process. It prints the rows, and whether Spark had to try a task again.
 */
final class ClusterClient extends SparkListener {
    private static final int TASKS_BEFORE_KILL = 2;

    private final int fatalStage;
    private final ProcessHandle worker;
    private int ended;
    private volatile boolean retried;

    private ClusterClient(int fatalStage, ProcessHandle worker) {
        this.fatalStage = fatalStage;
        this.worker = worker;
    }

    public static void main(String[] arguments) throws SQLException {
        ClusterClient client = new ClusterClient(
                Integer.parseInt(arguments[2]),
                ProcessHandle.of(Long.parseLong(arguments[3])).orElseThrow());
        try (Connection connection = DriverManager.getConnection(arguments[0]);
                Statement statement = connection.createStatement()) {
            SparkContext.getOrCreate().addSparkListener(client);
            ResultSet rows = statement.execute(arguments[1]) ? statement.getResultSet() : null;
            while (rows != null && rows.next()) {
                System.out.println(rows.getString(1));
            }
        }
        System.out.println("retried: " + client.retried);
    }

    @Override
    public void onTaskEnd(SparkListenerTaskEnd task) {
        retried |= !task.taskInfo().successful();
        if (task.stageId() >= fatalStage && ++ended == TASKS_BEFORE_KILL) {
            Stream.concat(worker.descendants(), Stream.of(worker)).toList().forEach(ProcessHandle::destroyForcibly);
        }
    }
}
