package dev.vaterite.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.context.Settings;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.write.Copy;
import dev.vaterite.runtime.write.CopyOptions;
import dev.vaterite.variant.Variant;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rows of Java values, to be written with COPY. */
public record SampleTable(List<Field> columns, List<List<Object>> rows) {
    /** The columns {@code id} and {@code v}. A Java null is SQL NULL. */
    public static SampleTable ofDocuments(List<Variant> documents) {
        return new SampleTable(
                List.of(new Field("id", DataType.BIGINT), new Field("v", DataType.VARIANT)),
                IntStream.range(0, documents.size())
                        .mapToObj(id -> Arrays.<Object>asList((long) id, documents.get(id)))
                        .toList());
    }

    public static SampleTable ofJson(String... documents) {
        return ofDocuments(Stream.of(documents)
                .map(json -> json == null ? null : Variant.parseJson(json))
                .toList());
    }

    /** One column. */
    public static SampleTable of(String name, DataType type, Object... values) {
        return new SampleTable(
                List.of(new Field(name, type)),
                Stream.of(values).map(Collections::singletonList).toList());
    }

    /** An {@code id} and then a column of each type, named c0, c1 and so on, with a fifth NULL at every level. */
    public static SampleTable random(List<DataType> types, int size, long seed) {
        List<Field> columns = new ArrayList<>(List.of(new Field("id", DataType.BIGINT)));
        types.forEach(type -> columns.add(new Field("c" + (columns.size() - 1), type)));
        RandomValues values = new RandomValues(seed);
        List<List<Object>> rows = new ArrayList<>();
        for (long id = 0; id < size; id++) {
            List<Object> row = new ArrayList<>(List.of(id));
            types.forEach(type -> row.add(values.nextOrNull(type)));
            rows.add(row);
        }
        return new SampleTable(columns, rows);
    }

    public List<Object> column(int index) {
        return rows.stream().map(row -> row.get(index)).toList();
    }

    /** Asserts that a reader found these rows, as lists of values. */
    public void assertReadAs(List<?> actual) {
        assertThat(actual).hasSameSizeAs(rows);
        for (int row = 0; row < rows.size(); row++) {
            for (int column = 0; column < columns.size(); column++) {
                assertThat(((List<?>) actual.get(row)).get(column))
                        .as("row %d of %s", row, columns.get(column))
                        .isEqualTo(rows.get(row).get(column));
            }
        }
    }

    public List<Batch> batches(int rowsEach) {
        List<Batch> batches = new ArrayList<>();
        for (int from = 0; from < rows.size(); from += rowsEach) {
            SampleTable part = new SampleTable(columns, rows.subList(from, Math.min(rows.size(), from + rowsEach)));
            batches.add(Batch.of(
                    part.rows.size(),
                    IntStream.range(0, columns.size())
                            .mapToObj(index ->
                                    JavaValues.toVector(columns.get(index).type(), part.column(index)))
                            .toList()));
        }
        return batches;
    }

    /** Writes the rows, given options such as {@code "row_group_size=2"}, and returns the target. */
    public Path copyTo(Path target, String... options) {
        return copyTo(target, Settings.defaults(), 700, options);
    }

    public Path copyTo(Path target, Settings settings, int batchRows, String... options) {
        try (QueryContext context = new QueryContext(settings)) {

            long count = Copy.run(Pipeline.of(batches(batchRows), context), columns, target, options(options), context);
            assertThat(count).isEqualTo(rows.size());

            return target;
        }
    }

    public static CopyOptions options(String... options) {
        Map<String, List<String>> parsed = new HashMap<>();
        for (String option : options) {
            String[] parts = option.split("=", 2);
            List<String> values = parsed.computeIfAbsent(parts[0], name -> new ArrayList<>());
            values.addAll(List.of(parts).subList(1, parts.length));
        }
        return CopyOptions.parse(parsed);
    }
}
