package dev.vaterite.runtime.write.shredding;

import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Which of an object's keys can name a column that other engines read back as that key. */
final class ColumnNames {
    private static final int MAX_LENGTH = 256;

    private ColumnNames() {}

    /** Spark and DuckDB match names without regard to case, and DuckDB renames a column that has no name. */
    static Predicate<String> usableAmong(Collection<String> keys) {
        Map<String, Long> spellings =
                keys.stream().collect(Collectors.groupingBy(ColumnNames::fold, Collectors.counting()));
        return key -> !key.isEmpty()
                && key.length() <= MAX_LENGTH
                && key.chars().noneMatch(unit -> unit == 0 || unit == 0xFFFD)
                && spellings.getOrDefault(fold(key), 0L) == 1;
    }

    private static String fold(String key) {
        return key.toLowerCase(Locale.ROOT);
    }
}
