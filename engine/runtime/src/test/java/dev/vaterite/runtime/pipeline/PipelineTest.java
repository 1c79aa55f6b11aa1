package dev.vaterite.runtime.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.context.Settings;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BatchCursor;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PipelineTest {
    private final AtomicInteger open = new AtomicInteger();
    private final AtomicLong batchesMade = new AtomicLong();

    /** Split {@code i} gives the numbers from {@code i * batches}, one a batch, and fails on reaching a bad one. */
    private Pipeline counting(int splits, int batches, Set<Long> bad) {
        return new Pipeline(IntStream.range(0, splits)
                .<Split>mapToObj(split -> () -> {
                    open.incrementAndGet();
                    return new BatchCursor() {
                        private long next = (long) split * batches;

                        @Override
                        public Batch next() {
                            if (next == (split + 1L) * batches) {
                                return null;
                            }
                            if (bad.contains(next)) {
                                throw new VateriteException(ErrorCode.DAMAGED_FILE, "row " + next);
                            }
                            batchesMade.incrementAndGet();
                            return Batch.of(1, new LongVector(DataType.BIGINT, 1, new long[] {next++}, null));
                        }

                        @Override
                        public void close() {
                            open.decrementAndGet();
                        }
                    };
                })
                .toList());
    }

    private static QueryContext context(int threads) {
        return new QueryContext(Settings.defaults().withThreads(threads).withMemoryLimit(64 << 10));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7})
    void streamsInOrder(int threads) {
        try (QueryContext context = context(threads)) {
            List<Long> seen = new ArrayList<>();
            Pipeline.drain(
                    counting(40, 50, Set.of()).stream(context),
                    context,
                    batch -> seen.add(batch.column(0).asLongs().values()[0]));
            assertThat(seen).isEqualTo(LongStream.range(0, 2000).boxed().toList());
            assertThat(open).hasValue(0);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7})
    void reportsTheEarliestErrorAtAnyThreadCount(int threads) {
        Set<Long> bad = Set.of(1999L, 2000L, 4001L);
        try (QueryContext context = context(threads)) {
            assertThatThrownBy(() -> counting(8, 1000, bad).consume(context, () -> batch -> {}))
                    .hasMessageEndingWith("row 1999");
            assertThatThrownBy(() -> Pipeline.drain(counting(8, 1000, bad).stream(context), context, batch -> {}))
                    .hasMessageEndingWith("row 1999");
        }
        assertThat(open).hasValue(0);
    }

    @Test
    void anAbandonedStreamStopsAtItsBufferAndClosesWithTheQuery() {
        try (QueryContext context = context(4)) {
            assertThat(counting(1000, 1000, Set.of()).stream(context).next()).isNotNull();
        }
        assertThat(batchesMade.get()).isLessThan(1000);
        assertThat(open).hasValue(0);
    }

    @Test
    void aCancelStopsEveryThread() {
        try (QueryContext context = context(3)) {
            assertThatThrownBy(() ->
                            counting(3, Integer.MAX_VALUE, Set.of()).consume(context, () -> batch -> context.cancel()))
                    .hasMessageStartingWith("CANCELLED");
        }
        assertThat(open).hasValue(0);
    }
}
