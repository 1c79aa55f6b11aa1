package dev.vaterite.runtime.write.parquet;

import dev.vaterite.runtime.write.staging.OutputFile;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** The pages of one column of a row group, and what the footer says of them once they have a place in the file. */
final class Chunk {
    private final ColumnMetaData metadata;
    private final List<Page> dataPages = new ArrayList<>();
    private final List<PageLocation> locations = new ArrayList<>();
    private final Map<Encoding, Integer> pagesByEncoding = new EnumMap<>(Encoding.class);
    private @Nullable Page dictionary;
    private @Nullable ColumnIndex columnIndex;
    private long rows;

    Chunk(SchemaNode leaf, CompressionCodec codec) {
        metadata = new ColumnMetaData(leaf.type(), List.of(), leaf.path(), codec, 0, 0, 0, 0);
    }

    void addDataPage(Page page, DataPageHeader header, int pageRows) {
        dataPages.add(page);
        locations.add(new PageLocation(0, page.size(), rows));
        pagesByEncoding.merge(header.encoding, 1, Integer::sum);
        metadata.num_values += header.num_values;
        rows += pageRows;
    }

    void setDictionary(Page page) {
        dictionary = page;
    }

    void setStatistics(Statistics statistics, @Nullable ColumnIndex index) {
        metadata.setStatistics(statistics);
        columnIndex = index;
    }

    /** Writes the pages, and returns the footer's entry. */
    ColumnChunk writeTo(OutputFile file) {
        Set<Encoding> encodings = EnumSet.of(Encoding.RLE);
        if (dictionary != null) {
            metadata.setDictionary_page_offset(file.position());
            metadata.addToEncoding_stats(new PageEncodingStats(PageType.DICTIONARY_PAGE, Encoding.PLAIN, 1));
            encodings.add(Encoding.PLAIN);
            write(dictionary, file);
        }
        metadata.setData_page_offset(file.position());
        for (int i = 0; i < dataPages.size(); i++) {
            locations.get(i).setOffset(file.position());
            write(dataPages.get(i), file);
        }
        pagesByEncoding.forEach((encoding, count) ->
                metadata.addToEncoding_stats(new PageEncodingStats(PageType.DATA_PAGE, encoding, count)));
        encodings.addAll(pagesByEncoding.keySet());
        return new ColumnChunk(0).setMeta_data(metadata.setEncodings(List.copyOf(encodings)));
    }

    private void write(Page page, OutputFile file) {
        file.write(page.header());
        file.write(page.body());
        metadata.total_compressed_size += page.size();
        metadata.total_uncompressed_size += page.header().length + page.uncompressedBodySize();
    }

    /** No bytes if the pages have no bounds that can be trusted. */
    byte[] columnIndex() {
        ColumnIndex index = columnIndex;
        return index == null
                ? new byte[0]
                : Streamed.bytes(out -> org.apache.parquet.format.Util.writeColumnIndex(index, out));
    }

    /** Only after {@link #writeTo}. */
    byte[] offsetIndex() {
        return Streamed.bytes(out -> org.apache.parquet.format.Util.writeOffsetIndex(new OffsetIndex(locations), out));
    }
}
