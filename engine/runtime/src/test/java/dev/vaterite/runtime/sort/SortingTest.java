package dev.vaterite.runtime.sort;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.plan.SortKey;
import dev.vaterite.runtime.spill.OperatorRun;
import dev.vaterite.runtime.spill.RandomRows;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.Vector;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SortingTest {
    @TempDir
    Path folder;

    @Test
    void agreesWithAStableSortInJava() {
        long spilled = 0;
        for (int seed = 0; seed < 40; seed++) {
            RandomRows source = new RandomRows(seed);
            Random random = source.random();
            List<DataType> types =
                    List.of(RandomRows.TYPES.get(seed % 8), RandomRows.TYPES.get(random.nextInt(8)), DataType.BIGINT);
            int size = seed < 3 ? seed : random.nextInt(9000);
            long limit = new long[] {Plan.UNLIMITED, Plan.UNLIMITED, 1, 17, 3000}[seed % 5];
            spilled += check(source, types, source.numberedRows(types, size, 1 << random.nextInt(12)), limit);
        }
        assertThat(spilled).isPositive();
    }

    @Test
    void sortsNarrowIntegersAsOneWord() {
        for (int seed = 0; seed < 12; seed++) {
            RandomRows source = new RandomRows(seed);
            List<DataType> types =
                    List.of(DataType.INTEGER, seed % 2 == 0 ? DataType.INTEGER : DataType.VARCHAR, DataType.BIGINT);
            check(source, types, source.numberedRows(types, 1000 + seed, 1 + 5 * seed), Plan.UNLIMITED);
        }
    }

    @Test
    void dividesLargeRangesAmongThreads() {
        for (int distinct : new int[] {2, 50_000}) {
            RandomRows source = new RandomRows(distinct);
            List<DataType> types = List.of(DataType.BIGINT, DataType.VARCHAR, DataType.BIGINT);
            check(
                    source,
                    types,
                    source.numberedRows(types, distinct == 2 ? 140_000 : 70_000, distinct),
                    Plan.UNLIMITED);
        }
    }

    @Test
    void survivesStringsThatEachExtendTheLast() {
        List<DataType> types = List.of(DataType.VARCHAR);
        int size = 6000;
        int[] lengths = new int[size];
        Arrays.setAll(lengths, row -> 7 * (size - row));
        Vector strings = new BytesVector(DataType.VARCHAR, size, new byte[7 * size], new int[size], lengths, null);
        try (QueryContext context = OperatorRun.context(1, OperatorRun.AMPLE, folder)) {
            SortLayout layout = new SortLayout(
                    types, List.of(), List.of(SortLayout.ascending(new Expr.Column(0, DataType.VARCHAR))));
            assertThat(layout.sort(Batch.of(size, strings), true, context).order())
                    .isEqualTo(IntStream.range(0, size).map(i -> size - 1 - i).toArray());
        }
    }

    @Test
    void topRowsLoadFewOthers() {
        AtomicInteger loaded = new AtomicInteger();
        List<Batch> batches = IntStream.range(0, 50)
                .mapToObj(number -> Batch.lazy(Batch.ROWS, 2, (column, rows) -> {
                    loaded.addAndGet(column * rows.count());
                    long[] rising = LongStream.range(0, Batch.ROWS)
                            .map(row -> (long) number * Batch.ROWS + row)
                            .toArray();
                    return new LongVector(DataType.BIGINT, Batch.ROWS, rising, null).gather(rows);
                }))
                .toList();
        Plan.Sort plan = new Plan.Sort(
                new Plan.Values(List.of(DataType.BIGINT, DataType.BIGINT), List.of()),
                List.of(new SortKey(new Expr.Column(0, DataType.BIGINT), true, false)),
                2);
        try (QueryContext context = OperatorRun.context(2, OperatorRun.AMPLE, folder)) {
            Batch top = Sorting.run(plan, Pipeline.of(batches, context), context).stream(context)
                    .next();
            assertThat(JavaValues.toList(top.column(1))).containsExactly(50L * Batch.ROWS - 1, 50L * Batch.ROWS - 2);
        }
        assertThat(loaded.get()).isLessThanOrEqualTo(100);
    }

    private long check(RandomRows source, List<DataType> types, List<List<Object>> rows, long limit) {
        Random random = source.random();
        List<SortKey> keys = Exprs.columns(types).stream()
                .limit(rows.size() % 3 == 1 ? 1 : 2)
                .map(column -> new SortKey(column, random.nextBoolean(), random.nextBoolean()))
                .toList();
        Plan plan = new Plan.Sort(OperatorRun.scan(types, source.batches(types, rows)), keys, limit);
        List<List<Object>> expected =
                rows.stream().sorted(RandomRows.order(keys)).limit(limit).toList();
        long spilled = 0;
        for (long memory : new long[] {OperatorRun.AMPLE, Math.max(OperatorRun.TINY, 30L * rows.size())}) {
            OperatorRun run = OperatorRun.of(plan, 1 + random.nextInt(4), memory, folder);
            OperatorRun.assertSameRows(run.rows(), expected, keys + " limit " + limit + " in " + memory);
            spilled += run.spilledBytes();
        }
        return spilled;
    }
}
