package dev.vaterite.runtime.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.ZstdInputStream;
import dev.vaterite.runtime.context.Settings;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.testing.ReferenceEncoder;
import dev.vaterite.testing.SampleTable;
import dev.vaterite.variant.KeyOrder;
import dev.vaterite.variant.Variant;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextOutputTest {
    @TempDir
    Path folder;

    private String text(SampleTable table, String name) throws IOException {
        return Files.readString(table.copyTo(folder.resolve(name)));
    }

    @Test
    void aLoneVariantIsBareAndInKeyOrder() throws IOException {
        Variant unsorted = ReferenceEncoder.encode(Map.of("😀", 1L, "｡", 2L), KeyOrder.UTF16, 1);
        SampleTable table = SampleTable.of("v", DataType.VARIANT, unsorted, Variant.parseJson("[\"a\\nb\"]"), null);
        assertThat(text(table, "t.jsonl")).isEqualTo("{\"｡\":2,\"😀\":1}\n[\"a\\nb\"]\nnull\n");
        assertThatThrownBy(() -> text(table, "t.json")).hasMessageContaining(".jsonl");
    }

    @Test
    void otherRowsAreObjects() throws IOException {
        SampleTable table = new SampleTable(
                List.of(
                        new Field("z\"", DataType.VARCHAR),
                        new Field("a", DataType.array(DataType.DATE)),
                        new Field("v", DataType.VARIANT)),
                List.of(
                        List.of("é", List.of(LocalDate.of(2024, 3, 1)), Variant.parseJson("{\"x\":1.50}")),
                        Arrays.asList(null, null, null)));
        assertThat(text(table, "t.ndjson"))
                .isEqualTo(
                        "{\"z\\\"\":\"é\",\"a\":[\"2024-03-01\"],\"v\":{\"x\":1.5}}\n{\"z\\\"\":null,\"a\":null,\"v\":null}\n");
    }

    @Test
    void csvQuotesAndTellsNullFromEmpty() throws IOException {
        SampleTable table =
                SampleTable.of("a,b", DataType.VARCHAR, "plain", "", null, "say \"hi\"", "two\nlines", "x;y");
        assertThat(text(table, "t.csv"))
                .isEqualTo("\"a,b\"\nplain\n\"\"\n\n\"say \"\"hi\"\"\"\n\"two\nlines\"\n\"x;y\"\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"=1+1", "+1", "-1+1", "@SUM(A1)", "\t=1", "\r=1", "  =1", "-", "-1e", "-A1"})
    void formulasStayText(String formula) throws IOException {
        String guarded = "\"'" + formula + "\"\n";
        assertThat(text(SampleTable.of(formula, DataType.VARCHAR, formula), "t.csv"))
                .isEqualTo(guarded + guarded);
        assertThat(text(SampleTable.of("v", DataType.VARIANT, Variant.fromJava(formula)), "v.csv"))
                .isEqualTo("v\n" + guarded);
    }

    @Test
    void numbersStayNumbers() throws IOException {
        assertThat(text(SampleTable.of("n", DataType.BIGINT, -5L), "n.csv")).isEqualTo("n\n-5\n");
        String csv = text(SampleTable.ofJson("-5", "-0.25", "-1.5e300", "{\"a\":1}"), "v.csv");
        assertThat(csv).matches("id,v\n0,-5\n1,-0.25\n2,-1.5[eE]\\+?300\n3,\"\\{\"\"a\"\":1}\"\n");
    }

    @ParameterizedTest
    @CsvSource({"t.csv.gz, 0", "t.jsonl.gz, 0", "t.jsonl.zst, 0", "t.csv.GZ, 30000", "t.jsonl.zst, 30000"})
    void compressedFilesKeepTheOrderOfTheirPieces(String name, int size) throws IOException {
        List<String> values =
                IntStream.range(0, size).mapToObj(n -> "x".repeat(200) + n).toList();
        Path file = SampleTable.of("s", DataType.VARCHAR, values.toArray())
                .copyTo(folder.resolve(name), Settings.defaults().withThreads(4), 500);
        boolean csv = name.contains("csv");
        String expected = values.stream()
                .map(value -> csv ? value + "\n" : "{\"s\":\"" + value + "\"}\n")
                .collect(Collectors.joining("", csv ? "s\n" : "", ""));
        InputStream bytes = new ByteArrayInputStream(Files.readAllBytes(file));
        try (InputStream in = name.endsWith("zst") ? new ZstdInputStream(bytes) : new GZIPInputStream(bytes)) {
            assertThat(in.readAllBytes()).isEqualTo(expected.getBytes(StandardCharsets.UTF_8));
        }
    }
}
