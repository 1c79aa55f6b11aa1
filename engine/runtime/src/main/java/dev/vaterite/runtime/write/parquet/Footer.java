package dev.vaterite.runtime.write.parquet;

import dev.vaterite.runtime.parquet.schema.Intervals;
import dev.vaterite.runtime.write.staging.OutputFile;
import dev.vaterite.variant.ByteSink;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;

/** What follows a file's row groups: their page indexes, and the metadata that leads to everything. */
final class Footer {
    static final String MAGIC = "PAR1";

    /** Readers parse this as "name version x.y.z (build hash)", and distrust the statistics of a writer that fails to. */
    private static final String CREATED_BY = "vaterite version 0.1.0 (build unknown)";

    /** About what the objects for one column chunk take. */
    private static final int CHUNK_ENTRY_BYTES = 1_000;

    private final List<RowGroup> rowGroups = new ArrayList<>();
    private final List<Indexed> chunks = new ArrayList<>();
    private long bytes;

    @SuppressWarnings("ArrayRecordComponent")
    private record Indexed(ColumnChunk entry, byte[] columnIndex, byte[] offsetIndex) {}

    /** What writes a row group and enters it here. */
    Consumer<OutputFile> rowGroup(List<Chunk> columns, long rows) {
        return file -> writeRowGroup(columns, rows, file);
    }

    private void writeRowGroup(List<Chunk> columns, long rows, OutputFile file) {
        RowGroup group = new RowGroup(new ArrayList<>(), 0, rows).setFile_offset(file.position());
        for (Chunk column : columns) {
            Indexed chunk = new Indexed(column.writeTo(file), column.columnIndex(), column.offsetIndex());
            chunks.add(chunk);
            group.addToColumns(chunk.entry());
            group.total_byte_size += chunk.entry().meta_data.total_uncompressed_size;
            bytes += CHUNK_ENTRY_BYTES + chunk.columnIndex().length + chunk.offsetIndex().length;
        }
        rowGroups.add(group.setTotal_compressed_size(file.position() - group.file_offset));
    }

    long retainedBytes() {
        return bytes;
    }

    void write(List<SchemaElement> schema, OutputFile file) {
        for (Indexed chunk : chunks) {
            if (chunk.columnIndex().length > 0) {
                chunk.entry()
                        .setColumn_index_offset(file.position())
                        .setColumn_index_length(chunk.columnIndex().length);
                file.write(chunk.columnIndex());
            }
        }
        for (Indexed chunk : chunks) {
            chunk.entry().setOffset_index_offset(file.position()).setOffset_index_length(chunk.offsetIndex().length);
            file.write(chunk.offsetIndex());
        }
        int leaves = (int) schema.stream().filter(SchemaElement::isSetType).count();
        FileMetaData metadata = new FileMetaData(
                        1,
                        schema,
                        rowGroups.stream().mapToLong(RowGroup::getNum_rows).sum(),
                        rowGroups)
                .setCreated_by(CREATED_BY)
                .setColumn_orders(Collections.nCopies(leaves, ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
        Intervals.moveToEntry(metadata);
        byte[] encoded = Streamed.bytes(out -> org.apache.parquet.format.Util.writeFileMetaData(metadata, out));
        file.write(encoded);
        ByteSink tail = new ByteSink();
        PageEncoder.appendInt(encoded.length, tail);
        tail.append(MAGIC);
        file.write(tail.toByteArray());
    }
}
