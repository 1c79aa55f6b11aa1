package dev.vaterite.spark;

import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.type.DataType;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkConf;
import org.apache.spark.rdd.RDD;
import org.apache.spark.rdd.ShuffledRDD;
import org.apache.spark.serializer.JavaSerializer;
import org.apache.spark.util.CollectionAccumulator;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.reflect.ClassTag;

/** The rows of some tasks, written to Spark's shuffle. Spark runs a task again if its worker is lost. */
final class Shuffle {
    private final List<DataType> types;
    private final int partitions;
    private final Repeatability repeatability;
    private final CollectionAccumulator<ShuffleOutput.Report> reports;
    private final ShuffleDependency<?, ?, ?> dependency;
    private final ShuffleOutput.Report[] latest;

    private volatile int settledReports;

    private Shuffle(List<Plan> tasks, Routing routing, Jobs jobs) {
        Repeatability ofRows = Repeatability.of(tasks);
        boolean paged = routing instanceof Routing.InOrder && routing.partitions() > 1;
        CollectionAccumulator<ShuffleOutput.Report> sent = jobs.spark().collectionAccumulator();
        this.types = tasks.get(0).types();
        this.partitions = routing.partitions();
        this.repeatability = paged && ofRows != Repeatability.SAME_ORDER ? Repeatability.NONE : ofRows;
        this.reports = sent;
        this.latest = new ShuffleOutput.Report[tasks.size()];
        RDD<Tuple2<Integer, Object>> blocks =
                jobs.rdd(tasks, task -> new ShuffleOutput(task, routing, sent), repeatability, Tuple2.class);
        ClassTag<Object> any = ClassTag.apply(Object.class);
        // Unless it is reset, a stream keeps every block that it has written or read.
        SparkConf resetting = new SparkConf(false).set("spark.serializer.objectStreamReset", "1");
        this.dependency = (ShuffleDependency<?, ?, ?>) new ShuffledRDD<Integer, Object, Object>(
                        blocks, new HashPartitioner(partitions), ClassTag.apply(Integer.class), any, any)
                .setSerializer(new JavaSerializer(resetting))
                .dependencies()
                .head();
    }

    /** Runs the tasks. An error among rows that stay in order is left for a reader, who may stop before it. */
    static Shuffle write(List<Plan> planned, Routing routing, Jobs jobs) {
        List<Plan> tasks = jobs.prepare(planned);
        return jobs.trials().satisfying(() -> attempt(tasks, routing, jobs));
    }

    private static Shuffle attempt(List<Plan> tasks, Routing routing, Jobs jobs) {
        Shuffle shuffle = new Shuffle(tasks, routing, jobs);
        Runnable check =
                () -> shuffle.raiseEarliest(routing instanceof Routing.ByKeys ? Failure::raise : Failure::raiseUnheard);
        jobs.write(shuffle, tasks.size(), check);
        check.run();
        for (ShuffleOutput.Report report : shuffle.latest) {
            jobs.count(tasks.get(report.task()), report.counts());
        }
        return shuffle;
    }

    /** Called once all tasks have ended. */
    void settle() {
        collectReports();
        settledReports = reports.value().size();
    }

    private synchronized void collectReports() {
        reports.value().forEach(report -> latest[report.task()] = report);
    }

    private synchronized void raiseEarliest(Consumer<@Nullable Failure> raise) {
        collectReports();
        for (int task = 0; task < latest.length && latest[task] != null; task++) {
            raise.accept(latest[task].failure());
        }
    }

    ShuffleDependency<?, ?, ?> dependency() {
        return dependency;
    }

    /** How often a task has run again that may not have given the same rows. */
    int unsafeReruns() {
        return repeatability == Repeatability.NONE ? reports.value().size() - settledReports : 0;
    }

    long bytes() {
        return Stream.of(latest).mapToLong(ShuffleOutput.Report::bytes).sum();
    }

    ShuffleInput whole(boolean ordered) {
        return input(new ShuffleInput.Span(0, latest.length), new ShuffleInput.Span(0, partitions), ordered);
    }

    /** A task for each partition, or one for all. */
    List<Plan> read(boolean divided, boolean ordered) {
        return divided
                ? IntStream.range(0, partitions)
                        .mapToObj(key -> input(
                                        new ShuffleInput.Span(0, latest.length), new ShuffleInput.Span(key, 1), ordered)
                                .scan())
                        .toList()
                : List.of(whole(ordered).scan());
    }

    /** A task for each page, in order. */
    List<Plan> pages() {
        return Stream.of(latest)
                .flatMap(report -> IntStream.range(0, report.pages())
                        .mapToObj(page -> input(
                                        new ShuffleInput.Span(report.task(), 1), new ShuffleInput.Span(page, 1), true)
                                .scan()))
                .toList();
    }

    private ShuffleInput input(ShuffleInput.Span writers, ShuffleInput.Span keys, boolean ordered) {
        return new ShuffleInput(types, dependency.shuffleHandle(), partitions, writers, keys, ordered, repeatability);
    }
}
