package dev.vaterite.runtime.parquet.page;

import dev.vaterite.runtime.parquet.io.BufferPool;
import dev.vaterite.runtime.parquet.io.Failures;
import dev.vaterite.runtime.parquet.io.FileWindow;
import dev.vaterite.runtime.parquet.io.PageBuffer;
import dev.vaterite.runtime.parquet.io.PageLoader;
import dev.vaterite.runtime.parquet.io.ThriftReader;
import dev.vaterite.runtime.parquet.schema.Node;
import dev.vaterite.runtime.parquet.schema.RowGroupEntry;
import dev.vaterite.runtime.type.Storage;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/** One leaf in one row group. The splits of that row group share it, and so its dictionary. Thread-safe. */
public final class Chunk {
    /** A page's header, and where its body starts. */
    record Page(PageHeader header, long body) {
        long end() {
            return body + header.compressed_page_size;
        }
    }

    private final Node.Leaf leaf;
    private final RowGroupEntry group;
    private final ColumnChunk entry;
    private @Nullable Dictionary dictionary;
    private @Nullable List<PageLocation> locations;

    public Chunk(Node.Leaf leaf, RowGroupEntry group) {
        this.leaf = leaf;
        this.group = group;
        this.entry = group.chunk(leaf);
    }

    public Node.Leaf leaf() {
        return leaf;
    }

    /** The uncompressed size of the pages. */
    public long bytes() {
        return group.bytes(leaf);
    }

    /** The number of values and NULLs. */
    public long entries() {
        return entry.meta_data.num_values;
    }

    /** Where the first page starts. Writers put 0 for an offset that they do not have, and some leave out the dictionary's. */
    long start() {
        long dictionaryPage = entry.meta_data.dictionary_page_offset;
        long dataPage = entry.meta_data.data_page_offset;
        return dictionaryPage > 0 && (dictionaryPage < dataPage || dataPage == 0) ? dictionaryPage : dataPage;
    }

    long end() {
        return start() + entry.meta_data.total_compressed_size;
    }

    Page pageAt(long position, FileWindow file) {
        PageHeader header = new PageHeader();
        long body = ThriftReader.read(header, file, position, end(), "a page header");
        if (header.compressed_page_size < 0 || header.uncompressed_page_size < 0) {
            throw Failures.damaged("a page has a negative size");
        }
        return new Page(header, body);
    }

    PageBytes load(Page page, PageLoader loader, IntFunction<byte[]> allocator) {
        byte[] data = loader.load(page.header, page.body, entry.meta_data.codec, allocator);
        return new PageBytes(data, 0, page.header.uncompressed_page_size);
    }

    synchronized Dictionary dictionary(PageLoader loader) {
        if (dictionary == null) {
            Page page = pageAt(start(), loader.file());
            DictionaryPageHeader header = page.header.dictionary_page_header;
            if (page.header.type != PageType.DICTIONARY_PAGE || header == null) {
                throw Failures.damaged("a page needs a dictionary, and there is none");
            }
            boolean nullable = leaf.nesting().isNullable() && group.nullCount(leaf) != 0;
            // Byte arrays stay slices of the page, which must then never be recycled.
            try (PageBuffer scratch = loader.newBuffer()) {
                boolean sliced = leaf.type().storage() == Storage.BYTES;
                dictionary = Dictionary.decode(
                        leaf, header, load(page, loader, sliced ? BufferPool::allocate : scratch::reserve), nullable);
            }
        }
        return dictionary;
    }

    /** Where each data page is and which row it starts with; or nothing, if the file has no index of them. */
    public synchronized List<PageLocation> locations(FileWindow file) {
        if (locations == null) {
            locations = entry.offset_index_offset > 0 ? readLocations(file) : List.of();
        }
        return locations;
    }

    private List<PageLocation> readLocations(FileWindow file) {
        OffsetIndex index = new OffsetIndex();
        ThriftReader.read(
                index,
                file,
                entry.offset_index_offset,
                entry.offset_index_offset + entry.offset_index_length,
                "a page index");
        long row = 0;
        long position = start() - 1;
        for (PageLocation page : index.page_locations) {
            boolean first = position < start();
            if (page.offset <= position
                    || page.first_row_index < row
                    || page.first_row_index > (first ? 0 : group.rows())) {
                throw Failures.damaged("a page index is out of order");
            }
            row = page.first_row_index;
            position = page.offset;
        }
        return index.page_locations;
    }
}
