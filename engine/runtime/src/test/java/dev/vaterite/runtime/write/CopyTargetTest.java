package dev.vaterite.runtime.write;

import static dev.vaterite.testing.SampleTable.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.context.Settings;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.pipeline.Split;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.vector.BatchCursor;
import dev.vaterite.runtime.write.staging.StagedFile;
import dev.vaterite.testing.SampleTable;
import dev.vaterite.variant.Variant;
import dev.vaterite.variant.VateriteException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A write appears whole or not at all. */
class CopyTargetTest {
    private static final SampleTable OLD = SampleTable.of("n", DataType.BIGINT, 1L);
    private static final SampleTable NEW = SampleTable.of("n", DataType.BIGINT, 2L);

    @TempDir
    Path folder;

    private static SampleTable partitioned(long value) {
        return new SampleTable(
                List.of(new Field("k", DataType.BIGINT), new Field("n", DataType.BIGINT)),
                List.of(List.of(value, value)));
    }

    /** Every file below the folder, hidden ones too, with its text. */
    private Map<String, String> contents() throws IOException {
        Map<String, String> contents = new HashMap<>();
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.filter(path -> !path.equals(folder)).toList()) {
                contents.put(
                        folder.relativize(path).toString().replace('\\', '/'),
                        Files.isRegularFile(path) ? Files.readString(path) : "");
            }
        }
        return contents;
    }

    private static Map<String, String> partitionedContents(long value) {
        return Map.of("t", "", "t/k=" + value, "", "t/k=" + value + "/part-0.csv", "n\n" + value + "\n");
    }

    private void copyPartitioned(long value, boolean overwrite) {
        partitioned(value).copyTo(folder.resolve("t"), "format=csv", "partition_by=k", "overwrite=" + overwrite);
    }

    /** Copies a table and then does something else, before the rows end. */
    private static void copyThen(
            SampleTable table, Path target, Consumer<QueryContext> interruption, String... options) {
        try (QueryContext context = new QueryContext(Settings.defaults().withThreads(1))) {
            Split last = () -> {
                interruption.accept(context);
                return () -> null;
            };
            Copy.run(
                    new Pipeline(List.of(() -> BatchCursor.of(table.batches(1)), last)),
                    table.columns(),
                    target,
                    options(options),
                    context);
        }
    }

    @Test
    void anExistingFileNeedsOverwrite() throws IOException {
        Path file = OLD.copyTo(folder.resolve("t.csv"));
        assertThatThrownBy(() -> NEW.copyTo(file)).hasMessageContainingAll("ALREADY_EXISTS", "t.csv", "OVERWRITE");
        assertThat(contents()).isEqualTo(Map.of("t.csv", "n\n1\n"));
        NEW.copyTo(file, "overwrite");
        assertThat(contents()).isEqualTo(Map.of("t.csv", "n\n2\n"));
    }

    @Test
    void theSlowerOfTwoWritersFails() throws IOException {
        Path file = folder.resolve("t.csv");
        assertThatThrownBy(() -> copyThen(NEW, file, context -> OLD.copyTo(file)))
                .hasMessageContaining("OVERWRITE");
        assertThat(contents()).isEqualTo(Map.of("t.csv", "n\n1\n"));
        Files.delete(file);
        assertThatThrownBy(() -> copyThen(
                        partitioned(2),
                        folder.resolve("t"),
                        context -> copyPartitioned(1, false),
                        "format=csv",
                        "partition_by=k"))
                .hasMessageContaining("OVERWRITE");
        assertThat(contents()).isEqualTo(partitionedContents(1));
    }

    @Test
    void racingOverwritesLeaveOneWholeFolder() throws IOException {
        Stream.of(1, 2)
                .map(value -> CompletableFuture.runAsync(
                        () -> IntStream.range(0, 10).forEach(round -> copyPartitioned(value, true)),
                        task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);
        assertThat(contents()).isIn(partitionedContents(1), partitionedContents(2));
    }

    @Test
    void aFailedOrCancelledOverwriteLeavesOnlyTheOldData() throws IOException {
        Path file = OLD.copyTo(folder.resolve("u.csv"));
        copyPartitioned(1, false);
        Map<String, String> before = contents();
        for (Consumer<QueryContext> end :
                List.<Consumer<QueryContext>>of(QueryContext::cancel, context -> Variant.parseJson("{"))) {
            assertThatThrownBy(() -> copyThen(NEW, file, end, "overwrite")).isInstanceOf(VateriteException.class);
            assertThatThrownBy(() -> copyThen(NEW, folder.resolve("t"), end, "overwrite", "format=csv"))
                    .isInstanceOf(VateriteException.class);
            assertThat(contents()).isEqualTo(before);
        }
    }

    @Test
    void aFailureWhileEncodingLeavesNothing() throws IOException {
        Map<String, Long> nullKey = Collections.singletonMap(null, 1L);
        SampleTable table = SampleTable.of(
                "m", DataType.map(DataType.VARCHAR, DataType.BIGINT), Map.of("a", 1L), nullKey, Map.of());
        assertThatThrownBy(() -> table.copyTo(folder.resolve("t.parquet"), "row_group_size=1"))
                .hasMessageContaining("NULL map key");
        assertThat(contents()).isEmpty();
    }

    @Test
    void aFolderIsReplacedWhole() throws IOException {
        copyPartitioned(1, false);
        Files.createFile(folder.resolve("t/_SUCCESS"));
        Files.createFile(folder.resolve("t/k=1/.part-0.csv.crc"));
        assertThatThrownBy(() -> copyPartitioned(2, false)).hasMessageContaining("OVERWRITE");
        copyPartitioned(2, true);
        assertThat(contents()).isEqualTo(partitionedContents(2));
        NEW.copyTo(folder.resolve("t"), "format=csv", "overwrite");
        assertThat(contents()).isEqualTo(Map.of("t", "", "t/part-0.csv", "n\n2\n"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"notes.txt", "k=1/x.view.sql", "_delta_log/0.json", ".git/a.json", ".secret.json"})
    void aFolderWithOtherFilesIsNotReplaced(String name) throws IOException {
        copyPartitioned(1, false);
        Path other = folder.resolve("t").resolve(name);
        Files.createDirectories(other.getParent());
        Files.createFile(other);
        Map<String, String> before = contents();
        assertThatThrownBy(() -> copyPartitioned(2, true)).hasMessageContaining("not a data file");
        assertThat(contents()).isEqualTo(before);
    }

    @Test
    void aCrashBetweenTheRenamesLosesNothing() throws IOException {
        copyPartitioned(1, false);
        Files.move(folder.resolve("t"), folder.resolve(".t.replaced"));
        assertThatThrownBy(() -> NEW.copyTo(folder.resolve("t"), "format=csv")).hasMessageContaining("OVERWRITE");
        assertThat(contents()).isEqualTo(partitionedContents(1));
    }

    @Test
    void aCrashAfterTheRenamesIsTidiedUp() throws IOException {
        copyPartitioned(1, false);
        Files.createFile(Files.createDirectory(folder.resolve(".t.replaced")).resolve("old.csv"));
        copyPartitioned(2, true);
        assertThat(contents()).isEqualTo(partitionedContents(2));
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void anOverwriteKeepsPermissionsAndLinks() throws IOException {
        Path file = OLD.copyTo(folder.resolve("t.csv"));
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
        Path link = NEW.copyTo(Files.createSymbolicLink(folder.resolve("link.csv"), file), "overwrite");
        assertThat(link).isSymbolicLink();
        assertThat(file).hasContent("n\n2\n");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    @Test
    void aMissingParentIsNamed() {
        assertThatThrownBy(() -> OLD.copyTo(folder.resolve("nowhere/t.csv")))
                .hasMessageContainingAll("FILE_NOT_FOUND", "nowhere");
    }

    @Test
    void smallFilesAreWrittenTheSameWay() throws IOException {
        Path view = folder.resolve("x.view.sql");
        StagedFile.write(view, new byte[] {'a'}, false);
        assertThatThrownBy(() -> StagedFile.write(view, new byte[] {'b'}, false))
                .hasMessageContaining("ALREADY_EXISTS");
        StagedFile.write(view, new byte[] {'c'}, true);
        assertThat(contents()).isEqualTo(Map.of("x.view.sql", "c"));
    }
}
