package dev.vaterite.runtime.json;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.format.DataFile;
import dev.vaterite.runtime.format.FileFormat;
import dev.vaterite.runtime.format.FileName.Compression;
import dev.vaterite.runtime.pipeline.Split;
import dev.vaterite.runtime.plan.ScanRequest;
import dev.vaterite.runtime.plan.TableSource;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import java.util.ArrayList;
import java.util.List;

/**
 * JSON, as one VARIANT column.
 *
 * @param lines whether each line is a row. Otherwise each top-level value is, or each element if that is an array
 */
public record JsonFormat(boolean lines, Compression compression, boolean skipBadRows) implements FileFormat {
    static final int RANGE_BYTES = 4 << 20;

    private static final List<Field> COLUMNS = List.of(new Field("v", DataType.VARIANT));
    private static final int LEAST_PREFETCHED_BYTES = 256 << 10;
    private static final int USUAL_ROW_BYTES = 250;
    private static final int USUAL_COMPRESSED_ROW_BYTES = 40;

    @Override
    public Description describe(DataFile file, QueryContext context) {
        return new Description(
                COLUMNS,
                1 + file.size() / (compression == Compression.NONE ? USUAL_ROW_BYTES : USUAL_COMPRESSED_ROW_BYTES));
    }

    @Override
    public List<Split> splits(DataFile file, ScanRequest request, QueryContext context) {
        return splits(file, request, new Neighbours(0, 0), context);
    }

    @Override
    public List<Split> splits(DataFile file, ScanRequest request, Neighbours neighbours, QueryContext context) {
        // Such a file cannot be cut, and the others are too small to keep a second thread busy.
        boolean prefetched = compression != Compression.NONE
                && context.settings().threads() > 1
                && file.size() > LEAST_PREFETCHED_BYTES + neighbours.before() + neighbours.after();
        JsonText text = new JsonText(file, compression, prefetched);
        WantedPaths paths = new WantedPaths(request.columns());
        // A range cannot know how many rows come before it.
        boolean numbered =
                request.columns().stream().anyMatch(wanted -> wanted.column().equals(TableSource.ROW));
        boolean inRanges = lines && !numbered && file.size() > RANGE_BYTES && text.isStoredAsUtf8();
        List<Split> splits = new ArrayList<>();
        for (long start = 0; start < file.size(); start += inRanges ? RANGE_BYTES : file.size()) {
            long from = start;
            long to = inRanges ? start + RANGE_BYTES : Long.MAX_VALUE;
            splits.add(() -> {
                RowSpans spans = new RowSpans(paths);
                RowReader rows = lines
                        ? new LineReader(text, from, to, spans, skipBadRows, context)
                        : new DocumentReader(text, spans, skipBadRows, context);
                return new JsonCursor(rows, request.columns(), paths);
            });
        }
        return splits;
    }
}
