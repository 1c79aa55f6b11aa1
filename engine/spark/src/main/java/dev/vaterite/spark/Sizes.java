package dev.vaterite.spark;

import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.internal.SQLConf;
import scala.Option;

/**
 * How finely a statement's work is cut, by the settings with which Spark SQL cuts its own.
 *
 * @param slots the tasks that can run at once
 * @param broadcastBytes the largest side of a join that every task is sent; negative for none
 * @param smallBytes rows that take no more than this are not worth dividing among tasks
 */
record Sizes(
        int slots,
        int leastScanTasks,
        long leastScanBytes,
        long mostScanBytes,
        int mostPartitions,
        long broadcastBytes,
        long smallBytes,
        long mostPageBytes) {
    /** What the results of the two waves that are under way may take on the driver. */
    private static final long RESULT_BYTES =
            Math.min(256 << 20, Runtime.getRuntime().maxMemory() / 8);

    private static final int MOST_TASKS_IN_WAVE = 2048;

    static Sizes of(SparkSession spark) {
        SQLConf settings = spark.sessionState().conf();
        int slots = spark.sparkContext().defaultParallelism();
        Option<Object> leastTasks = settings.filesMinPartitionNum();
        return new Sizes(
                slots,
                leastTasks.isDefined() ? (Integer) leastTasks.get() : slots,
                Math.max(1, settings.filesOpenCostInBytes()),
                Math.max(1, settings.filesMaxPartitionBytes()),
                settings.numShufflePartitions(),
                settings.autoBroadcastJoinThreshold(),
                (Long) settings.getConf(SQLConf.COALESCE_PARTITIONS_MIN_PARTITION_SIZE()),
                (Long) settings.getConf(SQLConf.ADVISORY_PARTITION_SIZE_IN_BYTES()));
    }

    /** The bytes of files that each task of a scan reads, such that the tasks fill whole rounds. */
    long scanBytes(long total) {
        long tasks = leastScanTasks * (1 + total / mostScanBytes / leastScanTasks);
        return Math.max(Math.min(leastScanBytes, mostScanBytes), 1 + total / tasks);
    }

    /** The partitions of a shuffle that so many tasks write. */
    int partitions(int writers) {
        return Math.min(mostPartitions, Math.max(slots, writers));
    }

    /** The tasks whose results one job fetches. */
    int wave() {
        return Math.min(MOST_TASKS_IN_WAVE, 2 * slots);
    }

    /** The most that each of so many tasks hands the driver at once. */
    long pageBytes(int tasks) {
        return Math.min(mostPageBytes, RESULT_BYTES / Math.min(tasks, 2 * wave()));
    }
}
