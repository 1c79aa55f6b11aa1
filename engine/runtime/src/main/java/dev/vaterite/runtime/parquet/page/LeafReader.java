package dev.vaterite.runtime.parquet.page;

import dev.vaterite.runtime.parquet.io.Failures;
import dev.vaterite.runtime.parquet.io.PageBuffer;
import dev.vaterite.runtime.parquet.io.PageLoader;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.VateriteException;
import java.util.List;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/**
 * Reads one chunk a batch at a time, for every column that needs it. A batch is decoded on first use and at most once;
 * batches that nobody uses are passed over later, whole pages without reading them.
 */
public final class LeafReader {
    private static final int WORTHWHILE_ROWS = Batch.ROWS / 4;
    private static final int WORTHWHILE_BYTES = 64 << 10;
    private static final int HUGE_CHUNK = 32 << 20;

    private final Chunk chunk;
    private final BatchRange batch;
    private final PageLoader loader;
    private final PageBuffer buffer;
    private final Levels levels;
    private final IntArrays arrays = new IntArrays();
    private final boolean repeated;
    private long nextHeader;
    private @Nullable DataPage page;
    private long row;
    private long decodedStart = -1;
    private @Nullable Vector decoded;

    public LeafReader(Chunk chunk, BatchRange batch, PageLoader loader) {
        this.chunk = chunk;
        this.batch = batch;
        this.loader = loader;
        this.buffer = loader.newBuffer();
        this.levels = new Levels(chunk.leaf().nesting());
        this.repeated = chunk.leaf().nesting().isRepeated();
        this.nextHeader = chunk.start();
    }

    public Chunk chunk() {
        return chunk;
    }

    /** The leaf's value in each of its slots of the batch. It is the same object until the batch moves on. */
    public Vector values() {
        if (decoded == null || decodedStart != batch.start()) {
            seek(batch.start());
            decoded = decode(batch.count());
            decodedStart = batch.start();
        }
        return decoded;
    }

    /** Whether any batch has been decoded. */
    public boolean isInUse() {
        return decoded != null;
    }

    public Levels levels() {
        values();
        return levels;
    }

    /**
     * How many rows a batch at {@code start} should have at most to stay within one page, where strings need no copying
     * and memory is bounded. Tiny pages set no limit. The leaf must not be repeated.
     */
    public int rowsInPage(long start) {
        seek(start);
        DataPage current = requirePage();
        boolean worthwhile = current.entries() >= WORTHWHILE_ROWS
                || current.size() >= WORTHWHILE_BYTES
                || chunk.bytes() >= HUGE_CHUNK;
        return worthwhile ? current.rowsLeft() : Integer.MAX_VALUE;
    }

    private Vector decode(int rows) {
        levels.clear();
        arrays.takeBack();
        long end = row + rows;
        Vector first = readPart(requirePage(), end);
        if (isComplete(end)) {
            return first;
        }
        // The next page takes over the buffer, so each part is copied before that page is read.
        PageJoiner joined = new PageJoiner(first);
        for (DataPage next = page(); next != null; next = isComplete(end) ? null : page()) {
            joined.append(readPart(next, end));
        }
        if (row < end) {
            throw endsEarly();
        }
        return joined.build();
    }

    private Vector readPart(DataPage source, long end) {
        Vector part = source.read((int) (end - row), levels, arrays);
        row += source.rowsPassed();
        return part;
    }

    /** A list that reaches the end of its page may go on in the next. */
    private boolean isComplete(long end) {
        return row == end && (!repeated || page != null && !page.isExhausted() || nextHeader >= chunk.end());
    }

    private void seek(long target) {
        if (target == row) {
            return;
        }
        levels.clear();
        if (page == null || page.rowsLeft() < target - row) {
            jumpTowards(target);
        }
        boolean withinRow = false;
        while (row < target || withinRow) {
            DataPage current = requirePage();
            if (current.rowsLeft() > 0 && current.rowsLeft() <= target - row) {
                row += current.rowsLeft();
                page = null;
            } else {
                current.skip((int) Math.min(target - row, Integer.MAX_VALUE), levels);
                row += current.rowsPassed();
                withinRow = repeated && current.isExhausted();
            }
        }
    }

    /** Goes straight to the page that holds a row, if the file has an index and that page is still to come. */
    private void jumpTowards(long target) {
        List<PageLocation> locations = chunk.locations(loader.file());
        int after = 0;
        for (int high = locations.size(); after < high; ) {
            int middle = after + high >>> 1;
            if (locations.get(middle).first_row_index <= target) {
                after = middle + 1;
            } else {
                high = middle;
            }
        }
        if (after > 1 && locations.get(after - 1).offset >= nextHeader) {
            nextHeader = locations.get(after - 1).offset;
            row = locations.get(after - 1).first_row_index;
            page = null;
        }
    }

    private DataPage requirePage() {
        DataPage current = page();
        if (current == null) {
            throw endsEarly();
        }
        return current;
    }

    /** The page with the next entry, or null at the end of the chunk. */
    private @Nullable DataPage page() {
        while (page == null || page.isExhausted()) {
            if (nextHeader >= chunk.end()) {
                return null;
            }
            Chunk.Page next = chunk.pageAt(nextHeader, loader.file());
            nextHeader = next.end();
            if (next.header().type == PageType.DATA_PAGE || next.header().type == PageType.DATA_PAGE_V2) {
                page = new DataPage(chunk, next, loader, buffer);
            }
        }
        return page;
    }

    private VateriteException endsEarly() {
        return Failures.damaged(chunk.leaf().path() + " has fewer rows than its row group");
    }
}
