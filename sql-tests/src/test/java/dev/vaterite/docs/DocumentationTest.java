package dev.vaterite.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.clients.BuiltJar;
import dev.vaterite.commandline.Checkout;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the examples of every page, in order, on a copy of the sample. */
class DocumentationTest {
    private static final String MARK = "end_of_example";
    private static final String IMPORTS = Stream.of(
                    "dev.vaterite",
                    "dev.vaterite.jdbc",
                    "dev.vaterite.variant",
                    "java.nio.file",
                    "java.sql",
                    "java.time",
                    "java.util",
                    "javax.sql")
            .map(name -> "import " + name + ".*;\n")
            .collect(Collectors.joining());

    @TempDir
    Path scratch;

    static List<String> pages() throws IOException {
        try (Stream<Path> files = Files.list(Checkout.ROOT.resolve("docs"))) {
            return Stream.concat(
                            Stream.of("README.md"),
                            files.map(file -> "docs/" + file.getFileName())
                                    .filter(name -> name.endsWith(".md"))
                                    .sorted())
                    .toList();
        }
    }

    @BeforeEach
    void copySample() throws IOException {
        Checkout.copy("sample", scratch);
    }

    @ParameterizedTest
    @MethodSource("pages")
    void sqlRuns(String page) throws Exception {
        List<Example> examples = new ArrayList<>(Example.in(read(page), "sql"));
        if (page.endsWith("coming-from.md")) {
            examples.addAll(Example.inLastColumns(read(page)));
        }
        if (examples.isEmpty()) {
            return;
        }
        Files.writeString(
                scratch.resolve("examples.sql"),
                examples.stream()
                        .map(example -> example.code() + "\n;SELECT 1 AS " + MARK + ";\n")
                        .collect(Collectors.joining()));
        assertShown(
                examples,
                Checkout.shell(scratch, Checkout.PROGRAM + " -d sample -f examples.sql"),
                " " + MARK + "\n.*\n.*\n\\(1 row\\)\n");
    }

    @ParameterizedTest
    @MethodSource("pages")
    void javaCompilesAgainstTheJarAndRuns(String page) throws Exception {
        List<Example> examples = Example.in(read(page), "java");
        if (examples.isEmpty()) {
            return;
        }
        Path source = Files.writeString(
                scratch.resolve("Examples.java"),
                examples.stream()
                        .map(example -> "{\n" + example.code() + "}\nSystem.out.println(\"" + MARK + "\");\n")
                        .collect(Collectors.joining(
                                "",
                                IMPORTS
                                        + "class Examples { public static void main(String[] arguments) throws Exception {\n"
                                        + "System.setOut(new java.io.PrintStream(System.out, true, \"UTF-8\"));\n",
                                "}}")));
        String jar = BuiltJar.require().toString();
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int code = ToolProvider.getSystemJavaCompiler()
                .run(null, errors, errors, "-encoding", "UTF-8", "-proc:none", "-cp", jar, source.toString());
        assertThat(code)
                .as(page + ": " + errors.toString(StandardCharsets.UTF_8))
                .isZero();
        assertShown(
                examples,
                Checkout.shell(scratch, Checkout.JAVA + " -cp \"$JAR\"" + File.pathSeparator + ". Examples"),
                MARK + "\n");
    }

    @ParameterizedTest
    @MethodSource("pages")
    void commandsPrintWhatIsShown(String page) throws Exception {
        for (Example example : Example.in(read(page), "console")) {
            for (String exchange : example.code().substring(2).split("(?m)^\\$ ", -1)) {
                // A command ends with the first line that leaves no double quote open.
                int end = exchange.indexOf('\n');
                while (exchange.chars().limit(end).filter(next -> next == '"').count() % 2 == 1) {
                    end = exchange.indexOf('\n', end + 1);
                }
                String command = exchange.substring(0, end).replace("./vaterite", Checkout.PROGRAM);
                assertThat(Checkout.shell(scratch, command)).isEqualTo(exchange.substring(end + 1));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void linksLeadSomewhereAndTheReadmeHasOneToEachPage(String page) throws IOException {
        Pattern.compile("]\\(([\\w./-]+\\.\\w+)(#[^)]*)?\\)")
                .matcher(read(page).replaceAll("(?s)```.*?```|`[^`\n]*`", ""))
                .results()
                .forEach(link -> assertThat(Checkout.ROOT.resolve(page).resolveSibling(link.group(1)))
                        .exists());
        if (page.startsWith("docs/")) {
            assertThat(read("README.md")).as("the README's table of pages").contains("](" + page + ")");
        }
    }

    private static void assertShown(List<Example> examples, String output, String separator) {
        String[] outputs = output.split(separator, -1);
        assertThat(outputs).as(output).hasSize(examples.size() + 1);
        for (int i = 0; i < examples.size(); i++) {
            if (examples.get(i).shown() != null) {
                assertThat(outputs[i])
                        .as(examples.get(i).code())
                        .isEqualTo(examples.get(i).shown());
            }
        }
    }

    private static String read(String page) throws IOException {
        return Files.readString(Checkout.ROOT.resolve(page));
    }
}
