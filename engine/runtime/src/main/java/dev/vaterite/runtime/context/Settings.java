package dev.vaterite.runtime.context;

import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a connection may tune.
 *
 * @param memoryLimit the bytes that one query's operators may hold before they spill
 */
public record Settings(int threads, long memoryLimit, ZoneId zone, Path tempDirectory) {
    private static final int MOST_THREADS = 1024;
    private static final Pattern SIZE = Pattern.compile("(\\d+(?:\\.\\d+)?) *(?:([KMGT])I?)?B?");

    public static Settings defaults() {
        return new Settings(
                Runtime.getRuntime().availableProcessors(),
                SharedRuntime.memoryShare(),
                ZoneOffset.UTC,
                Path.of(System.getProperty("java.io.tmpdir")));
    }

    /** Changes {@code threads}, {@code memory_limit}, {@code time_zone} or {@code temp_directory}, as users spell them. */
    public Settings with(String name, String value) {
        String text = value.strip();
        try {
            return switch (name.toLowerCase(Locale.ROOT)) {
                case "threads" -> withThreads((int) within(Long.parseLong(text), 1, MOST_THREADS));
                case "memory_limit" -> withMemoryLimit(within(bytes(text), 1 << 20, Long.MAX_VALUE));
                case "time_zone" -> withZone(ZoneId.of(text));
                case "temp_directory" -> withTempDirectory(Path.of(text));
                default -> throw new VateriteException(ErrorCode.INVALID_ARGUMENT, "there is no setting named " + name);
            };
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new VateriteException(
                    ErrorCode.INVALID_ARGUMENT,
                    name + " cannot be '" + value + "'. Examples: threads=4 (at most " + MOST_THREADS
                            + "), memory_limit=256MB (at least 1MB), time_zone=Europe/Paris",
                    e);
        }
    }

    private static long within(long value, long least, long most) {
        if (value < least || value > most) {
            throw new IllegalArgumentException("out of range");
        }
        return value;
    }

    private static long bytes(String text) {
        Matcher size = SIZE.matcher(text.toUpperCase(Locale.ROOT));
        if (!size.matches()) {
            throw new IllegalArgumentException("not a size");
        }
        int power = size.group(2) == null ? 0 : "KMGT".indexOf(size.group(2)) + 1;
        return (long) (Double.parseDouble(size.group(1)) * (1L << 10 * power));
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
