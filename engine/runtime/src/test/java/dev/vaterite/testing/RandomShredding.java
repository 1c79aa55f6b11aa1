package dev.vaterite.testing;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Seeded values for COPY's SHREDDING option, over the keys of {@link RandomDocuments}. */
public final class RandomShredding {
    /** The types that Spark and DuckDB both read. */
    public static final List<String> COMMON_TYPES = List.of(
            "BOOLEAN",
            "TINYINT",
            "SMALLINT",
            "INTEGER",
            "BIGINT",
            "DECIMAL(9, 2)",
            "DECIMAL(18, 3)",
            "DECIMAL(25, 3)",
            "DECIMAL(38, 20)",
            "REAL",
            "DOUBLE",
            "VARCHAR",
            "VARCHAR",
            "VARBINARY",
            "DATE",
            "TIMESTAMP",
            "TIMESTAMP WITH TIME ZONE",
            "VARIANT");

    public static final List<String> ALL_TYPES = Stream.concat(
                    COMMON_TYPES.stream(), Stream.of("UUID", "TIME", "TIMESTAMP(9)", "TIMESTAMP(9) WITH TIME ZONE"))
            .toList();

    private RandomShredding() {}

    public static String of(List<String> types, long seed) {
        List<String> entries = new ArrayList<>();
        add("$", 0, types, new SplittableRandom(seed), entries);
        return String.join(", ", entries);
    }

    private static void add(String path, int depth, List<String> types, SplittableRandom random, List<String> entries) {
        int choice = random.nextInt(10);
        if (depth < 3 && choice < (depth == 0 ? 8 : 2)) {
            for (String key : RandomDocuments.COMMON_KEYS) {
                if (key.equals("a") || random.nextInt(2 + depth) == 0) {
                    add(path + ".\"" + key + "\"", depth + 1, types, random, entries);
                }
            }
        } else if (depth < 3 && choice < (depth == 0 ? 9 : 4)) {
            add(path + "[*]", depth + 1, types, random, entries);
        } else {
            entries.add(path + " " + types.get(random.nextInt(types.size())));
        }
    }
}
