package dev.vaterite.runtime.format;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.pipeline.Split;
import dev.vaterite.runtime.plan.ColumnSummary;
import dev.vaterite.runtime.plan.Outline;
import dev.vaterite.runtime.plan.ScanColumn;
import dev.vaterite.runtime.plan.ScanRequest;
import dev.vaterite.runtime.type.Field;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Reads one kind of file. Its errors name the file and the cause. */
public interface FileFormat extends Serializable {
    /** A file's columns, and its row count or a cheap guess at it. */
    record Description(List<Field> columns, long estimatedRows) {}

    Description describe(DataFile file, QueryContext context);

    /** What the file's statistics say about one of its own columns, if it has any. */
    default Optional<ColumnSummary> summarize(DataFile file, ScanColumn column, QueryContext context) {
        return Optional.empty();
    }

    /**
     * The file's rows, in order. The request names only this file's own columns, with the names and types that {@link
     * #describe} gave, and {@code TableSource.ROW}.
     */
    List<Split> splits(DataFile file, ScanRequest request, QueryContext context);

    /** The sizes in bytes of the files that a scan reads before one file, and after it. */
    record Neighbours(long before, long after) {}

    /** The same for one file among others, which need not be cut so finely, since they keep threads busy too. */
    default List<Split> splits(DataFile file, ScanRequest request, Neighbours neighbours, QueryContext context) {
        return splits(file, request, context);
    }

    /** The rows of one portion. A format whose splits depend on the request's filters must override this. */
    default List<Split> splits(DataFile file, ScanRequest request, Portion portion, QueryContext context) {
        List<Split> all = splits(file, request, context);
        return IntStream.range(0, all.size())
                .filter(index -> portion.holds(file, index, 1, all.size()))
                .mapToObj(all::get)
                .toList();
    }

    /** What the file says of one of its VARIANT columns, without a row being read. */
    default Outline outline(DataFile file, Field column, QueryContext context) {
        return new Outline.Unknown();
    }
}
