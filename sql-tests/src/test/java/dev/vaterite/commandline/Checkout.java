package dev.vaterite.commandline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.clients.BuiltJar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The project's own files, and a shell in which to run its built program. */
public final class Checkout {
    public static final Path ROOT = Path.of(System.getProperty("project.directory"));

    /** The JVM that runs the tests, as {@link #shell} spells it. */
    public static final String JAVA = "\"$JAVA_HOME/bin/java\" -XX:TieredStopAtLevel=1";

    public static final String PROGRAM = JAVA + " -jar \"$JAR\"";

    private Checkout() {}

    /** Copies a file or folder to the same place under another root. */
    public static void copy(String relative, Path root) throws IOException {
        try (Stream<Path> paths = Files.walk(ROOT.resolve(relative))) {
            for (Path path : paths.filter(Files::isRegularFile).toList()) {
                Path copy = root.resolve(ROOT.relativize(path));
                Files.createDirectories(copy.getParent());
                Files.copy(path, copy);
            }
        }
    }

    /** What a script writes to its output and its errors. */
    public static String shell(Path directory, String script) throws IOException, InterruptedException {
        // Files carry the text, since this JVM may not be able to put it in arguments.
        Path file = Files.writeString(directory.resolve(".script"), script);
        Path output = directory.resolve(".output");
        ProcessBuilder builder = new ProcessBuilder("sh", file.toString())
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("JAR", BuiltJar.require().toString());
        builder.environment().put("LC_ALL", "C.UTF-8");
        builder.environment().remove("JAVA_TOOL_OPTIONS");
        Process process = builder.start();
        try {
            process.getOutputStream().close();
            assertThat(process.waitFor(2, TimeUnit.MINUTES)).as(script).isTrue();
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
        return Files.readString(output);
    }
}
