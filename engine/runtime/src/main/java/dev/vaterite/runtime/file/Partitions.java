package dev.vaterite.runtime.file;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The columns that {@code key=value} folders give the files below them. A value is judged as it is spelled, before its
 * escapes are undone, so a writer can keep any text as text by escaping one character.
 */
final class Partitions {
    private static final Set<String> NULLS = Set.of("__HIVE_DEFAULT_PARTITION__", "NULL");

    /** Keys whose every value is NULL are absent. */
    private final Map<String, DataType> types = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    Partitions(List<FoundFile> files) {
        Map<String, Map<String, String>> byFolder = new HashMap<>();
        files.forEach(file -> byFolder.computeIfAbsent(
                file.name().substring(0, file.name().lastIndexOf('/') + 1), Partitions::spelledValues));
        byFolder.values()
                .forEach(values -> values.forEach((key, spelled) -> {
                    if (!NULLS.contains(spelled)) {
                        types.merge(
                                key,
                                typeOf(spelled),
                                (first, second) -> first.equals(second) ? first : DataType.VARCHAR);
                    }
                }));
    }

    /** The columns that one file gets, outermost first. */
    List<Field> columns(FoundFile file) {
        return spelledValues(file.name()).keySet().stream()
                .map(key -> new Field(key, types.getOrDefault(key, DataType.VARCHAR)))
                .toList();
    }

    /** A file's value for one of its {@link #columns}. */
    static @Nullable Object value(FoundFile file, Field column) {
        String spelled = spelledValues(file.name()).get(column.name());
        if (spelled == null || NULLS.contains(spelled)) {
            return null;
        }
        return switch (column.type().kind()) {
            case BIGINT -> Long.valueOf(spelled);
            case DATE -> LocalDate.parse(spelled);
            default -> unescape(spelled);
        };
    }

    /** If a key repeats along the path, the innermost folder wins. */
    private static Map<String, String> spelledValues(String path) {
        Map<String, String> values = new LinkedHashMap<>();
        String[] names = path.split("/", -1);
        for (int i = 0; i < names.length - 1; i++) {
            int equals = names[i].indexOf('=');
            if (equals > 0) {
                values.put(unescape(names[i].substring(0, equals)), names[i].substring(equals + 1));
            }
        }
        return values;
    }

    /** A type from which the same text comes back, so that {@code 007} and {@code +1} stay text. */
    private static DataType typeOf(String spelled) {
        try {
            if (spelled.length() == "yyyy-mm-dd".length() && spelled.charAt(4) == '-') {
                return LocalDate.parse(spelled).toString().equals(spelled) ? DataType.DATE : DataType.VARCHAR;
            }
            return Long.toString(Long.parseLong(spelled)).equals(spelled) ? DataType.BIGINT : DataType.VARCHAR;
        } catch (NumberFormatException | DateTimeException e) {
            return DataType.VARCHAR;
        }
    }

    /** Unlike in a URL, a plus and a percent sign without two hex digits stand for themselves. */
    private static String unescape(String spelled) {
        byte[] bytes = spelled.getBytes(StandardCharsets.UTF_8);
        ByteArrayOutputStream plain = new ByteArrayOutputStream(bytes.length);
        for (int i = 0; i < bytes.length; i++) {
            if (bytes[i] == '%'
                    && i + 2 < bytes.length
                    && HexFormat.isHexDigit(bytes[i + 1])
                    && HexFormat.isHexDigit(bytes[i + 2])) {
                plain.write(HexFormat.fromHexDigit(bytes[i + 1]) << 4 | HexFormat.fromHexDigit(bytes[i + 2]));
                i += 2;
            } else {
                plain.write(bytes[i]);
            }
        }
        return plain.toString(StandardCharsets.UTF_8);
    }
}
