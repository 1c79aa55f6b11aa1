package dev.vaterite.runtime.write.parquet;

import dev.vaterite.runtime.vector.FlatVector;
import dev.vaterite.variant.ByteSink;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Statistics;

/** Gathers one column of a row group, and encodes each page as it fills. Pages end between rows. */
final class ColumnWriter {
    private static final int PAGE_ROWS = 1 << 14;
    private static final int PAGE_BYTES = 1 << 20;

    /** A long array has a level for each element in every column below it, so these cannot wait for each other. */
    private static final int HUGE_PAGE_BYTES = 2 * PAGE_BYTES;

    private final SchemaNode leaf;
    private final PageEncoder encoder;
    private final ChunkDictionary dictionary;
    private final ChunkStatistics statistics;
    private final Chunk chunk;
    private ByteSink definitions = new ByteSink();
    private ByteSink repetitions = new ByteSink();
    private PageValues values;
    private int rows;

    ColumnWriter(SchemaNode leaf, PageEncoder encoder) {
        this.leaf = leaf;
        this.encoder = encoder;
        this.dictionary = new ChunkDictionary(leaf.type());
        this.statistics = new ChunkStatistics(leaf.element());
        this.chunk = new Chunk(leaf, encoder.codec());
        this.values = new PageValues(leaf.type());
    }

    /** Adds some rows: their levels, and a vector of just the values that are not NULL. */
    void write(Levels levels, FlatVector present) {
        values.addRange(present, 0, present.size());
        addLevels(levels);
    }

    /** Where the values of some rows go, one by one, before {@link #addLevels} completes those rows. */
    PageValues values() {
        return values;
    }

    void addLevels(Levels levels) {
        definitions.append(levels.definitions(), 0, levels.definitions().length);
        byte[] repeated = levels.repetitions();
        if (repeated != null) {
            repetitions.append(repeated, 0, repeated.length);
        }
        rows += levels.rows();
        if (size() > HUGE_PAGE_BYTES) {
            finishPage();
        }
    }

    void finishPageIfFull() {
        if (rows >= PAGE_ROWS || size() >= PAGE_BYTES) {
            finishPage();
        }
    }

    private long size() {
        return (long) definitions.size() + values.size();
    }

    private void finishPage() {
        ByteSink body = encoder.begin();
        encoder.appendLevels(repetitions, leaf.repetitionLevel(), body);
        encoder.appendLevels(definitions, leaf.definitionLevel(), body);
        int[] ids = values.count() == 0 ? null : dictionary.tryEncode(values, encoder, body);
        Encoding encoding = ids == null ? encoder.appendValues(values, body) : Encoding.RLE_DICTIONARY;
        DataPageHeader header = new DataPageHeader(definitions.size(), encoding, Encoding.RLE, Encoding.RLE);
        chunk.addDataPage(
                encoder.finish(new PageHeader().setType(PageType.DATA_PAGE).setData_page_header(header)), header, rows);
        statistics.addPage(values, ids, definitions.size() - values.count());
        rows = 0;
        // Were every column to keep what one huge document made it grow, they would hold it many times over.
        if (size() > HUGE_PAGE_BYTES) {
            definitions = new ByteSink();
            repetitions = new ByteSink();
            values = new PageValues(leaf.type());
        }
        definitions.clear();
        repetitions.clear();
        values.clear();
    }

    Chunk finish() {
        if (rows > 0) {
            finishPage();
        }
        if (dictionary.size() > 0) {
            dictionary.appendEntries(encoder.begin());
            DictionaryPageHeader header = new DictionaryPageHeader(dictionary.size(), Encoding.PLAIN);
            chunk.setDictionary(encoder.finish(
                    new PageHeader().setType(PageType.DICTIONARY_PAGE).setDictionary_page_header(header)));
        }
        Statistics whole = statistics.ofChunk();
        if (dictionary.size() > 0 && dictionary.holdsAll()) {
            whole.setDistinct_count(dictionary.size());
        }
        chunk.setStatistics(whole, statistics.columnIndex());
        return chunk;
    }
}
