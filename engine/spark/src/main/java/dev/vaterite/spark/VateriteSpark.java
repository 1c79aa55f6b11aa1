package dev.vaterite.spark;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.context.Settings;
import dev.vaterite.runtime.file.DataFolder;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.vector.BatchCursor;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.sql.Outcome;
import dev.vaterite.sql.PreparedSql;
import dev.vaterite.sql.Session;
import dev.vaterite.sql.SettingText;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.internal.SQLConf;

/**
 * Vaterite's SQL in a Spark program.
 *
 * <pre>{@code
 * Dataset<Row> users = VateriteSpark.sql(spark, "SELECT v:user AS user FROM '/shared/events'");
 * }</pre>
 *
 * <p>A query is checked at once, and runs when the dataset is used. Any other statement runs at once. The time zone is
 * UTC, unless {@code spark.sql.session.timeZone} has been set.
 */
public final class VateriteSpark {
    private static final List<Field> COUNT = List.of(new Field("rows", DataType.BIGINT));

    private VateriteSpark() {}

    /** Runs a statement that may reach any path. Relative ones start from the driver's working directory. */
    public static Dataset<Row> sql(SparkSession spark, String sql) {
        return sql(spark, DataFolder.open(Path.of("")), sql);
    }

    /** Runs a statement whose tables are a folder's files, and which reaches nothing outside it. */
    public static Dataset<Row> sql(SparkSession spark, Path folder, String sql) {
        return sql(spark, DataFolder.confinedTo(folder), sql);
    }

    private static Dataset<Row> sql(SparkSession spark, DataFolder folder, String sql) {
        SQLConf sparkSettings = spark.sessionState().conf();
        Settings settings =
                sparkSettings.contains(SQLConf.SESSION_LOCAL_TIMEZONE().key())
                        ? SettingText.apply(Settings.defaults(), "time_zone", sparkSettings.sessionLocalTimeZone())
                        : Settings.defaults();
        Supplier<Session> sessions = () -> new Session(folder, settings, false, new SparkBackend(spark, () -> {}));
        try (Session session = sessions.get();
                QueryContext context = new QueryContext(settings)) {
            PreparedSql statement = session.prepare(sql, context);
            if (statement.plan(context).isPresent()) {
                return dataset(spark, statement.columns(), settings, later -> {
                    try (Session again = sessions.get()) {
                        return again.prepare(sql, later).plan(later).orElseThrow();
                    }
                });
            }
            Outcome outcome = statement.execute(List.of(), context);
            List<Field> columns = outcome instanceof Outcome.Rows result ? result.columns() : COUNT;
            Plan rows = Held.upTo(Long.MAX_VALUE, Field.types(columns), Pipeline.of(() -> rowsOf(outcome)))
                    .orElseThrow()
                    .scan();
            return dataset(spark, columns, settings, later -> rows);
        }
    }

    private static BatchCursor rowsOf(Outcome outcome) {
        return outcome instanceof Outcome.Count count
                ? BatchCursor.of(List.of(JavaValues.toBatch(COUNT, List.of(List.of(count.rows())))))
                : ((Outcome.Rows) outcome).cursor();
    }

    private static Dataset<Row> dataset(
            SparkSession spark, List<Field> columns, Settings settings, Function<QueryContext, Plan> planner) {
        return spark.baseRelationToDataFrame(new QueryRelation(spark, columns, settings, planner));
    }
}
