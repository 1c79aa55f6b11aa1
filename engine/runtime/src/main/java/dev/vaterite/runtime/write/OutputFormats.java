package dev.vaterite.runtime.write;

import static dev.vaterite.runtime.write.CopyOptions.invalid;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.format.FileName;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.write.CopyOptions.Format;
import dev.vaterite.runtime.write.format.Compression;
import dev.vaterite.runtime.write.format.Csv;
import dev.vaterite.runtime.write.format.JsonLines;
import dev.vaterite.runtime.write.format.OutputFormat;
import dev.vaterite.runtime.write.parquet.ParquetOutput;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** Settles the format and compression from the options and the target's name, and refuses what does not go together. */
final class OutputFormats {
    private OutputFormats() {}

    static OutputFormat of(
            CopyOptions options, Path target, boolean folder, List<Field> columns, QueryContext context) {
        String name = String.valueOf(target.getFileName());
        FileName parts = FileName.of(name);
        Compression named = Compression.valueOf(parts.compression().name());
        Format format = options.format() == null ? format(name, folder) : options.format();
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
                : new JsonLines(columns, compression, folder || parts.format() != FileName.Format.JSON, context);
    }

    private static Format format(String name, boolean folder) {
        if (FileName.isCsv(name)) {
            return Format.CSV;
        }
        FileName.Format read = FileName.of(name).format();
        if (read == FileName.Format.JSON || read == FileName.Format.JSON_LINES) {
            return Format.JSONL;
        }
        if (read != FileName.Format.PARQUET && !folder) {
            throw invalid("the name " + name
                    + " does not tell the format; end it in .parquet, .jsonl or .csv, or give FORMAT");
        }
        return Format.PARQUET;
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
