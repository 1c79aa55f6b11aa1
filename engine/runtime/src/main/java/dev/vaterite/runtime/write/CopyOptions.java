package dev.vaterite.runtime.write;

import dev.vaterite.runtime.write.format.Compression;
import dev.vaterite.runtime.write.shredding.Shredding;
import dev.vaterite.runtime.write.shredding.ShreddingParser;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The options of a COPY.
 *
 * @param format null to go by the target's extension
 * @param compression null for zstd in Parquet, and for what the extension says in text
 * @param shredding null to infer one
 * @param rowGroupRows 0 for the default
 */
public record CopyOptions(
        @Nullable Format format,
        @Nullable Compression compression,
        @Nullable Shredding shredding,
        long rowGroupRows,
        List<String> partitionBy,
        boolean overwrite)
        implements Serializable {
    private static final List<String> NAMES =
            List.of("format", "compression", "shredding", "row_group_size", "partition_by", "overwrite");

    /** A kind of file that COPY writes. */
    public enum Format {
        PARQUET,
        JSONL,
        CSV
    }

    /** Reads options from their lower-case names and their values as text. OVERWRITE without a value is true. */
    public static CopyOptions parse(Map<String, List<String>> options) {
        for (String name : options.keySet()) {
            if (!NAMES.contains(name)) {
                throw invalid("COPY has no option " + upper(name) + "; it has " + upper(String.join(", ", NAMES)));
            }
        }
        List<String> partitionBy = options.get("partition_by");
        if (partitionBy != null && partitionBy.isEmpty()) {
            throw invalid("PARTITION_BY needs at least one column");
        }
        List<String> overwrite = options.get("overwrite");
        return new CopyOptions(
                option(options, "format", CopyOptions::format),
                option(options, "compression", CopyOptions::compression),
                option(options, "shredding", CopyOptions::shredding),
                Objects.requireNonNullElse(option(options, "row_group_size", CopyOptions::rowCount), 0L),
                partitionBy == null ? List.of() : List.copyOf(partitionBy),
                overwrite != null && (overwrite.isEmpty() || truth(single("overwrite", overwrite))));
    }

    private static <T> @Nullable T option(
            Map<String, List<String>> options, String name, Function<String, @Nullable T> reader) {
        List<String> values = options.get(name);
        return values == null ? null : reader.apply(single(name, values));
    }

    private static String single(String name, List<String> values) {
        if (values.size() != 1) {
            throw invalid(upper(name) + " takes one value");
        }
        return values.get(0).strip();
    }

    private static Format format(String text) {
        return switch (upper(text)) {
            case "PARQUET" -> Format.PARQUET;
            case "JSONL", "NDJSON", "JSON" -> Format.JSONL;
            case "CSV" -> Format.CSV;
            default -> throw invalid("FORMAT is parquet, jsonl or csv, not " + text);
        };
    }

    private static Compression compression(String text) {
        return switch (upper(text)) {
            case "ZSTD" -> Compression.ZSTD;
            case "GZIP" -> Compression.GZIP;
            case "SNAPPY" -> Compression.SNAPPY;
            case "LZ4", "LZ4_RAW" -> Compression.LZ4;
            case "NONE", "UNCOMPRESSED" -> Compression.NONE;
            default -> throw invalid("COMPRESSION is zstd, gzip, snappy, lz4 or none, not " + text);
        };
    }

    private static @Nullable Shredding shredding(String text) {
        return switch (upper(text)) {
            case "AUTO" -> null;
            case "NONE" -> Shredding.NONE;
            default -> ShreddingParser.parse(text);
        };
    }

    private static long rowCount(String text) {
        if (!text.matches("0*[1-9][0-9]{0,17}")) {
            throw invalid("ROW_GROUP_SIZE is a number of rows from 1 up, not " + text);
        }
        return Long.parseLong(text);
    }

    private static boolean truth(String text) {
        return switch (upper(text)) {
            case "TRUE" -> true;
            case "FALSE" -> false;
            default -> throw invalid("OVERWRITE is true or false, not " + text);
        };
    }

    private static String upper(String text) {
        return text.toUpperCase(Locale.ROOT);
    }

    static VateriteException invalid(String problem) {
        return new VateriteException(ErrorCode.INVALID_ARGUMENT, problem);
    }
}
