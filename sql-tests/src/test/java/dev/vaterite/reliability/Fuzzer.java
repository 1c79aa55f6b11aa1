package dev.vaterite.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;

/**
 * Runs Jazzer on one target, in 512 MB of heap. The run and each input are bounded by processor time, so a busy or
 * suspended machine changes nothing.
 */
public final class Fuzzer {
    private static final Duration SLOWEST_INPUT = Duration.ofSeconds(10);
    private static final String STOP_FILE = "stop";
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private static FuzzTarget target;
    private static Duration budget;

    private Fuzzer() {}

    /** Takes the target's name, the seconds of processor time, and a folder for the corpus and the findings. */
    public static void main(String[] arguments) throws IOException, InterruptedException, SQLException {
        String name = arguments[0];
        Path folder = Path.of(arguments[2], name).toAbsolutePath();
        Path corpus = Files.createDirectories(folder.resolve("corpus"));
        Path data = Files.createDirectories(folder.resolve("data"));
        Files.deleteIfExists(folder.resolve(STOP_FILE));
        try (FuzzTarget seeding = FuzzTarget.named(name, data)) {
            List<byte[]> seeds = seeding.seeds();
            for (int i = 0; i < seeds.size(); i++) {
                Files.write(corpus.resolve("seed-" + i), seeds.get(i));
            }
        }
        ProcessBuilder jazzer = ChildJvm.forLongRun(
                "512m",
                "com.code_intelligence.jazzer.Jazzer",
                "--target_class=" + Fuzzer.class.getName(),
                "--target_args=" + name + " " + arguments[1],
                "--instrumentation_includes="
                        + (name.equals("sql")
                                ? "dev.vaterite.sql.**:dev.vaterite.runtime.**"
                                : "dev.vaterite.variant.**:dev.vaterite.runtime.parquet.**:dev.vaterite.runtime.vector.**"),
                "--custom_hook_includes=dev.vaterite.**",
                "--custom_hook_excludes=dev.vaterite.reliability.**",
                "--keep_going=30",
                "-stop_file=" + STOP_FILE,
                "-max_len=8192",
                "-timeout=600",
                corpus);
        jazzer.command()
                .add(
                        1,
                        "-Dshared.directory="
                                + Path.of(System.getProperty("shared.directory", "shared"))
                                        .toAbsolutePath());
        System.exit(jazzer.directory(folder.toFile()).inheritIO().start().waitFor());
    }

    public static void fuzzerInitialize(String[] arguments) throws IOException, SQLException {
        target = FuzzTarget.named(arguments[0], Path.of("data"));
        budget = Duration.ofSeconds(Long.parseLong(arguments[1]));
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException, SQLException {
        long start = THREADS.getCurrentThreadCpuTime();
        if (start > budget.toNanos()) {
            // The fuzzer ignores an empty file.
            Files.writeString(Path.of(STOP_FILE), STOP_FILE);
        }
        target.accept(input);
        assertThat(Duration.ofNanos(THREADS.getCurrentThreadCpuTime() - start)).isLessThan(SLOWEST_INPUT);
    }
}
