package dev.vaterite.spark;

import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.sql.Backend;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import org.apache.spark.sql.SparkSession;

/** Serves {@code spark_master}. A JVM has one Spark; if it was started here, it stops with the last connection. */
public final class Connector implements Backend.SparkConnector {
    private static final String DRIVER_HOST = "spark.driver.host";
    private static final String LOOPBACK = "127.0.0.1";
    private static final Pattern THIS_MACHINE =
            Pattern.compile("local(\\[.*])?|spark://(127\\.0\\.0\\.1|localhost):\\d+");

    private static final IdentityHashMap<SparkContext, Integer> CONNECTIONS = new IdentityHashMap<>();

    /** Service loading calls this. */
    public Connector() {}

    @Override
    public Backend connect(String master) {
        synchronized (CONNECTIONS) {
            SparkContext spark = SparkContext$.MODULE$.getActive().getOrElse(() -> start(master));
            if (!spark.master().equals(master)) {
                throw new VateriteException(
                        ErrorCode.INVALID_ARGUMENT,
                        "spark_master is " + master + ", but this JVM already runs Spark on " + spark.master());
            }
            SparkSession session = SparkSession.builder().getOrCreate();
            CONNECTIONS.computeIfPresent(spark, (same, open) -> open + 1);
            return new SparkBackend(session, () -> release(spark));
        }
    }

    private static SparkContext start(String master) {
        SparkConf settings = new SparkConf()
                .setMaster(master)
                .setIfMissing("spark.app.name", "Vaterite")
                .setIfMissing("spark.ui.enabled", "false");
        if (!settings.contains(DRIVER_HOST)) {
            if (!THIS_MACHINE.matcher(master).matches()) {
                throw new VateriteException(
                        ErrorCode.INVALID_ARGUMENT,
                        "spark_master is local[N], or the URL of a cluster such as spark://HOST:7077. The workers of "
                                + master + " must reach this JVM, so start it with -D" + DRIVER_HOST + "=ADDRESS");
            }
            settings.set(DRIVER_HOST, LOOPBACK).setIfMissing("spark.driver.bindAddress", LOOPBACK);
        }
        try {
            List<String> jars = List.of(locationOf(Plan.class), locationOf(Connector.class));
            SparkContext spark = new SparkContext(settings);
            CONNECTIONS.put(spark, 0);
            if (!spark.isLocal()) {
                jars.stream()
                        .filter(location -> location.endsWith(".jar"))
                        .distinct()
                        .forEach(spark::addJar);
            }
            return spark;
        } catch (Exception e) {
            throw new VateriteException(
                    ErrorCode.SPARK_FAILED, "cannot start Spark on " + master + ": " + e.getMessage(), e);
        }
    }

    private static String locationOf(Class<?> type) {
        return type.getProtectionDomain().getCodeSource().getLocation().toString();
    }

    private static void release(SparkContext spark) {
        synchronized (CONNECTIONS) {
            CONNECTIONS.computeIfPresent(spark, (same, open) -> open - 1);
            if (CONNECTIONS.remove(spark, 0)) {
                spark.stop();
            }
        }
    }
}
