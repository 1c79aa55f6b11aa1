package dev.vaterite.runtime.spill;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.runtime.context.Counter;
import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.context.Settings;
import dev.vaterite.runtime.expression.RowFilter;
import dev.vaterite.runtime.operator.PlanRunner;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.pipeline.Split;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.plan.ScanRequest;
import dev.vaterite.runtime.plan.TableSource;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.vector.Batch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Runs a plan over batches in memory, and checks that it leaves no memory claimed and no file behind. */
public record OperatorRun(List<List<Object>> rows, long spilledBytes) {
    public static final long TINY = 256 << 10;
    public static final long AMPLE = 512 << 20;

    private record Table(List<Field> columns, List<Batch> batches) implements TableSource {
        @Override
        public long estimatedRows() {
            return 0;
        }

        /** Applies the filters, as a source that could skip single rows would. */
        @Override
        public List<Split> splits(ScanRequest request, QueryContext context) {
            return Pipeline.of(batches, context)
                    .through(rows ->
                            rows.map(batch -> batch.subset(new RowFilter(request.filters(), context).select(batch))))
                    .splits();
        }
    }

    public static Plan scan(List<DataType> types, List<Batch> batches) {
        List<Field> columns = IntStream.range(0, types.size())
                .mapToObj(i -> new Field("c" + i, types.get(i)))
                .toList();
        return Plan.Scan.of(new Table(columns, batches), columns);
    }

    public static QueryContext context(int threads, long memoryLimit, Path folder) {
        return new QueryContext(Settings.defaults()
                .withThreads(threads)
                .withMemoryLimit(memoryLimit)
                .withTempDirectory(folder));
    }

    public static OperatorRun of(Plan plan, int threads, long memoryLimit, Path folder) {
        try (QueryContext context = context(threads, memoryLimit, folder)) {
            long available = context.availableMemory();
            List<List<Object>> rows = new ArrayList<>();
            Pipeline.drain(
                    PlanRunner.run(plan, context).stream(context),
                    context,
                    batch -> rows.addAll(RandomRows.toRows(batch)));
            if (!(plan instanceof Plan.Sort sort && sort.limit() != Plan.UNLIMITED)) {
                assertThat(context.availableMemory())
                        .as("memory after the last row")
                        .isEqualTo(available);
                assertThat(folder).isEmptyDirectory();
            }
            return new OperatorRun(rows, context.counted(Counter.BYTES_SPILLED));
        }
    }

    /** Names the first row that differs, which a comparison of whole lists would bury. */
    public static void assertSameRows(List<List<Object>> actual, List<List<Object>> expected, Object description) {
        for (int row = 0; row < Math.min(actual.size(), expected.size()); row++) {
            if (!actual.get(row).equals(expected.get(row))) {
                assertThat(actual.get(row)).as("row %d of %s", row, description).isEqualTo(expected.get(row));
            }
        }
        assertThat(actual.size()).as("rows of %s", description).isEqualTo(expected.size());
    }
}
