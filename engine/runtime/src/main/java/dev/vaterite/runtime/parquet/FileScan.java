package dev.vaterite.runtime.parquet;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.format.DataFile;
import dev.vaterite.runtime.parquet.io.Failures;
import dev.vaterite.runtime.parquet.prune.Pruner;
import dev.vaterite.runtime.parquet.schema.Footer;
import dev.vaterite.runtime.plan.ScanColumn;
import dev.vaterite.runtime.plan.ScanRequest;
import dev.vaterite.runtime.plan.TableSource;
import dev.vaterite.variant.VateriteException;

/** What one query reads from one file. */
record FileScan(DataFile file, Footer footer, ScanRequest request, Pruner pruner, QueryContext context) {
    /** Whether a column is the row number, rather than a column of the file that has that name. */
    boolean isRowNumber(ScanColumn column) {
        return column.column().equals(TableSource.ROW)
                && !footer.schema().type().fields().contains(TableSource.ROW);
    }

    VateriteException inFile(VateriteException failure) {
        return Failures.in(file, "", failure);
    }

    VateriteException inColumn(VateriteException failure, int column) {
        return Failures.in(file, ", column " + request.columns().get(column), failure);
    }
}
