package dev.vaterite.cli;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.write.format.Compression;
import dev.vaterite.runtime.write.format.Csv;
import dev.vaterite.runtime.write.format.JsonLines;
import java.util.List;
import java.util.Locale;

/** How rows are printed. */
enum Format {
    TABLE,
    CSV,
    JSONL;

    RowPrinter printer(List<Field> columns, Streams streams, QueryContext context) {
        return switch (this) {
            case TABLE -> new TablePrinter(columns, streams.screenWidth(), streams::print, context);
            case CSV -> new LinePrinter(new Csv(columns, Compression.NONE, context), streams);
            case JSONL -> new LinePrinter(new JsonLines(columns, Compression.NONE, true, context), streams);
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
