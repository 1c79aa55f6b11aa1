package dev.vaterite.runtime.json;

import dev.vaterite.runtime.plan.ScanColumn;
import dev.vaterite.runtime.plan.TableSource;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BatchCursor;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Batches whose columns are built from the text only for the rows that are still wanted when they are used. */
final class JsonCursor implements BatchCursor {
    private final RowReader reader;
    private final List<ScanColumn> columns;
    private final WantedPaths paths;
    private final ColumnLoader loader;
    private long firstRow;

    JsonCursor(RowReader reader, List<ScanColumn> columns, WantedPaths paths) {
        this.reader = reader;
        this.columns = columns;
        this.paths = paths;
        this.loader = new ColumnLoader(reader.window, reader.spans);
    }

    @Override
    public @Nullable Batch next() {
        firstRow += reader.spans.rows();
        return reader.nextRows() ? Batch.lazy(reader.spans.rows(), columns.size(), this::load) : null;
    }

    private Vector load(int index, Selection rows) {
        ScanColumn column = columns.get(index);
        int[] positions = rows.positions();
        if (column.column().equals(TableSource.ROW)) {
            long[] numbers = new long[rows.count()];
            Arrays.setAll(numbers, i -> firstRow + positions[i]);
            return new LongVector(DataType.BIGINT, numbers.length, numbers, null);
        }
        return loader.load(paths.target(index), column.path(), column.shape(), positions, rows.count());
    }

    @Override
    public void close() {
        reader.window.close();
    }
}
