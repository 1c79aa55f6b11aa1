package dev.vaterite.sql;

import dev.vaterite.runtime.context.Settings;
import dev.vaterite.sql.catalog.NearNames;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Settings as users write them, in SET and in connection properties. */
public final class SettingText {
    private static final int MAX_THREADS = 1024;
    private static final long MIN_MEMORY = 1 << 20;
    private static final Pattern SIZE =
            Pattern.compile("(\\d{1,15}(?:\\.\\d{1,3})?) *(?:([kmgt])i?)?b?", Pattern.CASE_INSENSITIVE);

    private SettingText() {}

    /** The settings with {@code threads}, {@code memory_limit} or {@code time_zone} changed. */
    public static Settings apply(Settings settings, String name, String value) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "threads" -> settings.withThreads(threads(value.strip()));
            case "memory_limit" -> settings.withMemoryLimit(bytes(value.strip()));
            case "time_zone", "timezone" -> settings.withZone(zone(value.strip()));
            default ->
                throw invalid("there is no setting " + name + "; SET changes threads, memory_limit and time_zone");
        };
    }

    private static int threads(String value) {
        int count = value.matches("\\d{1,9}") ? Integer.parseInt(value) : 0;
        if (count < 1 || count > MAX_THREADS) {
            throw invalid("threads is a number from 1 to " + MAX_THREADS + ", not " + value);
        }
        return count;
    }

    private static long bytes(String value) {
        Matcher size = SIZE.matcher(value);
        long bytes = 0;
        if (size.matches()) {
            int power = size.group(2) == null ? 0 : "kmgt".indexOf(size.group(2).toLowerCase(Locale.ROOT)) + 1;
            bytes = (long) (Double.parseDouble(size.group(1)) * Math.pow(1024, power));
        }
        if (bytes < MIN_MEMORY) {
            throw invalid("memory_limit is a size of 1MB or more, such as 256MB, not " + value);
        }
        return bytes;
    }

    private static ZoneId zone(String value) {
        try {
            return value.equalsIgnoreCase("utc") ? ZoneOffset.UTC : ZoneId.of(value);
        } catch (DateTimeException e) {
            throw invalid("there is no time zone " + value
                    + NearNames.suggest(value, new TreeSet<>(ZoneId.getAvailableZoneIds())));
        }
    }

    private static VateriteException invalid(String detail) {
        return new VateriteException(ErrorCode.INVALID_ARGUMENT, detail);
    }
}
