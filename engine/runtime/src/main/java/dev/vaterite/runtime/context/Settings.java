package dev.vaterite.runtime.context;

import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;

/**
 * What a connection may tune.
 *
 * @param memoryLimit the bytes that one query's operators may hold before they spill
 */
public record Settings(int threads, long memoryLimit, ZoneId zone, Path tempDirectory) {
    public static Settings defaults() {
        return new Settings(
                Runtime.getRuntime().availableProcessors(),
                SharedRuntime.memoryShare(),
                ZoneOffset.UTC,
                Path.of(System.getProperty("java.io.tmpdir")));
    }

    public Settings withThreads(int count) {
        return new Settings(count, memoryLimit, zone, tempDirectory);
    }

    public Settings withMemoryLimit(long bytes) {
        return new Settings(threads, bytes, zone, tempDirectory);
    }

    public Settings withZone(ZoneId timeZone) {
        return new Settings(threads, memoryLimit, timeZone, tempDirectory);
    }

    public Settings withTempDirectory(Path directory) {
        return new Settings(threads, memoryLimit, zone, directory);
    }
}
