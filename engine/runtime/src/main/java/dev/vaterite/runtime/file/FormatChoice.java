package dev.vaterite.runtime.file;

import dev.vaterite.runtime.format.FileErrors;
import dev.vaterite.runtime.format.FileFormat;
import dev.vaterite.runtime.format.FileName;
import dev.vaterite.runtime.json.JsonFormat;
import dev.vaterite.runtime.parquet.ParquetFormat;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Decides which files a table takes, and how each is read. */
@FunctionalInterface
interface FormatChoice {
    /** How a query came to a file. */
    enum Reached {
        BY_NAME,
        BY_GLOB,
        IN_FOLDER
    }

    /** The format of a regular file, or null if the table leaves it out. */
    @Nullable
    FileFormat choose(String name, Path path, Reached reached);

    /** Every data file. Hive and Trino write Parquet files with no extension, so those are known by their first bytes. */
    static FormatChoice byExtension() {
        return (name, path, reached) -> {
            FileName parsed = FileName.of(name);
            return switch (parsed.format()) {
                case JSON, JSON_LINES -> json(parsed, false);
                case VARIANT_BINARY -> new VariantBinaryFormat();
                case PARQUET -> new ParquetFormat();
                case UNKNOWN ->
                    (reached == Reached.BY_NAME || !name.contains(".")) && startsLikeParquet(path)
                            ? new ParquetFormat()
                            : null;
            };
        };
    }

    /** JSON files, and files of no known format that the query names or matches. */
    static FormatChoice asJson(boolean skipBadRows) {
        return (name, path, reached) -> {
            FileName parsed = FileName.of(name);
            return switch (parsed.format()) {
                case JSON, JSON_LINES -> json(parsed, skipBadRows);
                case UNKNOWN ->
                    reached == Reached.IN_FOLDER || name.endsWith(".view.sql") ? null : json(parsed, skipBadRows);
                case PARQUET, VARIANT_BINARY -> {
                    if (reached == Reached.BY_NAME) {
                        throw new VateriteException(
                                ErrorCode.UNSUPPORTED_FILE, path + " is not JSON: read it with FROM 'path'");
                    }
                    yield null;
                }
            };
        };
    }

    private static FileFormat json(FileName name, boolean skipBadRows) {
        return new JsonFormat(name.format() == FileName.Format.JSON_LINES, name.compression(), skipBadRows);
    }

    private static boolean startsLikeParquet(Path path) {
        byte[] magic = "PAR1".getBytes(StandardCharsets.US_ASCII);
        try (InputStream in = Files.newInputStream(path)) {
            return Arrays.equals(in.readNBytes(magic.length), magic);
        } catch (IOException e) {
            throw FileErrors.of(path, e);
        }
    }
}
