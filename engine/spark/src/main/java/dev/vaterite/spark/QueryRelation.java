package dev.vaterite.spark;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.context.Settings;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.vector.BatchCursor;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.sources.BaseRelation;
import org.apache.spark.sql.sources.TableScan;
import org.apache.spark.sql.types.StructType;

/** A query as a table of Spark SQL. It is planned and cut anew, for the files as they are, whenever Spark plans a scan. */
final class QueryRelation extends BaseRelation implements TableScan {
    private final SparkSession spark;
    private final List<Field> columns;
    private final Settings settings;
    private final Function<QueryContext, Plan> planner;

    QueryRelation(SparkSession spark, List<Field> columns, Settings settings, Function<QueryContext, Plan> planner) {
        this.spark = spark;
        this.columns = columns;
        this.settings = settings;
        this.planner = planner;
    }

    @Override
    public SQLContext sqlContext() {
        return spark.sqlContext();
    }

    @Override
    public StructType schema() {
        return SparkValues.struct(columns);
    }

    /** The rows are in Spark's internal form, whatever the signature of {@link #buildScan} says. */
    @Override
    public boolean needConversion() {
        return false;
    }

    @Override
    @SuppressWarnings("unchecked")
    public RDD<Row> buildScan() {
        try (QueryContext context = new QueryContext(settings)) {
            Plan plan = planner.apply(context);
            if (!plan.types().equals(Field.types(columns))) {
                throw new VateriteException(
                        ErrorCode.INVALID_STATE,
                        "the files' columns have changed since the dataset was made; make it again");
            }
            Jobs jobs = new Jobs(spark, context);
            List<Plan> tasks = jobs.prepare(Cutter.tasks(plan, jobs));
            Trials.holdAll(tasks);
            RDD<?> rows = jobs.rdd(tasks, QueryRelation::rowsOf, Repeatability.of(tasks), InternalRow.class);
            return (RDD<Row>) rows;
        }
    }

    private static Iterator<InternalRow> rowsOf(Task task) {
        BatchCursor cursor = task.rows().inSequence();
        task.context().onClose(cursor::close);
        return Stream.generate(cursor::next)
                .takeWhile(Objects::nonNull)
                .flatMap(batch -> SparkValues.rows(batch).stream())
                .iterator();
    }

    @Override
    public String toString() {
        return "Vaterite";
    }
}
