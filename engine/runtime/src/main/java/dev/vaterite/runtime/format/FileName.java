package dev.vaterite.runtime.format;

import java.util.List;
import java.util.Locale;

/**
 * What a name says about a file. Extensions count in any case.
 *
 * @param stem the name without the extensions of format and compression
 * @param compression how the whole file is compressed, which is NONE for Parquet
 */
public record FileName(String stem, Format format, Compression compression) {
    /** Writers name the codec of a Parquet file's pages just before its extension. */
    private static final List<String> PAGE_CODECS = List.of(".snappy", ".zstd", ".gz", ".lz4", ".lz4raw", ".br");

    public enum Format {
        PARQUET,
        JSON_LINES,
        JSON,
        VARIANT_BINARY,
        UNKNOWN
    }

    public enum Compression {
        NONE,
        GZIP,
        ZSTD
    }

    public static FileName of(String name) {
        String last = extension(name);
        Compression compression = switch (last) {
            case ".gz", ".gzip" -> Compression.GZIP;
            case ".zst", ".zstd" -> Compression.ZSTD;
            default -> Compression.NONE;
        };
        String inner = compression == Compression.NONE ? name : withoutExtension(name);
        String stem = withoutExtension(inner);
        FileName unknown = new FileName(name, Format.UNKNOWN, compression);
        return switch (extension(inner)) {
            case ".jsonl", ".ndjson" -> new FileName(stem, Format.JSON_LINES, compression);
            case ".json", ".geojson" -> new FileName(stem, Format.JSON, compression);
            case ".parquet", ".parq" ->
                compression == Compression.NONE
                        ? new FileName(
                                PAGE_CODECS.contains(extension(stem)) ? withoutExtension(stem) : stem,
                                Format.PARQUET,
                                compression)
                        : unknown;
            case ".bin" ->
                compression == Compression.NONE && extension(stem).equals(".variant")
                        ? new FileName(withoutExtension(stem), Format.VARIANT_BINARY, compression)
                        : unknown;
            default -> unknown;
        };
    }

    /** Whether a file or folder is a marker, a checksum or unfinished work, which no table includes. */
    public static boolean isHidden(String name) {
        return name.startsWith(".") || name.startsWith("_");
    }

    /** Whether a file is CSV, compressed or not, which COPY writes and no table reads. */
    public static boolean isCsv(String name) {
        return extension(of(name).compression == Compression.NONE ? name : withoutExtension(name))
                .equals(".csv");
    }

    public boolean isData() {
        return format != Format.UNKNOWN;
    }

    private static String extension(String name) {
        return name.substring(withoutExtension(name).length()).toLowerCase(Locale.ROOT);
    }

    private static String withoutExtension(String name) {
        int dot = name.lastIndexOf('.');
        return dot < 0 ? name : name.substring(0, dot);
    }
}
