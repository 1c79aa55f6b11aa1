package dev.vaterite.spark;

import dev.vaterite.runtime.plan.Plan;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.Dependency;
import org.apache.spark.Partition;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.DeterministicLevel;
import org.apache.spark.rdd.RDD;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;

/** Plans as the partitions of an RDD, which depends on the shuffles that they read. */
final class TaskRdd<T> extends RDD<T> {
    private static final long serialVersionUID = 1L;

    private final Task.Terms terms;
    private final byte[] work;
    private final Repeatability repeatability;
    private final transient Partition[] partitions;

    /** Spark drops a broadcast once the driver no longer refers to it. */
    @SuppressWarnings("UnusedVariable")
    private final transient List<Plan> plans;

    TaskRdd(
            SparkContext spark,
            List<Plan> plans,
            List<Dependency<?>> shuffles,
            Task.Terms terms,
            Task.Work<T> work,
            Repeatability repeatability,
            Class<? super T> element) {
        super(spark, CollectionConverters.asScala(shuffles).toList(), ClassTag.apply(element));
        this.plans = plans;
        this.terms = terms;
        this.work = Wire.write(work);
        this.repeatability = repeatability;
        this.partitions = new Partition[plans.size()];
        Arrays.setAll(partitions, index -> new Part(index, Wire.write(plans.get(index))));
    }

    @Override
    public Partition[] getPartitions() {
        return partitions;
    }

    @Override
    public scala.collection.Iterator<T> compute(Partition partition, TaskContext context) {
        Plan plan = Wire.read(((Part) partition).plan, Plan.class);
        @SuppressWarnings("unchecked")
        Task.Work<T> job = Wire.read(work, Task.Work.class);
        return CollectionConverters.asScala(job.run(new Task(partition.index(), plan, terms.open(context))));
    }

    /** Should one indeterminate task have to run again, Spark runs all of its stage and the later ones again. */
    @Override
    public scala.Enumeration.Value getOutputDeterministicLevel() {
        return switch (repeatability) {
            case SAME_ORDER -> DeterministicLevel.DETERMINATE();
            case SAME_ROWS -> DeterministicLevel.UNORDERED();
            case NONE -> DeterministicLevel.INDETERMINATE();
        };
    }

    @SuppressWarnings("ArrayRecordComponent")
    private record Part(int index, byte[] plan) implements Partition {}
}
