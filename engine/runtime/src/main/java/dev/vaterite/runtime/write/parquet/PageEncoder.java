package dev.vaterite.runtime.write.parquet;

import dev.vaterite.runtime.write.format.Compressor;
import dev.vaterite.variant.ByteSink;
import dev.vaterite.variant.LittleEndian;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesWriterForInteger;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesWriterForLong;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;

/** Encodes and compresses pages. The columns of a row group share one, and with it the buffer for a page's body. */
final class PageEncoder {
    private static final int SLAB = 1 << 12;
    private static final int MAX_SLAB = 1 << 20;

    private final Compressor compressor;
    private final ByteSink body = new ByteSink();
    private final ValuesWriter intDeltas =
            new DeltaBinaryPackingValuesWriterForInteger(SLAB, MAX_SLAB, HeapByteBufferAllocator.getInstance());
    private final ValuesWriter longDeltas =
            new DeltaBinaryPackingValuesWriterForLong(SLAB, MAX_SLAB, HeapByteBufferAllocator.getInstance());

    PageEncoder(Compressor compressor) {
        this.compressor = compressor;
    }

    CompressionCodec codec() {
        return compressor.compression().codec();
    }

    /** The empty buffer for the next page's body. */
    ByteSink begin() {
        body.clear();
        return body;
    }

    /** Compresses the body, and completes its header. */
    Page finish(PageHeader header) {
        byte[] compressed = compressor.compress(body);
        CRC32 checksum = new CRC32();
        checksum.update(compressed);
        header.setUncompressed_page_size(body.size())
                .setCompressed_page_size(compressed.length)
                .setCrc((int) checksum.getValue());
        return new Page(
                Streamed.bytes(out -> org.apache.parquet.format.Util.writePageHeader(header, out)),
                compressed,
                body.size());
    }

    /** Appends levels after their length; nothing if they can only be 0. */
    void appendLevels(ByteSink levels, int greatest, ByteSink out) {
        if (greatest > 0) {
            int start = out.size();
            appendInt(0, out);
            HybridRuns.appendLevels(levels, BytesUtils.getWidthFromMaxInt(greatest), out);
            LittleEndian.putInt(out.bytes(), start, out.size() - start - Integer.BYTES);
        }
    }

    /** Appends dictionary ids after their width. */
    void appendIds(int[] ids, int greatest, ByteSink out) {
        int width = Math.max(1, BytesUtils.getWidthFromMaxInt(greatest));
        out.append(width);
        HybridRuns.appendIds(ids, width, out);
    }

    /**
     * Appends values without a dictionary. Deltas and separate lengths are both smaller than PLAIN and quicker to read,
     * since they leave the compressor no pattern of zeros to spell out.
     */
    Encoding appendValues(PageValues values, ByteSink out) {
        int count = values.count();
        if (count == 0) {
            return Encoding.PLAIN;
        }
        switch (values.type()) {
            case INT32 -> {
                for (int i = 0; i < count; i++) {
                    intDeltas.writeInteger((int) values.number(i));
                }
                drain(intDeltas, out);
                return Encoding.DELTA_BINARY_PACKED;
            }
            case INT64 -> {
                for (int i = 0; i < count; i++) {
                    longDeltas.writeLong(values.number(i));
                }
                drain(longDeltas, out);
                return Encoding.DELTA_BINARY_PACKED;
            }
            case BYTE_ARRAY -> {
                for (int i = 0; i < count; i++) {
                    intDeltas.writeInteger(values.offset(i + 1) - values.offset(i));
                }
                drain(intDeltas, out);
                out.append(values.bytes(), 0, values.size());
                return Encoding.DELTA_LENGTH_BYTE_ARRAY;
            }
            case BOOLEAN -> appendBits(values.bytes(), count, out);
            default -> out.append(values.bytes(), 0, values.size());
        }
        return Encoding.PLAIN;
    }

    private static void appendBits(byte[] truths, int count, ByteSink out) {
        for (int from = 0; from < count; from += Byte.SIZE) {
            int bits = 0;
            for (int i = Math.min(count, from + Byte.SIZE) - 1; i >= from; i--) {
                bits = bits << 1 | truths[i];
            }
            out.append(bits);
        }
    }

    static void appendInt(int value, ByteSink out) {
        LittleEndian.putInt(out.reserve(Integer.BYTES), out.size(), value);
        out.setSize(out.size() + Integer.BYTES);
    }

    private static void drain(ValuesWriter writer, ByteSink out) {
        byte[] bytes = Streamed.bytes(writer.getBytes()::writeAllTo);
        writer.reset();
        out.append(bytes, 0, bytes.length);
    }
}
