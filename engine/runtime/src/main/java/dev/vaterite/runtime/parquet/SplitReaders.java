package dev.vaterite.runtime.parquet;

import dev.vaterite.runtime.parquet.column.ColumnReader;
import dev.vaterite.runtime.parquet.column.ReaderPlanner;
import dev.vaterite.runtime.parquet.io.PageLoader;
import dev.vaterite.runtime.parquet.page.BatchRange;
import dev.vaterite.runtime.parquet.page.Chunk;
import dev.vaterite.runtime.parquet.page.LeafReader;
import dev.vaterite.runtime.parquet.schema.Node;
import dev.vaterite.runtime.parquet.schema.RowGroupEntry;
import dev.vaterite.runtime.plan.ScanColumn;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Storage;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.VateriteException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One thread's readers of a request's columns in one row group. They touch the file only when they are read from. */
final class SplitReaders {
    /** Batches of large rows are cut to about this size. */
    private static final long BATCH_BYTES = 8 << 20;

    /** Strings from a chunk of this size cost more to copy across pages than a shorter batch does. */
    private static final long LARGE_CHUNK = 1 << 20;

    private final List<ColumnReader> columns = new ArrayList<>();
    private final List<LeafReader> pacers = new ArrayList<>();
    private final Set<LeafReader> certain;
    private final double bytesPerRow;
    private @Nullable LeafReader heaviest;

    SplitReaders(RowGroupScan shared, BatchRange batch, PageLoader loader) {
        FileScan scan = shared.scan();
        RowGroupEntry group = shared.group();
        ReaderPlanner planner = new ReaderPlanner(group, leaf -> new LeafReader(shared.chunk(leaf), batch, loader));
        for (ScanColumn column : scan.request().columns()) {
            columns.add(
                    scan.isRowNumber(column)
                            ? (chosen, slots) -> rowNumbers(group.firstRow() + batch.start(), chosen)
                            : planner.plan(scan.footer().resolve(column), column));
        }
        certain = planner.certainLeaves();
        double bytes = 0;
        for (LeafReader leaf : planner.leaves()) {
            bytes += Math.max(
                    (double) leaf.chunk().bytes(),
                    (double) Integer.BYTES * leaf.chunk().entries());
            if (certain.contains(leaf)
                    && (heaviest == null
                            || leaf.chunk().bytes() > heaviest.chunk().bytes())) {
                heaviest = leaf;
            }
        }
        for (LeafReader leaf : planner.leaves()) {
            Node.Leaf node = leaf.chunk().leaf();
            if (!node.nesting().isRepeated()
                    && (leaf == heaviest
                            || node.type().storage() == Storage.BYTES
                                    && leaf.chunk().bytes() >= LARGE_CHUNK)) {
                pacers.add(leaf);
            }
        }
        bytesPerRow = Math.max(1, bytes / group.rows());
    }

    private static Vector rowNumbers(long first, Selection chosen) {
        int[] positions = chosen.positions();
        long[] numbers = new long[chosen.count()];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = first + positions[i];
        }
        return new LongVector(DataType.BIGINT, numbers.length, numbers, null);
    }

    ColumnReader column(int index) {
        return columns.get(index);
    }

    /** About how many bytes are decoded for a row. */
    double bytesPerRow() {
        return bytesPerRow;
    }

    /** The largest chunk that is sure to be read, whose pages are the best places to cut. */
    @Nullable
    Chunk heaviest() {
        return heaviest == null ? null : heaviest.chunk();
    }

    /** How many rows the batch that starts at a row should have at most. */
    int batchRows(long start) {
        int rows = (int) Math.max(1, Math.min(Batch.ROWS, BATCH_BYTES / bytesPerRow));
        for (LeafReader pacer : pacers) {
            try {
                // A large metadata column that turns out not to be needed has no say.
                if (pacer.isInUse() || certain.contains(pacer)) {
                    rows = Math.min(rows, pacer.rowsInPage(start));
                }
            } catch (VateriteException e) {
                throw e.at("column " + pacer.chunk().leaf().path());
            }
        }
        return rows;
    }
}
