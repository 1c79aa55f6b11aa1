package dev.vaterite.runtime.file;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.format.DataFile;
import dev.vaterite.runtime.format.FileFormat;
import dev.vaterite.runtime.format.Portion;
import dev.vaterite.runtime.pipeline.Split;
import dev.vaterite.runtime.plan.ScanRequest;
import java.io.Serializable;
import java.util.List;

/**
 * A file of a table.
 *
 * @param name the path as the query reached it, with {@code /} between folders; the value of {@code _file}
 */
record FoundFile(String name, DataFile file, FileFormat format, Portion portion) implements Serializable {
    FoundFile(String name, DataFile file, FileFormat format) {
        this(name, file, format, Portion.WHOLE);
    }

    List<Split> splits(ScanRequest request, FileFormat.Neighbours neighbours, QueryContext context) {
        return portion.equals(Portion.WHOLE)
                ? format.splits(file, request, neighbours, context)
                : format.splits(file, request, portion, context);
    }
}
