package dev.vaterite.runtime.parquet.schema;

import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** What the footer says about a row group. */
public record RowGroupEntry(long firstRow, long rows, List<ColumnChunk> chunks) {
    public ColumnChunk chunk(Node.Leaf leaf) {
        return chunks.get(leaf.index());
    }

    /** The uncompressed size of a leaf's pages. */
    public long bytes(Node.Leaf leaf) {
        return chunk(leaf).meta_data.total_uncompressed_size;
    }

    /** The number of NULLs in a leaf, or -1 if the writer did not say. */
    public long nullCount(Node.Leaf leaf) {
        Statistics statistics = chunk(leaf).meta_data.statistics;
        return statistics != null && statistics.isSetNull_count() ? statistics.null_count : -1;
    }

    /** Whether a leaf is left out of the schema, or its statistics prove that it has no value in this row group. */
    public boolean isEmpty(Node.@Nullable Leaf leaf) {
        if (leaf == null) {
            return true;
        }
        ColumnMetaData stored = chunk(leaf).meta_data;
        return nullCount(leaf) == stored.num_values
                && !stored.statistics.isSetMax_value()
                && !stored.statistics.isSetMax();
    }
}
