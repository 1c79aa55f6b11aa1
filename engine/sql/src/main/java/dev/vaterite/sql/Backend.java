package dev.vaterite.sql;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.operator.PlanRunner;
import dev.vaterite.runtime.operator.Profile;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.write.Copy;
import dev.vaterite.runtime.write.CopyOptions;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Where a session's optimised plans run: unless a method is overridden, in this JVM. Thread-safe. */
public interface Backend extends AutoCloseable {
    Backend EMBEDDED = new Backend() {};

    /** The service that vaterite-spark.jar provides. */
    interface SparkConnector {
        Backend connect(String master);
    }

    /** Spark at a master's URL, or {@link #EMBEDDED} without one. */
    static Backend of(@Nullable String sparkMaster) {
        if (sparkMaster == null || sparkMaster.isBlank()) {
            return EMBEDDED;
        }
        try {
            return ServiceLoader.load(SparkConnector.class, Backend.class.getClassLoader())
                    .findFirst()
                    .orElseThrow(() -> missing(null))
                    .connect(sparkMaster.strip());
        } catch (NoClassDefFoundError | ServiceConfigurationError e) {
            throw missing(e);
        }
    }

    private static VateriteException missing(@Nullable Throwable cause) {
        return new VateriteException(
                ErrorCode.UNSUPPORTED,
                "spark_master needs vaterite-spark.jar and the jars of Spark 4 on the class path, beside vaterite.jar; add "
                        + (cause == null ? "engine/spark/target/vaterite-spark.jar and " : "")
                        + "\"$SPARK_HOME/jars/*\"",
                cause);
    }

    default Pipeline run(Plan plan, QueryContext context) {
        return PlanRunner.run(plan, context);
    }

    /** Also records the rows and time of as many operators as it can. */
    default Pipeline run(Plan plan, QueryContext context, Profile profile) {
        return PlanRunner.run(plan, context, profile);
    }

    /** See {@link Copy#run}. */
    default long copy(Plan plan, List<Field> columns, Path target, CopyOptions options, QueryContext context) {
        return Copy.run(run(plan, context), columns, target, options, context);
    }

    @Override
    default void close() {}
}
