package dev.vaterite.runtime.write.format;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import dev.vaterite.variant.ByteSink;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.snappy.SnappyCompressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** Compresses blocks, each on its own. For one thread; it may hold native memory until it is closed. */
public final class Compressor implements AutoCloseable {
    private static final int ZSTD_LEVEL = 1;

    private final Compression compression;
    private final ByteSink output = new ByteSink();
    private @Nullable ZstdCompressCtx zstd;
    private io.airlift.compress.@Nullable Compressor inJava;

    public Compressor(Compression compression) {
        this.compression = compression;
        switch (compression) {
            case SNAPPY -> inJava = new SnappyCompressor();
            case LZ4 -> inJava = new Lz4Compressor();
            case NONE, ZSTD, GZIP -> {}
        }
    }

    public Compression compression() {
        return compression;
    }

    public byte[] compress(ByteSink block) {
        int length = block.size();
        if (compression == Compression.ZSTD) {
            zstd = zstd == null ? new ZstdCompressCtx().setLevel(ZSTD_LEVEL) : zstd;
            byte[] bytes = output.reserve(Zstd.compressBound(length));
            return Arrays.copyOf(bytes, zstd.compressByteArray(bytes, 0, bytes.length, block.bytes(), 0, length));
        }
        if (inJava != null) {
            byte[] bytes = output.reserve(inJava.maxCompressedLength(length));
            return Arrays.copyOf(bytes, inJava.compress(block.bytes(), 0, length, bytes, 0, bytes.length));
        }
        return compression == Compression.GZIP ? gzip(block) : block.toByteArray();
    }

    private static byte[] gzip(ByteSink block) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (GZIPOutputStream stream = new GZIPOutputStream(bytes, 1 << 14)) {
            stream.write(block.bytes(), 0, block.size());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    @Override
    public void close() {
        if (zstd != null) {
            zstd.close();
        }
    }
}
