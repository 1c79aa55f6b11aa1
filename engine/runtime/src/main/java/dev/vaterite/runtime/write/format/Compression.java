package dev.vaterite.runtime.write.format;

import org.apache.parquet.format.CompressionCodec;
import org.jspecify.annotations.Nullable;

/** How pages, or pieces of a text file, are compressed. */
public enum Compression {
    NONE(CompressionCodec.UNCOMPRESSED, ""),
    ZSTD(CompressionCodec.ZSTD, ".zst"),
    GZIP(CompressionCodec.GZIP, ".gz"),
    SNAPPY(CompressionCodec.SNAPPY, null),
    LZ4(CompressionCodec.LZ4_RAW, null);

    private final CompressionCodec codec;
    private final @Nullable String extension;

    Compression(CompressionCodec codec, @Nullable String extension) {
        this.codec = codec;
        this.extension = extension;
    }

    public CompressionCodec codec() {
        return codec;
    }

    /** How the name of a text file ends; null if only Parquet has this compression. */
    public @Nullable String extension() {
        return extension;
    }
}
