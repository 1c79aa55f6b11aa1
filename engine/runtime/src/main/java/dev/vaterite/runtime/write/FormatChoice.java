package dev.vaterite.runtime.write;

import static dev.vaterite.runtime.write.CopyOptions.invalid;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.write.CopyOptions.Format;
import dev.vaterite.runtime.write.format.Compression;
import dev.vaterite.runtime.write.format.Csv;
import dev.vaterite.runtime.write.format.JsonLines;
import dev.vaterite.runtime.write.format.OutputFormat;
import dev.vaterite.runtime.write.parquet.ParquetOutput;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Settles the format and compression from the options and the target's name, and refuses what does not go together. */
final class FormatChoice {
    private static final Pattern EXTENSIONS =
            Pattern.compile("(?:\\.(parquet|csv|jsonl|ndjson|json))?(\\.gz|\\.zst)?\\z");

    private FormatChoice() {}

    static OutputFormat of(
            CopyOptions options, Path target, boolean folder, List<Field> columns, QueryContext context) {
        Matcher extensions =
                EXTENSIONS.matcher(String.valueOf(target.getFileName()).toLowerCase(Locale.ROOT));
        String kind = extensions.find() ? Objects.requireNonNullElse(extensions.group(1), "") : "";
        Compression named = extensions.group(2) == null
                ? Compression.NONE
                : extensions.group(2).equals(".gz") ? Compression.GZIP : Compression.ZSTD;
        Format format = options.format() == null ? format(kind, folder, target) : options.format();
        if (format != Format.CSV) {
            checkNames(columns);
        }
        if (format == Format.PARQUET) {
            if (named != Compression.NONE) {
                throw invalid(
                        "Parquet is compressed inside the file: drop " + named.extension() + " and use COMPRESSION");
            }
            Compression compression = Objects.requireNonNullElse(options.compression(), Compression.ZSTD);
            return new ParquetOutput(columns, compression, options.shredding(), options.rowGroupRows(), context);
        }
        if (options.shredding() != null || options.rowGroupRows() != 0) {
            throw invalid("SHREDDING and ROW_GROUP_SIZE are for Parquet, not " + format);
        }
        Compression compression = Objects.requireNonNullElse(options.compression(), named);
        if (compression.extension() == null) {
            throw invalid("the COMPRESSION of " + format + " is zstd, gzip or none, not " + compression);
        }
        if (!folder && compression != named) {
            throw invalid("COMPRESSION " + compression + " contradicts the name " + target.getFileName()
                    + "; readers know gzip by .gz and zstd by .zst");
        }
        return format == Format.CSV
                ? new Csv(columns, compression, context)
                : new JsonLines(columns, compression, folder || !kind.equals("json"), context);
    }

    private static Format format(String extension, boolean folder, Path target) {
        if (extension.isEmpty() && !folder) {
            throw invalid("the name " + target.getFileName()
                    + " does not tell the format; end it in .parquet, .jsonl or .csv, or give FORMAT");
        }
        return switch (extension) {
            case "csv" -> Format.CSV;
            case "jsonl", "ndjson", "json" -> Format.JSONL;
            default -> Format.PARQUET;
        };
    }

    private static void checkNames(List<Field> columns) {
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (Field column : columns) {
            if (!names.add(column.name())) {
                throw invalid("two columns are named " + column.name() + "; rename one with AS");
            }
        }
    }
}
