package dev.vaterite.benchmark;

import java.nio.file.Path;
import java.util.Locale;

/** A way to store the fleet's tables. Each is made from the JSON, by a statement that takes a source and a target. */
enum Storage {
    JSON(".jsonl", "", Contender.VATERITE, ""),
    JSON_GZIP(".jsonl.gz", "", Contender.VATERITE, copy("FORMAT jsonl")),
    JSON_ZSTD(".jsonl.zst", "", Contender.VATERITE, copy("FORMAT jsonl")),
    TYPED(Contender.TYPED, "COMPRESSION zstd"),
    TYPED_SNAPPY(Contender.TYPED, "COMPRESSION snappy"),
    TYPED_ONE_GROUP(Contender.TYPED, "COMPRESSION zstd, ROW_GROUP_SIZE 100000000"),
    TYPED_SMALL_FILES(
            "",
            "/*/*.parquet",
            Contender.TYPED,
            "COPY (SELECT *, id // 1000 AS part FROM %s) TO '%s' (FORMAT parquet, COMPRESSION zstd, PARTITION_BY (part))"),
    BY_VATERITE(Contender.VATERITE, "COMPRESSION zstd"),
    UNSHREDDED(Contender.VATERITE, "SHREDDING none"),
    SNAPPY(Contender.VATERITE, "COMPRESSION snappy"),
    ONE_GROUP(Contender.VATERITE, "ROW_GROUP_SIZE 100000000"),
    SMALL_FILES(
            "",
            "/*/*.parquet",
            Contender.VATERITE,
            "COPY (SELECT v, v:id::bigint / 1000 AS part FROM %s) TO '%s' (PARTITION_BY (part))"),
    BY_DUCKDB(Contender.DUCKDB, "COMPRESSION zstd"),
    BY_SPARK(
            "",
            "/*.parquet",
            Contender.SPARK,
            "INSERT OVERWRITE DIRECTORY '%2$s' USING parquet OPTIONS (compression 'zstd') SELECT * FROM %1$s");

    private final String extension;
    private final String glob;
    private final Contender writer;
    private final String statement;

    Storage(Contender writer, String options) {
        this(".parquet", "", writer, copy(options));
    }

    Storage(String extension, String glob, Contender writer, String statement) {
        this.extension = extension;
        this.glob = glob;
        this.writer = writer;
        this.statement = statement;
    }

    private static String copy(String options) {
        return "COPY (SELECT * FROM %s) TO '%s' (" + options + ")";
    }

    Contender writer() {
        return writer;
    }

    String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    Path path(Path folder, String table) {
        return folder.resolve(table + "-" + label() + extension);
    }

    String writing(Path folder, String table) {
        return statement.formatted(JSON.reference(folder, table, writer), escaped(path(folder, table)));
    }

    /** The table as it follows FROM. */
    String reference(Path folder, String table, Contender reader) {
        String files = escaped(path(folder, table)) + glob;
        if (!extension.startsWith(".jsonl")) {
            return reader == Contender.SPARK ? "parquet.`" + files + "`" : "'" + files + "'";
        }
        return switch (reader) {
            case VATERITE, API -> "'" + files + "'";
            case TYPED -> "read_ndjson('" + files + "', columns = {" + Fleet.COLUMNS.get(table) + "})";
            case DUCKDB -> "(SELECT json::variant AS v FROM read_ndjson_objects('" + files + "'))";
            case SPARK -> "(SELECT parse_json(value) AS v FROM text.`" + files + "`)";
        };
    }

    /** What DuckDB reads as typed columns to set the bar for this storage: the same JSON, or Parquet cut the same way. */
    Storage bar() {
        return switch (this) {
            case JSON, JSON_GZIP, JSON_ZSTD -> this;
            case SNAPPY -> TYPED_SNAPPY;
            case ONE_GROUP -> TYPED_ONE_GROUP;
            case SMALL_FILES -> TYPED_SMALL_FILES;
            default -> TYPED;
        };
    }

    /** Whether DuckDB and Spark are timed on these documents too. */
    boolean isRaced() {
        return this == BY_VATERITE || this == BY_SPARK || this == BY_DUCKDB || this == UNSHREDDED;
    }

    static String escaped(Path path) {
        return path.toString().replace("'", "''");
    }
}
