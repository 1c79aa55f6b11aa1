package dev.vaterite.runtime.window;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.sort.Bisection;
import dev.vaterite.runtime.spill.MemoryShare;
import dev.vaterite.runtime.spill.SpillFile;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.runtime.vector.VectorBuilder;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Rows that are appended by one thread and then read by position by many. Pages that do not fit in memory are on disk. */
final class PagedRows implements AutoCloseable {
    private static final int CACHED_PAGES = 6;

    private final List<DataType> types;
    private final MemoryShare memory;
    private final SpillFile file;
    private final List<Page> pages = new ArrayList<>();
    private int size;

    /** Either the rows, or their number in the file. */
    private record Page(int start, int end, @Nullable Batch rows, int number) {}

    /** Several may draw on one share, which their owner closes. */
    PagedRows(List<DataType> types, MemoryShare memory, QueryContext context) {
        this.types = types;
        this.memory = memory;
        this.file = new SpillFile(types, context);
    }

    int size() {
        return size;
    }

    /** Takes an owned batch that is not empty. */
    void append(Batch rows) {
        if (rows.size() > Integer.MAX_VALUE - 2 * Batch.ROWS - size) {
            throw new VateriteException(ErrorCode.LIMIT_EXCEEDED, "a window function can read at most 2 billion rows");
        }
        boolean fits = memory.tryAdd(rows.retainedBytes());
        pages.add(new Page(size, size + rows.size(), fits ? rows : null, fits ? -1 : file.write(rows)));
        size += rows.size();
    }

    RowReader newReader() {
        return new Reader();
    }

    @Override
    public void close() {
        file.close();
    }

    private Page pageOf(int position) {
        return pages.get(Bisection.firstFailing(0, pages.size(), page -> pages.get(page).end <= position));
    }

    private final class Reader implements RowReader {
        /** The page that was used longest ago comes first. */
        private final Map<Integer, Batch> cache = new LinkedHashMap<>(CACHED_PAGES, 1, true);

        @Override
        public Vector gather(int column, int[] positions, int count) {
            Page first = pageOf(positions[0]);
            int[] offsets = new int[count];
            int outside = 0;
            for (int i = 0; i < count; i++) {
                offsets[i] = positions[i] - first.start;
                outside |= offsets[i] | (first.end - 1 - positions[i]);
            }
            return outside >= 0
                    ? load(first).column(column).gather(offsets, count)
                    : gatherAcrossPages(column, positions, count);
        }

        private Vector gatherAcrossPages(int column, int[] positions, int count) {
            boolean ascending = true;
            for (int i = 1; i < count; i++) {
                ascending &= positions[i - 1] <= positions[i];
            }
            if (ascending) {
                return gatherAscending(column, positions, count);
            }
            int[] sorted = Arrays.copyOf(positions, count);
            Arrays.sort(sorted);
            int[] places = new int[count];
            Arrays.setAll(places, i -> Arrays.binarySearch(sorted, positions[i]));
            return gatherAscending(column, sorted, count).gather(places, count);
        }

        private Vector gatherAscending(int column, int[] positions, int count) {
            // Each value is taken once, for a long one that many rows ask for must not be copied for each.
            List<Vector> pieces = new ArrayList<>();
            int[] places = new int[count];
            int[] offsets = new int[count];
            int taken = 0;
            int i = 0;
            while (i < count) {
                Page page = pageOf(positions[i]);
                int distinct = 0;
                for (; i < count && positions[i] < page.end; i++) {
                    if (i == 0 || positions[i] != positions[i - 1]) {
                        offsets[distinct++] = positions[i] - page.start;
                    }
                    places[i] = taken + distinct - 1;
                }
                Vector piece = load(page).column(column).gather(offsets, distinct);
                // A piece would keep its whole page alive.
                pieces.add(pieces.size() < CACHED_PAGES ? piece : piece.copy());
                taken += distinct;
            }
            Vector values = pieces.size() == 1 ? pieces.get(0) : VectorBuilder.concat(types.get(column), pieces);
            return taken == count ? values : values.gather(places, count);
        }

        private Batch load(Page page) {
            if (page.rows != null) {
                return page.rows;
            }
            Batch rows = cache.computeIfAbsent(page.number, file::read);
            if (cache.size() > CACHED_PAGES) {
                cache.remove(cache.keySet().iterator().next());
            }
            return rows;
        }
    }
}
