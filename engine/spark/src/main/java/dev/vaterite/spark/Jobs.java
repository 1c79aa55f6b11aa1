package dev.vaterite.spark;

import dev.vaterite.runtime.context.Counter;
import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.plan.Plans;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.io.Serializable;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.apache.spark.Dependency;
import org.apache.spark.FutureAction;
import org.apache.spark.SparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.SparkSession;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/** One statement's dealings with Spark: its jobs, and the shuffles and broadcasts that they leave. Thread-safe. */
final class Jobs {
    private final SparkContext spark;
    private final Sizes sizes;
    private final QueryContext context;
    private final Trials trials = new Trials(this);
    private final List<Job> jobs = new CopyOnWriteArrayList<>();
    private final List<Broadcast<?>> broadcasts = new CopyOnWriteArrayList<>();
    private final Map<Integer, Shuffle> shuffles = new ConcurrentHashMap<>();
    private final Map<Exchanged, Exchanged> prepared = Collections.synchronizedMap(new IdentityHashMap<>());
    private final IdentityHashMap<Object, long[]> counted = new IdentityHashMap<>();

    Jobs(SparkSession session, QueryContext context) {
        this.spark = session.sparkContext();
        if (spark.isStopped()) {
            throw new VateriteException(ErrorCode.SPARK_FAILED, "Spark has stopped; open a new connection");
        }
        this.sizes = Sizes.of(session);
        this.context = context;
        context.onClose(() -> jobs.forEach(Job::cancel));
    }

    SparkContext spark() {
        return spark;
    }

    Sizes sizes() {
        return sizes;
    }

    Trials trials() {
        return trials;
    }

    QueryContext context() {
        return context;
    }

    /** The same plans, with leaves that a worker can read. Whatever those need is run or sent first. */
    List<Plan> prepare(List<Plan> tasks) {
        return tasks.stream().map(this::prepare).toList();
    }

    private Plan prepare(Plan plan) {
        if (plan instanceof Plan.Scan scan && scan.source() instanceof Exchanged.OnDriver leaf) {
            Exchanged ready = prepared.get(leaf);
            if (ready == null) {
                ready = leaf.forTasks(this);
                prepared.put(leaf, ready);
            }
            return ready.scan();
        }
        return Plans.mapInputs(plan, this::prepare);
    }

    Broadcast<byte[][]> broadcast(byte[][] blocks) {
        Broadcast<byte[][]> broadcast = spark.broadcast(blocks, ClassTag.apply(byte[][].class));
        broadcasts.add(broadcast);
        return broadcast;
    }

    /** An RDD of prepared plans. */
    <T> RDD<T> rdd(List<Plan> tasks, Task.Work<T> work, Repeatability repeatability, Class<? super T> element) {
        List<Dependency<?>> inputs = tasks.stream()
                .flatMap(Exchanged::sources)
                .filter(ShuffleInput.class::isInstance)
                .map(source -> ((ShuffleInput) source).shuffle().shuffleId())
                .distinct()
                .<Dependency<?>>map(
                        id -> Objects.requireNonNull(shuffles.get(id)).dependency())
                .toList();
        return new TaskRdd<>(spark, tasks, inputs, Task.Terms.of(context), work, repeatability, element);
    }

    /** What a task hands the driver. */
    @FunctionalInterface
    interface Answer extends Serializable {
        Serializable of(Task task);
    }

    /** Starts prepared plans. */
    Job submit(List<Plan> tasks, Answer answer) {
        Map<Integer, CompletableFuture<byte[]>> results = new ConcurrentHashMap<>();
        List<Object> indexes = IntStream.range(0, tasks.size())
                .<Object>mapToObj(index -> index)
                .toList();
        indexes.forEach(index -> results.put((Integer) index, new CompletableFuture<>()));
        RDD<byte[]> answers = rdd(
                tasks, task -> List.of(Wire.write(answer.of(task))).iterator(), Repeatability.of(tasks), byte[].class);
        context.count(Counter.SPLITS_PLANNED, tasks.size());
        FutureAction<?> action = spark.submitJob(
                answers,
                new OnlyElement(),
                CollectionConverters.asScala(indexes).toList(),
                (index, result) -> {
                    context.count(Counter.SPLITS_DONE, 1);
                    Objects.requireNonNull(results.get((Integer) index)).complete(result);
                    return BoxedUnit.UNIT;
                },
                () -> BoxedUnit.UNIT);
        return track(new Job(action, results, () -> {}, context));
    }

    /** Runs a shuffle's tasks to their end. */
    void write(Shuffle shuffle, int tasks, Runnable check) {
        context.count(Counter.SPLITS_PLANNED, tasks);
        track(new Job(spark.submitMapStage(shuffle.dependency()), Map.of(), check, context))
                .await();
        context.count(Counter.SPLITS_DONE, tasks);
        shuffle.settle();
        shuffles.put(shuffle.dependency().shuffleId(), shuffle);
    }

    private Job track(Job job) {
        jobs.add(job);
        return job;
    }

    /** Adds a task's counts to the statement's. Files that are scanned again, as for a sample, count once. */
    synchronized void count(Plan task, List<Long> counts) {
        Object scanned = Exchanged.sources(task)
                .filter(source -> !(source instanceof Exchanged))
                .<Object>map(source -> source)
                .findFirst()
                .orElseGet(Object::new);
        long[] before = counted.computeIfAbsent(scanned, unused -> new long[Counter.values().length]);
        for (int i = 0; i < counts.size(); i++) {
            Counter counter = Counter.values()[i];
            if (counter != Counter.SPLITS_PLANNED && counter != Counter.SPLITS_DONE && counts.get(i) > before[i]) {
                context.count(counter, counts.get(i) - before[i]);
                before[i] = counts.get(i);
            }
        }
    }

    int unsafeReruns() {
        return shuffles.values().stream().mapToInt(Shuffle::unsafeReruns).sum();
    }

    /** Spark keeps each job consistent, but cannot take back the rows that an earlier job has handed over. */
    void requireReruns(int expected) {
        if (unsafeReruns() != expected) {
            throw new VateriteException(
                    ErrorCode.SPARK_FAILED,
                    "a worker was lost while the result was being read, and its rows depend on chance or on their"
                            + " order, so that they cannot be made again; run the query again");
        }
    }

    /** Frees the workers' disks and memory. While a task may still run, that is left to Spark's own cleaner. */
    void free() {
        if (!spark.isStopped() && jobs.stream().allMatch(Job::succeeded)) {
            broadcasts.forEach(Broadcast::destroy);
            if (spark.cleaner().isDefined()) {
                shuffles.keySet().forEach(id -> spark.cleaner().get().doCleanupShuffle(id, false));
            }
        }
    }

    /** A class, since Spark would search the bytecode around a lambda for each job. */
    private static final class OnlyElement extends AbstractFunction1<scala.collection.Iterator<byte[]>, byte[]>
            implements Serializable {
        private static final long serialVersionUID = 1L;

        @Override
        public byte[] apply(scala.collection.Iterator<byte[]> elements) {
            return elements.next();
        }
    }
}
