package dev.vaterite.runtime.plan;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.pipeline.Split;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.function.LongUnaryOperator;

/** A table as it was when a query was planned. Its {@code toString} names it in EXPLAIN. */
public interface TableSource extends Serializable {
    /** The file that a row came from. Like {@link #ROW}, it can be asked of a table of files and is not part of {@code *}. */
    Field FILE = new Field("_file", DataType.VARCHAR);

    /** A row's number within its file, from 0. */
    Field ROW = new Field("_row", DataType.BIGINT);

    List<Field> columns();

    /** For choosing a join order. It must be cheap, and may be rough. */
    long estimatedRows();

    /** What statistics say about a column, if there are any. */
    default Optional<ColumnSummary> summarize(ScanColumn column, QueryContext context) {
        return Optional.empty();
    }

    /** The rows in table order, as batches with one column for each that is asked for. */
    List<Split> splits(ScanRequest request, QueryContext context);

    /**
     * Each of its files as a table with the same columns, or none if the rows are not in files. Two such tables are equal
     * only while the file is unchanged.
     */
    default List<TableSource> files() {
        return List.of();
    }

    /**
     * Consecutive parts of the table for other processes to scan, without files that the request rules out.
     *
     * @param bytesEach chooses the size of a part, given that of all
     */
    default List<TableSource> divide(ScanRequest request, LongUnaryOperator bytesEach, QueryContext context) {
        return List.of(this);
    }

    /** What is known of a VARIANT column without reading a row. */
    default Outline outline(Field column, QueryContext context) {
        return new Outline.Unknown();
    }
}
