package dev.vaterite.runtime.parquet;

import dev.vaterite.runtime.parquet.io.PageLoader;
import dev.vaterite.runtime.parquet.page.BatchRange;
import dev.vaterite.runtime.parquet.prune.RowRanges;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BatchCursor;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.runtime.vector.VectorBuilder;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import org.jspecify.annotations.Nullable;

/** The batches of a range of rows in one row group. A batch decodes nothing until a column is asked of it. */
final class SplitCursor implements BatchCursor {
    private final RowGroupScan shared;
    private final FileScan scan;
    private final PageLoader loader;
    private final BatchRange batch = new BatchRange();
    private RowRanges rows;
    private int range;
    private @Nullable SplitReaders readers;
    private boolean closed;

    SplitCursor(RowGroupScan shared, RowRanges rows) {
        this.shared = shared;
        this.scan = shared.scan();
        this.loader = new PageLoader(scan.file(), scan.context());
        this.rows = rows;
        scan.context().reading(scan.file().path());
    }

    @Override
    public @Nullable Batch next() {
        scan.context().checkCancelled();
        try {
            return closed ? null : advance();
        } catch (VateriteException e) {
            throw scan.inFile(e);
        }
    }

    private @Nullable Batch advance() {
        if (readers == null) {
            rows = rows.intersect(shared.candidates(loader.file()));
            readers = new SplitReaders(shared, batch, loader);
        }
        long done = batch.start() + batch.count();
        if (range < rows.count() && done == rows.end(range)) {
            range++;
        }
        if (range == rows.count()) {
            loader.file().vouch();
            close();
            return null;
        }
        SplitReaders columns = readers;
        long start = Math.max(done, rows.start(range));
        int count = (int) Math.min(columns.batchRows(start), rows.end(range) - start);
        batch.moveTo(start, count);
        return Batch.lazy(
                count, scan.request().columns().size(), (column, chosen) -> load(columns, start, column, chosen));
    }

    private Vector load(SplitReaders columns, long start, int column, Selection chosen) {
        try {
            if (closed || start != batch.start()) {
                throw new VateriteException(ErrorCode.INTERNAL, "a batch was used after its scan had moved on");
            }
            return chosen.count() == 0
                    ? VectorBuilder.of(scan.request().columns().get(column).type(), 0)
                            .build()
                    : columns.column(column).read(chosen, batch.count());
        } catch (VateriteException e) {
            throw scan.inColumn(e, column);
        }
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            readers = null;
            shared.splitFinished();
            loader.close();
        }
    }
}
