package dev.vaterite.variant;

import static dev.vaterite.variant.Variant.parseJson;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.vaterite.testing.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CorpusTest {
    @Test
    void takesEveryValidDocumentOfTheJsonTestSuiteAndRefusesEveryInvalidOne() throws IOException {
        List<Path> files = list("corpus/json/jsontestsuite", ".json");
        assertThat(files).hasSizeGreaterThan(280);
        ObjectMapper mapper = new ObjectMapper();
        for (Path file : files) {
            byte[] json = Files.readAllBytes(file);
            String name = file.getFileName().toString();
            Variant fromBytes = parseOrNull(builder -> new VariantJsonReader(true).read(json, 0, json.length, builder));
            if (name.startsWith("y_")) {
                assertThat(fromBytes).as(name).isEqualTo(Variant.fromTree(mapper.readTree(json)));
            } else if (name.startsWith("n_")) {
                assertThat(fromBytes).as(name).isNull();
            }
            String text = new String(json, UTF_8);
            if (Arrays.equals(text.getBytes(UTF_8), json)) {
                Variant fromText = parseOrNull(builder -> new VariantJsonReader(true).read(text, builder));
                assertThat(fromText).as(name).isEqualTo(fromBytes);
            } else {
                assertThat(fromBytes).as(name).isNull();
            }
        }
    }

    @Test
    void realDocumentsSurviveARoundTrip() throws IOException {
        ObjectMapper mapper = new ObjectMapper();
        for (Path file : list("corpus/json", ".json")) {
            String json = Files.readString(file);
            assertThat(mapper.readTree(parseJson(json).toJson())).isEqualTo(mapper.readTree(json));
        }
    }

    @Test
    void everyExpectedValueOfTheShreddingCasesIsValid() throws IOException {
        List<Path> files = list("corpus/parquet-testing/shredded_variant", ".variant.bin");
        assertThat(files).hasSizeGreaterThan(128);
        for (Path file : files) {
            Variant value = Variant.ofConcatenated(Files.readAllBytes(file));
            value.validate();
            assertThat((long) value.limit()).isEqualTo(Files.size(file));
            assertThat(value.normalize()).isEqualTo(value);
        }
    }

    private static Variant parseOrNull(Consumer<VariantBuilder> parse) {
        VariantBuilder builder = new VariantBuilder();
        try {
            parse.accept(builder);
        } catch (VateriteException e) {
            assertThat(e.getMessage())
                    .containsAnyOf("JSON", "nest")
                    .doesNotContain("Feature", "REDACTED", "Constraints");
            return null;
        }
        Variant value = builder.build();
        value.validate();
        return value;
    }

    private static List<Path> list(String folder, String suffix) throws IOException {
        try (Stream<Path> files = Files.list(Shared.path(folder))) {
            return files.filter(file -> file.toString().endsWith(suffix))
                    .sorted()
                    .toList();
        }
    }
}
