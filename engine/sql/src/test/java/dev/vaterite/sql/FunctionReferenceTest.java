package dev.vaterite.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.runtime.function.Manual;
import dev.vaterite.runtime.function.SqlFunction;
import dev.vaterite.runtime.library.Functions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** docs/functions.md is what the registry generates. */
class FunctionReferenceTest {
    private static final Path PAGE = Path.of("../../docs/functions.md");
    private static final String REGENERATE =
            "mvn -pl engine/sql -am test -Dtest=FunctionReferenceTest -Dsurefire.failIfNoSpecifiedTests=false -Dregenerate";
    private static final String INTRODUCTION = """
            # Functions

            Names and arguments are Spark's where Spark has the function. A scalar function gives NULL for a NULL argument
            unless its entry says otherwise, and casts a VARIANT argument to the type that it takes. `CASE`, `coalesce`, `ifnull`,
            `nvl`, `if` and `iff` are part of the language: they compute only the branch that a row takes. Examples use the default
            time zone, UTC.

            This page is generated from the declarations in `dev.vaterite.runtime.library`, and each example runs as a test.
            After you change a declaration, run:

            ```sh
            %s
            ```

            """.formatted(REGENERATE);

    @Test
    void thePageIsUpToDate() throws IOException {
        String generated = generate();
        if (Boolean.getBoolean("regenerate")) {
            Files.writeString(PAGE, generated);
        }
        assertThat(Files.readAllLines(PAGE))
                .withFailMessage("docs/functions.md is out of date. Run: " + REGENERATE)
                .isEqualTo(generated.lines().toList());
    }

    private static String generate() {
        Map<String, List<Manual>> categories = Functions.BUILTIN.all().stream()
                .map(SqlFunction::manual)
                .collect(Collectors.groupingBy(Manual::category, LinkedHashMap::new, Collectors.toList()));
        StringBuilder page = new StringBuilder(INTRODUCTION);
        for (String category : categories.keySet()) {
            String anchor =
                    category.toLowerCase(Locale.ROOT).replaceAll("[^a-z -]", "").replace(' ', '-');
            page.append("- [" + category + "](#" + anchor + ")\n");
        }
        categories.forEach((category, manuals) -> {
            page.append("\n## " + category + "\n\n| Function | Description | Example | Result |\n|---|---|---|---|\n");
            manuals.forEach(manual -> page.append(row(manual)));
        });
        return page.toString();
    }

    private static String row(Manual manual) {
        String aliases =
                manual.aliases().stream().map(FunctionReferenceTest::code).collect(Collectors.joining(", "));
        String description = manual.description() + (aliases.isEmpty() ? "" : " Also named " + aliases + ".");
        return List.of(code(manual.usage()), description, code(manual.example()), code(manual.result())).stream()
                .map(cell -> cell.replace("|", "\\|"))
                .collect(Collectors.joining(" | ", "| ", " |\n"));
    }

    private static String code(String text) {
        return "`" + text + "`";
    }
}
