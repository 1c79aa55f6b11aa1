package dev.vaterite.runtime.parquet;

import dev.vaterite.runtime.format.FileFormat;
import dev.vaterite.runtime.format.Portion;
import dev.vaterite.runtime.parquet.io.PageLoader;
import dev.vaterite.runtime.parquet.page.BatchRange;
import dev.vaterite.runtime.parquet.page.Chunk;
import dev.vaterite.runtime.parquet.schema.RowGroupEntry;
import dev.vaterite.runtime.pipeline.Split;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.PageLocation;

/**
 * Cuts a file into splits. A split is a row group, unless that is more than a fair share of the rows still to be handed
 * out. So splits get smaller towards the end, and the threads finish together.
 */
final class SplitPlanner {
    /** Less work than this is not worth the cost of starting within a row group. */
    private static final int LEAST_BYTES = 2 << 20;

    private static final int LEAST_ROWS = 32 << 10;
    private static final int MOST_SPLITS_PER_THREAD = 16;

    private final FileScan scan;
    private final int threads;
    private final List<Split> splits = new ArrayList<>();

    // These two are estimates for the whole scan, its other files included.
    private final double totalRows;
    private double remainingRows;

    private SplitPlanner(FileScan scan, long rows, FileFormat.Neighbours neighbours) {
        double rowsPerByte = (double) rows / scan.file().size();
        this.scan = scan;
        this.threads = scan.context().settings().threads();
        this.remainingRows = rows + rowsPerByte * neighbours.after();
        this.totalRows = remainingRows + rowsPerByte * neighbours.before();
    }

    static List<Split> splits(FileScan scan, FileFormat.Neighbours neighbours, Portion portion) {
        List<RowGroupEntry> groups = scan.pruner()
                .rowGroups(group -> portion.holds(
                        scan.file(),
                        group.firstRow(),
                        group.rows(),
                        scan.footer().rows()));
        SplitPlanner planner = new SplitPlanner(
                scan, groups.stream().mapToLong(RowGroupEntry::rows).sum(), neighbours);
        for (RowGroupEntry group : groups) {
            planner.add(new RowGroupScan(scan, group));
        }
        return planner.splits;
    }

    private void add(RowGroupScan shared) {
        long rows = shared.group().rows();
        boolean small = rows < 2 * LEAST_ROWS && scan.file().size() < LEAST_BYTES / 4;
        if (threads == 1 || rows <= share() * 3 / 2 || small) {
            take(shared, 0, rows);
            return;
        }
        try (PageLoader loader = new PageLoader(scan.file(), scan.context())) {
            SplitReaders readers = new SplitReaders(shared, new BatchRange(), loader);
            long least = (long) Math.max(1, Math.min(LEAST_ROWS, LEAST_BYTES / readers.bytesPerRow()));
            Chunk heaviest = readers.heaviest();
            if (heaviest == null || rows < 2 * least) {
                take(shared, 0, rows);
            } else {
                List<PageLocation> pages = heaviest.locations(loader.file());
                if (pages.size() > 1) {
                    cutAtPages(shared, pages, least);
                } else {
                    cutEvenly(shared, least);
                }
            }
        }
    }

    private long share() {
        return (long) Math.max(remainingRows / threads / 3 * 2, totalRows / threads / MOST_SPLITS_PER_THREAD);
    }

    private void cutAtPages(RowGroupScan shared, List<PageLocation> pages, long least) {
        long rows = shared.group().rows();
        long from = 0;
        for (PageLocation page : pages) {
            long cut = page.first_row_index;
            if (cut - from >= Math.max(least, share()) && rows - cut >= least / 2 && cut < rows) {
                take(shared, from, cut);
                from = cut;
            }
        }
        take(shared, from, rows);
    }

    /** A cut at an unknown place may have a large page decompressed twice, which pays only if a thread would be idle. */
    private void cutEvenly(RowGroupScan shared, long least) {
        long rows = shared.group().rows();
        // Threads take row groups of this size in rounds, and only the last round can leave some of them out.
        long inLastRound = Math.round(totalRows / rows) % threads;
        long pieces = Math.round(remainingRows / rows) > inLastRound
                ? 1
                : Math.min(rows / least, threads / Math.max(1, inLastRound));
        long each = rows / pieces;
        for (long piece = 0; piece < pieces; piece++) {
            take(shared, piece * each, piece == pieces - 1 ? rows : (piece + 1) * each);
        }
    }

    private void take(RowGroupScan shared, long from, long to) {
        splits.add(shared.split(from, to));
        remainingRows -= (double) (to - from);
    }
}
