package dev.vaterite.reliability;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;

/** Runs Jazzer on one target, with 512 MB of heap and a minute for each input. */
public final class Fuzzer {
    private static FuzzTarget target;

    private Fuzzer() {}

    /** Takes the target's name, the seconds to run, and a folder for the corpus and the findings. */
    public static void main(String[] arguments) throws IOException, InterruptedException, SQLException {
        String name = arguments[0];
        Path folder = Path.of(arguments[2], name).toAbsolutePath();
        Path corpus = Files.createDirectories(folder.resolve("corpus"));
        Path data = Files.createDirectories(folder.resolve("data"));
        try (FuzzTarget seeding = FuzzTarget.named(name, data)) {
            List<byte[]> seeds = seeding.seeds();
            for (int i = 0; i < seeds.size(); i++) {
                Files.write(corpus.resolve("seed-" + i), seeds.get(i));
            }
        }
        ProcessBuilder jazzer = ChildJvm.of(
                "512m",
                "com.code_intelligence.jazzer.Jazzer",
                "--target_class=" + Fuzzer.class.getName(),
                "--target_args=" + name,
                "--instrumentation_includes="
                        + (name.equals("sql")
                                ? "dev.vaterite.sql.**"
                                : "dev.vaterite.variant.**:dev.vaterite.runtime.parquet.**"),
                "--custom_hook_includes=dev.vaterite.**",
                "--custom_hook_excludes=dev.vaterite.reliability.**",
                "--keep_going=30",
                "-max_total_time=" + arguments[1],
                "-max_len=8192",
                "-timeout=60",
                corpus);
        System.exit(jazzer.directory(folder.toFile()).inheritIO().start().waitFor());
    }

    public static void fuzzerInitialize(String[] arguments) throws IOException, SQLException {
        target = FuzzTarget.named(arguments[0], Path.of("data"));
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException, SQLException {
        target.accept(input);
    }
}
