package dev.vaterite.runtime.parquet.page;

import dev.vaterite.runtime.parquet.io.Failures;
import dev.vaterite.runtime.parquet.io.PageBuffer;
import dev.vaterite.runtime.parquet.io.PageLoader;
import dev.vaterite.runtime.parquet.schema.Node;
import dev.vaterite.runtime.vector.ConstantVector;
import dev.vaterite.runtime.vector.FlatVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/** One data page, read from front to back. Nothing but its header is touched until values are wanted from it. */
final class DataPage {
    private static final int SKIP_BLOCK = 8192;

    private final Chunk chunk;
    private final Node.Leaf leaf;
    private final Chunk.Page page;
    private final PageLoader loader;
    private final PageBuffer buffer;
    private final int allEntries;
    private int entriesLeft;
    private int rowsLeft;
    private int entriesToSkip;
    private int rowsPassed;
    private @Nullable Body body;

    DataPage(Chunk chunk, Chunk.Page page, PageLoader loader, PageBuffer buffer) {
        this.chunk = chunk;
        this.leaf = chunk.leaf();
        this.page = page;
        this.loader = loader;
        this.buffer = buffer;
        PageHeader header = page.header();
        boolean first = header.type == PageType.DATA_PAGE;
        if (first ? header.data_page_header == null : header.data_page_header_v2 == null) {
            throw Failures.damaged("a page's header does not match its type");
        }
        entriesLeft = first ? header.data_page_header.num_values : header.data_page_header_v2.num_values;
        if (entriesLeft < 0 || entriesLeft > chunk.entries()) {
            throw Failures.damaged("a page has more values than its column");
        }
        allEntries = entriesLeft;
        rowsLeft = !leaf.nesting().isRepeated() ? entriesLeft : first ? -1 : header.data_page_header_v2.num_rows;
    }

    int size() {
        return page.header().uncompressed_page_size;
    }

    int entries() {
        return allEntries;
    }

    boolean isExhausted() {
        return entriesLeft == 0;
    }

    /** The rows still to come, or a negative number if only the levels can tell. */
    int rowsLeft() {
        return rowsLeft;
    }

    /** The rows that started in the last {@link #read} or {@link #skip}. */
    int rowsPassed() {
        return rowsPassed;
    }

    /** Passes over what is left of the current row and then up to {@code rows} more. */
    void skip(int rows, Levels scratch) {
        if (!leaf.nesting().isRepeated()) {
            entriesToSkip += advance(rows);
        } else {
            int entries = advance(Math.min(rows, SKIP_BLOCK));
            body().skip(entries, scratch);
        }
    }

    /** Decodes what is left of the current row and then up to {@code rows} more, appending their levels. */
    Vector read(int rows, Levels levels, IntArrays arrays) {
        Body open = body();
        // Skipping is put off only before a batch's first page, so the levels hold nothing yet.
        while (entriesToSkip > 0) {
            int entries = Math.min(entriesToSkip, SKIP_BLOCK);
            open.skip(entries, levels);
            entriesToSkip -= entries;
        }
        Presence slots = open.appendLevels(advance(rows), levels);
        if (slots.count() == 0) {
            return ConstantVector.ofNull(leaf.type(), slots.size());
        }
        Vector values = open.values().read(slots, arrays);
        return values instanceof FlatVector stored ? leaf.conversion().apply(stored, leaf.type()) : values;
    }

    private int advance(int rows) {
        int entries;
        if (leaf.nesting().isRepeated()) {
            RowFinder finder = body().repetitions;
            entries = finder.advance(rows);
            rowsPassed = finder.rows();
        } else {
            entries = Math.min(rows, entriesLeft);
            rowsPassed = entries;
        }
        entriesLeft -= entries;
        rowsLeft -= rowsPassed;
        return entries;
    }

    private Body body() {
        if (body == null) {
            body = new Body(chunk.load(page, loader, buffer::reserve), page.header());
        }
        return body;
    }

    /** The decompressed page: repetition levels, definition levels, then values. */
    private final class Body {
        private final PageBytes input;
        private final Encoding encoding;
        private final RowFinder repetitions;
        private final HybridDecoder definitions;
        private @Nullable ValueDecoder values;

        Body(PageBytes input, PageHeader header) {
            int repetitionWidth = width(leaf.nesting().repetition());
            int definitionWidth = width(leaf.nesting().present());
            this.input = input;
            if (header.type == PageType.DATA_PAGE) {
                DataPageHeader first = header.data_page_header;
                encoding = first.encoding;
                repetitions = new RowFinder(
                        levels(input, first.repetition_level_encoding, repetitionWidth, first.num_values),
                        first.num_values);
                definitions = levels(input, first.definition_level_encoding, definitionWidth, first.num_values);
            } else {
                DataPageHeaderV2 second = header.data_page_header_v2;
                encoding = second.encoding;
                repetitions = new RowFinder(
                        new HybridDecoder(input.split(second.repetition_levels_byte_length), repetitionWidth),
                        second.num_values);
                definitions = new HybridDecoder(input.split(second.definition_levels_byte_length), definitionWidth);
            }
        }

        Presence appendLevels(int entries, Levels levels) {
            return levels.append(entries, definitions, repetitions.levels(), repetitions.start());
        }

        void skip(int entries, Levels scratch) {
            int count = appendLevels(entries, scratch).count();
            scratch.clear();
            if (count > 0) {
                values().skip(count);
            }
        }

        /** Made on first use, since a page of NULLs may have no values section at all. */
        ValueDecoder values() {
            if (values == null) {
                values = encoding == Encoding.PLAIN_DICTIONARY || encoding == Encoding.RLE_DICTIONARY
                        ? new DictionaryIdDecoder(chunk.dictionary(loader), input)
                        : ValueDecoder.of(encoding, leaf, input);
            }
            return values;
        }
    }

    private static int width(int highestLevel) {
        if (highestLevel > Levels.HIGHEST) {
            throw new VateriteException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "it lies within more than " + Levels.HIGHEST + " optional or repeated groups");
        }
        return Integer.SIZE - Integer.numberOfLeadingZeros(highestLevel);
    }

    private static HybridDecoder levels(PageBytes input, Encoding encoding, int width, int count) {
        if (width == 0) {
            return new HybridDecoder(input, 0);
        }
        return switch (encoding) {
            case RLE -> new HybridDecoder(input.splitPrefixed(), width);
            case BIT_PACKED -> HybridDecoder.legacy(input, width, count);
            default -> throw Failures.unsupported("the encoding " + encoding + " is not supported for levels");
        };
    }
}
