package dev.vaterite.spark;

import dev.vaterite.interop.LocalSpark;
import java.util.Map;

/** Settings under which the tests' small files take the roads that large ones do. */
public enum Division {
    /** Spark's defaults, under which a small table is one task. */
    NONE(Map.of()),
    /** Three tasks to a scan. Small sides are broadcast, and small shuffles are read by one task. */
    BROADCAST(Map.of("spark.sql.files.minPartitionNum", "3", "spark.sql.files.openCostInBytes", "1")),
    /** Nothing counts as small. */
    SHUFFLE(Map.of(
            "spark.sql.files.minPartitionNum", "3",
            "spark.sql.files.openCostInBytes", "1",
            "spark.sql.autoBroadcastJoinThreshold", "-1",
            "spark.sql.adaptive.coalescePartitions.minPartitionSize", "1"));

    /** What a connection's URL ends in to use the tests' Spark. */
    public static final String PROPERTY =
            ";spark_master=" + LocalSpark.SESSION.sparkContext().master();

    private final Map<String, String> settings;

    Division(Map<String, String> settings) {
        this.settings = settings;
    }

    /** Holds until another is applied. */
    public void apply() {
        SHUFFLE.settings.keySet().forEach(LocalSpark.SESSION.conf()::unset);
        settings.forEach(LocalSpark.SESSION.conf()::set);
    }
}
