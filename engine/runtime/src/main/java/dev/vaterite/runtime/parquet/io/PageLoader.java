package dev.vaterite.runtime.parquet.io;

import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.format.DataFile;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.zip.CRC32;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.brotli.dec.BrotliInputStream;
import org.jspecify.annotations.Nullable;

/** Reads, verifies and decompresses the pages of one file, for one thread. */
public final class PageLoader implements AutoCloseable {
    /** Snappy and LZ4 cannot expand further. Other codecs can, and must prove it before memory is set aside. */
    private static final long PLAUSIBLE_RATIO = 256;

    private static final int ALWAYS_PLAUSIBLE = 1 << 20;
    private static final int NEXT_HEADER = 256;
    private static final int HADOOP_FRAME_HEADER = 8;

    private final FileWindow file;
    private final List<PageBuffer> buffers = new ArrayList<>();
    private @Nullable ZstdDecompressCtx zstd;

    public PageLoader(DataFile file, QueryContext context) {
        this.file = new FileWindow(file, context);
    }

    public FileWindow file() {
        return file;
    }

    /** A buffer that goes back to the pool when this loader closes. */
    public PageBuffer newBuffer() {
        PageBuffer buffer = new PageBuffer(file.pool());
        buffers.add(buffer);
        return buffer;
    }

    /** The uncompressed body of the page that is stored at {@code position}, at the start of a padded array. */
    public byte[] load(PageHeader header, long position, CompressionCodec codec, IntFunction<byte[]> allocator) {
        int stored = header.compressed_page_size;
        int size = header.uncompressed_page_size;
        int offset = file.moveTo(position, stored, position + stored + NEXT_HEADER);
        byte[] source = file.bytes();
        if (header.isSetCrc()) {
            CRC32 checksum = new CRC32();
            checksum.update(source, offset, stored);
            if ((int) checksum.getValue() != header.crc) {
                throw Failures.damaged("the page at byte " + position + " fails its checksum");
            }
        }
        // A page of version 2 starts with levels that are never compressed.
        DataPageHeaderV2 second = header.type == PageType.DATA_PAGE_V2 ? header.data_page_header_v2 : null;
        int levels = second == null ? 0 : second.repetition_levels_byte_length + second.definition_levels_byte_length;
        boolean raw = codec == CompressionCodec.UNCOMPRESSED || second != null && !second.is_compressed;
        if (levels < 0 || levels > Math.min(stored, size) || raw && stored != size) {
            throw wrongSize();
        }
        try {
            if (size > ALWAYS_PLAUSIBLE + PLAUSIBLE_RATIO * stored) {
                try (InputStream proof = stream(codec, source, offset + levels, stored - levels)) {
                    proof.skipNBytes(size - levels);
                }
            }
            byte[] page = allocator.apply(size);
            int copied = raw ? size : levels;
            System.arraycopy(source, offset, page, 0, copied);
            if (copied < size
                    && decompress(codec, source, offset + levels, stored - levels, page, levels, size - levels)
                            != size - levels) {
                throw wrongSize();
            }
            return page;
        } catch (VateriteException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw new VateriteException(
                    ErrorCode.DAMAGED_FILE, "the page at byte " + position + " is not valid " + codec + " data", e);
        }
    }

    private int decompress(CompressionCodec codec, byte[] source, int offset, int length, byte[] page, int at, int size)
            throws IOException {
        return switch (codec) {
            case ZSTD -> {
                if (zstd == null) {
                    zstd = file.pool().takeZstd();
                }
                yield zstd.decompressByteArray(page, at, size, source, offset, length);
            }
            case SNAPPY -> new SnappyDecompressor().decompress(source, offset, length, page, at, size);
            case LZ4, LZ4_RAW ->
                codec == CompressionCodec.LZ4 && isHadoopFramed(source, offset, length, size)
                        ? decompressHadoopFrames(source, offset, length, page, at, size)
                        : new Lz4Decompressor().decompress(source, offset, length, page, at, size);
            case LZO -> throw Failures.unsupported("LZO compression is not supported");
            default -> {
                try (InputStream input = stream(codec, source, offset, length)) {
                    int count = input.readNBytes(page, at, size);
                    yield input.read() < 0 ? count : -1;
                }
            }
        };
    }

    private static InputStream stream(CompressionCodec codec, byte[] source, int offset, int length)
            throws IOException {
        InputStream input = new ByteArrayInputStream(source, offset, length);
        return switch (codec) {
            case GZIP -> new GZIPInputStream(input, 16 << 10);
            case BROTLI -> new BrotliInputStream(input);
            case ZSTD -> new ZstdInputStreamNoFinalizer(input);
            default -> throw wrongSize();
        };
    }

    /** Writers disagree on what the LZ4 codec means: a bare block, or frames that start with their two sizes. */
    private static boolean isHadoopFramed(byte[] source, int offset, int length, int size) {
        ByteBuffer frames = ByteBuffer.wrap(source, offset, length);
        long total = 0;
        while (frames.remaining() >= HADOOP_FRAME_HEADER) {
            total += Integer.toUnsignedLong(frames.getInt());
            int stored = frames.getInt();
            if (stored < 0 || stored > frames.remaining()) {
                return false;
            }
            frames.position(frames.position() + stored);
        }
        return !frames.hasRemaining() && total == size;
    }

    private static int decompressHadoopFrames(byte[] source, int offset, int length, byte[] page, int at, int size) {
        ByteBuffer frames = ByteBuffer.wrap(source, offset, length);
        int done = 0;
        while (frames.hasRemaining()) {
            int stored = frames.getInt(frames.position() + Integer.BYTES);
            int block = frames.position() + HADOOP_FRAME_HEADER;
            done += new Lz4Decompressor().decompress(source, block, stored, page, at + done, size - done);
            frames.position(block + stored);
        }
        return done;
    }

    private static VateriteException wrongSize() {
        return Failures.damaged("a page is not of the size that its header gives");
    }

    @Override
    public void close() {
        buffers.forEach(PageBuffer::close);
        if (zstd != null) {
            file.pool().giveBack(zstd);
            zstd = null;
        }
        file.close();
    }
}
