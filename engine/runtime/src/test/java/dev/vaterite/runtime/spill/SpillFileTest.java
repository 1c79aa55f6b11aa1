package dev.vaterite.runtime.spill;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vaterite.runtime.context.Counter;
import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.variant.VateriteException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class SpillFileTest {
    private static final Batch ONE_ROW = Batch.of(1, new LongVector(DataType.BIGINT, 1, new long[] {7}, null));

    @TempDir
    Path folder;

    @Test
    void readsBackEveryTypeAndEncodingTwice() {
        List<DataType> types = Stream.concat(RandomRows.TYPES.stream(), Stream.of(DataType.BIGINT))
                .toList();
        for (int distinct : new int[] {1, 5, 3000}) {
            RandomRows source = new RandomRows(distinct);
            List<List<Object>> rows = source.numberedRows(types, 3000, distinct);
            try (QueryContext context = OperatorRun.context(1, OperatorRun.TINY, folder)) {
                SpillFile file = new SpillFile(types, context);
                source.batches(types, rows).forEach(file::write);
                OperatorRun.assertSameRows(read(file, context), rows, distinct);
                OperatorRun.assertSameRows(read(file, context), rows, distinct);
                assertThat(context.counted(Counter.BYTES_SPILLED)).isEqualTo(file.bytes());
            }
            assertThat(folder).isEmptyDirectory();
        }
    }

    @Test
    void partitionsByTheChosenBitsFromManyThreads() {
        List<DataType> types = List.of(DataType.VARCHAR, DataType.BIGINT);
        RandomRows source = new RandomRows(1);
        List<List<Object>> rows = source.numberedRows(types, 20_000, 100);
        try (QueryContext context = OperatorRun.context(4, OperatorRun.TINY, folder)) {
            SpillPartitions partitions = new SpillPartitions(types, 2, 3, context);
            Pipeline.of(source.batches(types, rows), context)
                    .<Consumer<Batch>>consume(
                            context,
                            () -> batch -> partitions.write(
                                    batch, batch.column(1).asLongs().values()));
            List<SpillFile> files = partitions.finish();
            for (int part = 0; part < 4; part++) {
                long wanted = part;
                List<List<Object>> actual = read(files.get(part), context);
                actual.sort(Comparator.comparing(row -> (Long) row.get(1)));
                OperatorRun.assertSameRows(
                        actual,
                        rows.stream()
                                .filter(row -> (Long) row.get(1) / 8 % 4 == wanted)
                                .toList(),
                        part);
            }
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void isPrivateToItsOwner() throws IOException {
        try (QueryContext context = OperatorRun.context(1, OperatorRun.TINY, folder)) {
            new SpillFile(List.of(DataType.BIGINT), context).write(ONE_ROW);
            try (Stream<Path> files = Files.list(folder)) {
                assertThat(Files.getPosixFilePermissions(files.findFirst().orElseThrow()))
                        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
            }
        }
    }

    @Test
    void namesTheSettingWhenItCannotWrite() {
        try (QueryContext context = OperatorRun.context(1, OperatorRun.TINY, folder.resolve("absent"))) {
            assertThatThrownBy(() -> new SpillFile(List.of(DataType.BIGINT), context).write(ONE_ROW))
                    .isInstanceOf(VateriteException.class)
                    .hasMessageContainingAll("IO_ERROR", "temp_directory", "absent");
        }
    }

    private static List<List<Object>> read(SpillFile file, QueryContext context) {
        List<List<Object>> rows = new ArrayList<>();
        Pipeline.drain(file.read(), context, batch -> rows.addAll(RandomRows.toRows(batch)));
        return rows;
    }
}
