package dev.vaterite.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts JVMs on the tests' class path. They end at the first OutOfMemoryError, even one that would be caught. */
final class ChildJvm {
    private ChildJvm() {}

    /** Without the optimising compiler, which costs a short run more than it saves. */
    static ProcessBuilder of(String heap, String mainClass, Object... arguments) {
        ProcessBuilder builder = forLongRun(heap, mainClass, arguments);
        builder.command().add(1, "-XX:TieredStopAtLevel=1");
        return builder;
    }

    static ProcessBuilder forLongRun(String heap, String mainClass, Object... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx" + heap,
                "-XX:+ExitOnOutOfMemoryError",
                "-XX:+UseG1GC",
                "-XX:-UsePerfData",
                "-cp",
                System.getProperty("java.class.path"),
                mainClass));
        for (Object argument : arguments) {
            command.add(argument.toString());
        }
        return new ProcessBuilder(command).redirectErrorStream(true);
    }

    /** What a child prints before it ends without failure. */
    static String output(ProcessBuilder builder) throws IOException, InterruptedException {
        Process child = builder.start();
        try {
            String output = new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            assertThat(child.waitFor()).as(output).isZero();
            return output;
        } finally {
            child.destroyForcibly();
        }
    }
}
