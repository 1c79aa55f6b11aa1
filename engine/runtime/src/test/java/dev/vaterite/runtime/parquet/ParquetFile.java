package dev.vaterite.runtime.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.context.Settings;
import dev.vaterite.runtime.format.DataFile;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.pipeline.Split;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.ScanColumn;
import dev.vaterite.runtime.plan.ScanRequest;
import dev.vaterite.runtime.plan.Shape;
import dev.vaterite.runtime.plan.TableSource;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.testing.DuckDb;
import dev.vaterite.variant.VariantPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A Parquet file under test, read into Java values. */
record ParquetFile(Path path) {
    private static final ParquetFormat FORMAT = new ParquetFormat();

    static List<Path> filesIn(Path folder, String suffix) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> file.toString().endsWith(suffix))
                    .sorted()
                    .toList();
        }
    }

    static QueryContext context(int threads) {
        return new QueryContext(Settings.defaults().withThreads(threads));
    }

    private DataFile file() {
        try {
            return DataFile.of(path, Files.readAttributes(path, BasicFileAttributes.class));
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    List<Field> fields() {
        try (QueryContext context = context(1)) {
            return FORMAT.describe(file(), context).columns();
        }
    }

    List<ScanColumn> columns() {
        return fields().stream().map(ScanColumn::whole).toList();
    }

    ScanColumn column(String name) {
        return ScanColumn.whole(fields().stream()
                .filter(field -> field.name().equals(name))
                .findFirst()
                .orElseThrow());
    }

    static ScanColumn variant(String path) {
        return new ScanColumn(new Field("v", DataType.VARIANT), List.of(), VariantPath.parse(path), Shape.WHOLE);
    }

    List<Split> splits(List<ScanColumn> columns, List<Expr> filters, QueryContext context) {
        return FORMAT.splits(file(), new ScanRequest(columns, filters), context);
    }

    void scan(List<ScanColumn> columns, List<Expr> filters, QueryContext context, Consumer<Batch> sink) {
        splits(columns, filters, context).forEach(split -> Pipeline.drain(split.open(), context, sink));
    }

    List<List<Object>> rows() {
        return rows(columns());
    }

    List<List<Object>> rows(List<ScanColumn> columns) {
        List<List<Object>> rows = new ArrayList<>();
        try (QueryContext context = context(1)) {
            scan(columns, List.of(), context, batch -> rows.addAll(rows(batch)));
        }
        return rows;
    }

    List<Object> values(ScanColumn column) {
        return rows(List.of(column)).stream().map(row -> row.get(0)).toList();
    }

    /** Passes over some batches, loads columns of the others for fewer and fewer rows, and expects those rows. */
    void checkRandomSelections(List<ScanColumn> columns, List<List<Object>> expected, int rounds) {
        Random random = new Random(rounds);
        List<ScanColumn> numbered = Stream.concat(columns.stream(), Stream.of(ScanColumn.whole(TableSource.ROW)))
                .toList();
        for (int round = 0; round < rounds; round++) {
            try (QueryContext context = context(1 + 3 * round)) {
                scan(numbered, List.of(), context, whole -> {
                    List<Integer> order = new ArrayList<>(IntStream.range(0, random.nextBoolean() ? columns.size() : 0)
                            .boxed()
                            .toList());
                    Collections.shuffle(order, random);
                    Batch batch = whole;
                    for (int column : order) {
                        int[] kept = IntStream.range(0, batch.size())
                                .filter(row -> random.nextInt(6) > 0)
                                .toArray();
                        batch = random.nextBoolean()
                                ? batch
                                : batch.narrow(Selection.of(kept, kept.length, batch.size()));
                        List<Object> wanted = JavaValues.toList(batch.column(columns.size())).stream()
                                .map(row ->
                                        expected.get(((Long) row).intValue()).get(column))
                                .toList();
                        assertThat(DuckDb.comparable(JavaValues.toList(batch.column(column))))
                                .as(columns.get(column).toString())
                                .isEqualTo(DuckDb.comparable(wanted));
                    }
                });
            }
        }
    }

    static List<List<Object>> rows(Batch batch) {
        List<List<Object>> columns =
                Stream.of(batch.columns()).map(JavaValues::toList).toList();
        return IntStream.range(0, batch.size())
                .mapToObj(row -> columns.stream().map(column -> column.get(row)).toList())
                .toList();
    }
}
