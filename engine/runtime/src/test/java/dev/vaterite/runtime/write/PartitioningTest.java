package dev.vaterite.runtime.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vaterite.runtime.context.Settings;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.testing.SampleTable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PartitioningTest {
    @TempDir
    Path folder;

    private static SampleTable table(String key, List<?> values) {
        return new SampleTable(
                List.of(new Field(key, DataType.VARCHAR), new Field("id", DataType.BIGINT)),
                IntStream.range(0, values.size())
                        .mapToObj(id -> Arrays.<Object>asList(values.get(id), (long) id))
                        .toList());
    }

    @Test
    void valuesStayTextInThePath() {
        Map<String, String> names = new LinkedHashMap<>();
        names.put("2024-03-01", "2024-03-01");
        names.put("1.5", "1.5");
        names.put("../..", "%2E.%2F%2E%2E");
        names.put("a\\b:*\0", "a%5Cb%3A%2A%00");
        names.put(" %41=", "%20%2541%3D");
        names.put("", "");
        names.put(null, "__HIVE_DEFAULT_PARTITION__");
        names.put("__HIVE_DEFAULT_PARTITION__", "%5F_HIVE_DEFAULT_PARTITION__");
        names.put("NULL", "%4EULL");
        List<String> values = new ArrayList<>(names.keySet());
        Path target = table("_k", values).copyTo(folder.resolve("t"), "format=csv", "partition_by=_K");
        assertThat(folder.toFile().list()).containsExactly("t");
        assertThat(target.toFile().list()).hasSize(names.size());
        names.forEach((value, name) ->
                assertThat(target.resolve("%5Fk=" + name + "/part-0.csv")).hasContent("id\n" + values.indexOf(value)));
    }

    @Test
    void tooLongAValueIsRefused() {
        assertThatThrownBy(() ->
                        table("k", List.of("a", "é".repeat(130))).copyTo(folder.resolve("t"), "partition_by=k"))
                .hasMessageContainingAll("LIMIT_EXCEEDED", "partition column k", "255");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void manyPartitionsKeepTheirOrderInLittleMemory() {
        int partitions = 300;
        int size = 60_000;
        Path target = table(
                        "k",
                        IntStream.range(0, size)
                                .mapToObj(id -> "p" + id % partitions)
                                .toList())
                .copyTo(
                        folder.resolve("t"),
                        Settings.defaults()
                                .withThreads(3)
                                .withMemoryLimit(1 << 20)
                                .withTempDirectory(folder),
                        1000,
                        "format=csv",
                        "partition_by=k");
        for (int partition = 0; partition < partitions; partition++) {
            assertThat(target.resolve("k=p" + partition + "/part-0.csv"))
                    .hasContent(IntStream.iterate(partition, id -> id < size, id -> id + partitions)
                            .mapToObj(String::valueOf)
                            .collect(Collectors.joining("\n", "id\n", "")));
        }
    }

    @Test
    void noRowsGiveOneEmptyFileWithAllColumns() {
        Path target = table("k", List.of()).copyTo(folder.resolve("t"), "format=csv", "partition_by=k");
        assertThat(target.resolve("part-0.csv")).hasContent("k,id");
    }
}
