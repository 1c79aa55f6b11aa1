package dev.vaterite.runtime.parquet;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridValuesWriter;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;

/** Writes a file of one uncompressed INT32 leaf, with parquet-java's encoders, in forms that no writer at hand produces. */
final class HandMadeFile {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final List<SchemaElement> schema = new ArrayList<>();
    private long entries;

    /** Each of the groups around the leaf, and then the leaf, has the next of these repetitions. */
    HandMadeFile(FieldRepetitionType... repetitions) {
        bytes.writeBytes("PAR1".getBytes(StandardCharsets.US_ASCII));
        schema.add(new SchemaElement("root"));
        for (FieldRepetitionType repetition : repetitions) {
            schema.get(schema.size() - 1).setNum_children(1);
            schema.add(new SchemaElement("c").setRepetition_type(repetition));
        }
        schema.get(schema.size() - 1).setType(Type.INT32);
    }

    static byte[] encode(ValuesWriter writer, List<Integer> numbers) throws IOException {
        numbers.forEach(writer::writeInteger);
        ByteArrayOutputStream encoded = new ByteArrayOutputStream();
        writer.getBytes().writeAllTo(encoded);
        return encoded.toByteArray();
    }

    static byte[] plain(List<Integer> numbers) {
        ByteBuffer buffer = ByteBuffer.allocate(Integer.BYTES * numbers.size()).order(ByteOrder.LITTLE_ENDIAN);
        numbers.forEach(buffer::putInt);
        return buffer.array();
    }

    static byte[] runs(int width, List<Integer> numbers) throws IOException {
        return encode(
                new RunLengthBitPackingHybridValuesWriter(width, 64, 1 << 20, new HeapByteBufferAllocator()), numbers);
    }

    HandMadeFile dictionary(List<Integer> values) throws IOException {
        return page(
                new PageHeader(PageType.DICTIONARY_PAGE, 0, 0)
                        .setDictionary_page_header(new DictionaryPageHeader(values.size(), Encoding.PLAIN)),
                plain(values));
    }

    HandMadeFile page(int count, Encoding levels, Encoding values, byte[]... sections) throws IOException {
        entries += count;
        return page(
                new PageHeader(PageType.DATA_PAGE, 0, 0)
                        .setData_page_header(new DataPageHeader(count, values, levels, levels)),
                sections);
    }

    private HandMadeFile page(PageHeader header, byte[]... sections) throws IOException {
        int size = Stream.of(sections).mapToInt(section -> section.length).sum();
        Util.writePageHeader(header.setCompressed_page_size(size).setUncompressed_page_size(size), bytes);
        Stream.of(sections).forEach(bytes::writeBytes);
        return this;
    }

    ParquetFile write(Path target, long rows, Consumer<FileMetaData> edit) throws IOException {
        int size = bytes.size() - 4;
        ColumnMetaData column = new ColumnMetaData(
                Type.INT32, List.of(), List.of("c"), CompressionCodec.UNCOMPRESSED, entries, size, size, 4);
        FileMetaData footer = new FileMetaData(
                1, schema, rows, List.of(new RowGroup(List.of(new ColumnChunk(4).setMeta_data(column)), size, rows)));
        edit.accept(footer);
        Util.writeFileMetaData(footer, bytes);
        bytes.writeBytes(plain(List.of(bytes.size() - 4 - size)));
        bytes.writeBytes("PAR1".getBytes(StandardCharsets.US_ASCII));
        return new ParquetFile(Files.write(target, bytes.toByteArray()));
    }

    ParquetFile write(Path target, long rows) throws IOException {
        return write(target, rows, footer -> {});
    }
}
