package dev.vaterite.jdbc;

import dev.vaterite.runtime.context.Settings;
import dev.vaterite.runtime.file.DataFolder;
import dev.vaterite.sql.Backend;
import dev.vaterite.sql.Session;
import dev.vaterite.sql.SettingText;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.sql.DriverPropertyInfo;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.SortedMap;
import java.util.TreeMap;

/** Reads {@code jdbc:vaterite:FOLDER;name=value}. No property reaches Avatica or Calcite, some of whose name classes. */
final class ConnectionUrl {
    private static final String READ_ONLY = "read_only";
    private static final String SPARK_MASTER = "spark_master";
    private static final SortedMap<String, String> PROPERTIES = new TreeMap<>(Map.of(
            "threads",
            "The threads that one query may use. By default, one for each core",
            "memory_limit",
            "What one query may hold before it spills to disk, such as 256MB",
            "time_zone",
            "The session's time zone, such as Europe/Paris. By default, UTC",
            "temp_directory",
            "Where spill files go",
            READ_ONLY,
            "Whether to refuse every statement that writes",
            SPARK_MASTER,
            "The Spark master that runs the queries, such as local[4]. By default, they run in this JVM"));

    private ConnectionUrl() {}

    /** A session for a URL. What the URL says wins over {@code info}, where clients also put properties of their own. */
    static Session open(String url, Properties info) {
        Map<String, String> given = new HashMap<>();
        for (String name : PROPERTIES.keySet()) {
            Object value = info.getOrDefault(name, info.getProperty(name));
            if (value != null) {
                given.put(name, value.toString());
            }
        }
        List<String> parts =
                List.of(url.substring(VateriteDriver.PREFIX.length()).split(";", -1));
        parts.stream().skip(1).filter(part -> !part.isBlank()).forEach(part -> read(part, given));
        boolean readOnly = isTrue(Objects.requireNonNullElse(given.remove(READ_ONLY), "false"));
        String sparkMaster = given.remove(SPARK_MASTER);
        Settings settings = Settings.defaults();
        for (Map.Entry<String, String> setting : given.entrySet()) {
            settings = setting.getKey().equals("temp_directory")
                    ? settings.withTempDirectory(path(setting.getValue()))
                    : SettingText.apply(settings, setting.getKey(), setting.getValue());
        }
        String folder = parts.get(0);
        return new Session(
                folder.isEmpty() ? DataFolder.open(Path.of("")) : DataFolder.confinedTo(path(folder)),
                settings,
                readOnly,
                Backend.of(sparkMaster));
    }

    /** The URL as metadata shows it. */
    static String withoutPassword(String url) {
        return url.replaceAll("(?i);\\s*password\\s*=[^;]*", "");
    }

    static DriverPropertyInfo[] describeProperties(Properties info) {
        return PROPERTIES.entrySet().stream()
                .map(property -> {
                    DriverPropertyInfo described =
                            new DriverPropertyInfo(property.getKey(), info.getProperty(property.getKey()));
                    described.description = property.getValue();
                    return described;
                })
                .toArray(DriverPropertyInfo[]::new);
    }

    private static void read(String part, Map<String, String> given) {
        String[] pair = part.split("=", 2);
        String name = pair[0].strip().toLowerCase(Locale.ROOT);
        if (pair.length == 2 && PROPERTIES.containsKey(name)) {
            given.put(name, pair[1]);
        } else if (!name.equals("user") && !name.equals("password")) {
            throw new VateriteException(
                    ErrorCode.INVALID_ARGUMENT,
                    "the URL has '" + name + "' where it needs name=value, with one of "
                            + String.join(", ", PROPERTIES.keySet()));
        }
    }

    private static Path path(String text) {
        try {
            return Path.of(text);
        } catch (InvalidPathException e) {
            throw new VateriteException(ErrorCode.INVALID_ARGUMENT, "not a path: " + e.getMessage(), e);
        }
    }

    private static boolean isTrue(String value) {
        return switch (value.strip().toLowerCase(Locale.ROOT)) {
            case "true" -> true;
            case "false" -> false;
            default ->
                throw new VateriteException(
                        ErrorCode.INVALID_ARGUMENT, "read_only must be true or false, not '" + value + "'");
        };
    }
}
