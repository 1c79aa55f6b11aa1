package dev.vaterite.reliability;

import com.github.luben.zstd.Zstd;
import io.airlift.compress.snappy.SnappyDecompressor;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TEnum;
import shaded.parquet.org.apache.thrift.TFieldIdEnum;
import shaded.parquet.org.apache.thrift.TUnion;
import shaded.parquet.org.apache.thrift.meta_data.FieldMetaData;

/**
 * Takes a Parquet file apart, changes numbers in its structures and bytes in its pages, and puts it together again
 * without compression or checksums. So a change reaches the code that uses it, and does not stop at Thrift or a codec.
 */
final class ParquetEdits {

    private static final long[] EDGES = {0, 1, -1, 7, 64, 255, 1 << 20, 1 << 30, Integer.MAX_VALUE, Long.MAX_VALUE};

    private final FileMetaData footer;
    private final List<ColumnChunk> chunks = new ArrayList<>();
    private final List<Page> pages = new ArrayList<>();

    private record Page(ColumnChunk chunk, PageHeader header, ByteBuffer body) {}

    private ParquetEdits(byte[] file) throws IOException {
        int length = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).getInt(file.length - 8);
        footer = Util.readFileMetaData(new ByteArrayInputStream(file, file.length - 8 - length, length));
        for (RowGroup group : footer.row_groups) {
            chunks.addAll(group.columns);
        }
        for (ColumnChunk chunk : chunks) {
            ColumnMetaData column = chunk.meta_data;
            long start = column.dictionary_page_offset > 0 ? column.dictionary_page_offset : column.data_page_offset;
            ByteArrayInputStream in = new ByteArrayInputStream(file, (int) start, (int) column.total_compressed_size);
            while (in.available() > 0) {
                PageHeader header = Util.readPageHeader(in);
                byte[] body = expand(header, in.readNBytes(header.compressed_page_size), column.codec);
                header.setCompressed_page_size(body.length).unsetCrc();
                pages.add(new Page(chunk, header, ByteBuffer.wrap(body)));
            }
            column.setCodec(CompressionCodec.UNCOMPRESSED);
        }
    }

    /** False for a file that is damaged already, has no pages, or has a rare codec or type. */
    static boolean canEdit(byte[] file) {
        try {
            return apply(file, ByteBuffer.allocate(4)).length > 0;
        } catch (IOException | RuntimeException e) {
            return false;
        }
    }

    /** Each edit in the recipe is a byte for its kind and page, two for its place and one for its value. */
    static byte[] apply(byte[] file, ByteBuffer recipe) throws IOException {
        ParquetEdits edits = new ParquetEdits(file);
        List<Runnable> inFooter = new ArrayList<>();
        for (int count = 0; count < 8 && recipe.remaining() >= 4; count++) {
            int kind = Byte.toUnsignedInt(recipe.get());
            int place = recipe.getChar();
            byte value = recipe.get();
            Page page = edits.pages.get(kind / 4 % edits.pages.size());
            if (kind % 4 == 0) {
                inFooter.add(() -> change(edits.footer, place, value));
            } else if (kind % 4 == 1) {
                change(page.header, place, value);
            } else if (page.body.capacity() > 0) {
                // Levels and the headers of encodings are at the start.
                page.body.put(place % Math.min(page.body.capacity(), kind % 4 == 2 ? 32 : 1 << 16), value);
            }
        }
        ByteArrayOutputStream out = edits.writePages();
        inFooter.forEach(Runnable::run);
        int start = out.size();
        Util.writeFileMetaData(edits.footer, out);
        out.write(ByteBuffer.allocate(8)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(out.size() - start)
                .put(file, 0, 4)
                .array());
        return out.toByteArray();
    }

    private ByteArrayOutputStream writePages() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(new byte[] {'P', 'A', 'R', '1'});
        for (ColumnChunk chunk : chunks) {
            int start = out.size();
            for (Page page : pages) {
                if (page.chunk == chunk) {
                    Util.writePageHeader(page.header, out);
                    out.write(page.body.array());
                }
            }
            chunk.meta_data.setData_page_offset(start).setTotal_compressed_size(out.size() - start);
            chunk.meta_data.unsetDictionary_page_offset();
            chunk.unsetOffset_index_offset();
            chunk.unsetColumn_index_offset();
        }
        return out;
    }

    private static byte[] expand(PageHeader header, byte[] stored, CompressionCodec codec) throws IOException {
        DataPageHeaderV2 second = header.data_page_header_v2;
        if (codec == CompressionCodec.UNCOMPRESSED || second != null && !second.is_compressed) {
            return stored;
        }
        int at = second == null ? 0 : second.repetition_levels_byte_length + second.definition_levels_byte_length;
        byte[] body = Arrays.copyOf(stored, Math.min(header.uncompressed_page_size, 1 << 20));
        switch (codec) {
            case ZSTD -> Zstd.decompressByteArray(body, at, body.length - at, stored, at, stored.length - at);
            case SNAPPY ->
                new SnappyDecompressor().decompress(stored, at, stored.length - at, body, at, body.length - at);
            case GZIP ->
                new GZIPInputStream(new ByteArrayInputStream(stored, at, stored.length - at))
                        .readNBytes(body, at, body.length - at);
            default -> throw new IOException(codec.name());
        }
        return body;
    }

    private static void change(TBase<?, ?> structure, int place, byte value) {
        List<LongConsumer> numbers = new ArrayList<>();
        collect(structure, numbers);
        numbers.get(place % numbers.size()).accept(value < 0 ? EDGES[-value % EDGES.length] : value);
    }

    /** Adds a setter for each number and enumeration at any depth. */
    @SuppressWarnings({"unchecked", "rawtypes"})
    private static void collect(Object value, List<LongConsumer> numbers) {
        if (value instanceof List<?> list) {
            list.forEach(element -> collect(element, numbers));
        } else if (value instanceof TUnion<?, ?> union) {
            collect(union.getFieldValue(), numbers);
        } else if (value instanceof TBase structure) {
            for (Object key :
                    FieldMetaData.getStructMetaDataMap(structure.getClass()).keySet()) {
                TFieldIdEnum field = (TFieldIdEnum) key;
                Object old = structure.isSet(field) ? structure.getFieldValue(field) : null;
                if (old instanceof Integer) {
                    numbers.add(number -> structure.setFieldValue(field, (int) number));
                } else if (old instanceof Long) {
                    numbers.add(number -> structure.setFieldValue(field, number));
                } else if (old instanceof TEnum) {
                    Object[] constants = old.getClass().getEnumConstants();
                    numbers.add(number ->
                            structure.setFieldValue(field, constants[Math.floorMod(number, constants.length)]));
                } else {
                    collect(old, numbers);
                }
            }
        }
    }
}
