package dev.vaterite.spark;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.pipeline.Split;
import dev.vaterite.runtime.spill.BatchDecoder;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.BatchCursor;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.io.Serializable;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.shuffle.ShuffleHandle;
import scala.Product2;

/**
 * The blocks of a shuffle that some of its writers gave some keys.
 *
 * @param ordered whether to fetch from one writer after another, which keeps the rows' order, and not from all at once
 */
record ShuffleInput(
        List<DataType> types,
        ShuffleHandle shuffle,
        int partitions,
        Span writers,
        Span keys,
        boolean ordered,
        Repeatability ofWriters)
        implements Exchanged {
    record Span(int from, int count) implements Serializable {}

    Repeatability repeatability() {
        return ordered && keys.count == 1 ? ofWriters : ofWriters.atMost(Repeatability.SAME_ROWS);
    }

    @Override
    public BatchCursor open(QueryContext context) {
        int each = ordered ? 1 : writers.count;
        return Split.inTurn(IntStream.range(0, writers.count / each)
                .<Split>mapToObj(turn -> () -> read(new Span(writers.from + turn * each, each)))
                .iterator());
    }

    @SuppressWarnings("deprecation") // What replaces it is new in Spark 4.3.
    private BatchCursor read(Span from) {
        TaskContext task = TaskContext.get();
        int partition = keys.from % partitions;
        scala.collection.Iterator<Product2<Integer, Object>> records = fetch(() -> SparkEnv.get()
                .shuffleManager()
                .<Integer, Object>getReader(
                        shuffle,
                        from.from,
                        from.from + from.count,
                        partition,
                        partition + keys.count,
                        task,
                        task.taskMetrics().createTempShuffleReadMetrics())
                .read());
        return () -> {
            while (fetch(records::hasNext)) {
                Product2<Integer, Object> next = fetch(records::next);
                if (next._1() >= keys.from && next._1() < keys.from + keys.count) {
                    Failure.raise(next._2() instanceof Failure failure ? failure : null);
                    return BatchDecoder.decode(types, (byte[]) next._2());
                }
            }
            return null;
        };
    }

    /** Scala throws checked exceptions, which our operators do not expect. Spark has noted a failed fetch by then. */
    private static <T> T fetch(Supplier<T> step) {
        try {
            return step.get();
        } catch (Exception e) {
            throw new VateriteException(ErrorCode.SPARK_FAILED, "cannot read a shuffle: " + e.getMessage(), e);
        }
    }
}
