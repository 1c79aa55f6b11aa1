package dev.vaterite.runtime.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vaterite.testing.Shared;
import dev.vaterite.variant.Variant;
import dev.vaterite.variant.VateriteException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** The shredding cases of apache/parquet-testing. */
class ShreddingCasesTest {
    @Test
    void readsTheValidFilesExactlyAndRefusesTheInvalid() throws IOException {
        Path folder = Shared.path("corpus/parquet-testing/shredded_variant");
        int read = 0;
        int refused = 0;
        for (Variant entry : Variant.parseJson(Files.readString(folder.resolve("cases.json")))
                .elements()) {
            if (entry.get("parquet_file") == null) {
                continue;
            }
            String name = entry.get("parquet_file").getString();
            ParquetFile file = new ParquetFile(folder.resolve(name));
            if (entry.get("error_message") != null) {
                assertThatThrownBy(file::rows, name)
                        .isInstanceOf(VateriteException.class)
                        .hasMessageContaining(name);
                refused++;
                continue;
            }
            List<Object> expected = new ArrayList<>();
            for (Variant row : entry.get("variant_file") == null
                    ? entry.get("variant_files").elements()
                    : List.of(entry.get("variant_file"))) {
                expected.add(
                        row.isNull()
                                ? null
                                : physical(
                                        Variant.ofConcatenated(Files.readAllBytes(folder.resolve(row.getString())))));
            }
            assertThat(file.values(file.column("var")).stream()
                            .map(row -> row == null ? null : physical((Variant) row))
                            .toList())
                    .as(name)
                    .isEqualTo(expected);
            read += name.contains("INVALID") ? 0 : 1;
        }
        assertThat(List.of(read, refused)).containsExactly(128, 6);
    }

    /** A tree that tells apart the types and scales that equal variants may differ in. */
    private static Object physical(Variant value) {
        return switch (value.type()) {
            case OBJECT ->
                value.fields().entrySet().stream()
                        .collect(Collectors.toMap(Map.Entry::getKey, field -> physical(field.getValue())));
            case ARRAY ->
                value.elements().stream().map(ShreddingCasesTest::physical).toList();
            case STRING -> value.getString();
            default -> value.type() + " " + HexFormat.of().formatHex(value.valueBytes());
        };
    }
}
