package dev.vaterite.runtime.parquet;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.format.DataFile;
import dev.vaterite.runtime.format.FileFormat;
import dev.vaterite.runtime.format.Portion;
import dev.vaterite.runtime.parquet.io.Failures;
import dev.vaterite.runtime.parquet.prune.Outlines;
import dev.vaterite.runtime.parquet.prune.Pruner;
import dev.vaterite.runtime.parquet.prune.Summaries;
import dev.vaterite.runtime.parquet.schema.Footer;
import dev.vaterite.runtime.parquet.schema.FooterCache;
import dev.vaterite.runtime.pipeline.Split;
import dev.vaterite.runtime.plan.ColumnSummary;
import dev.vaterite.runtime.plan.Outline;
import dev.vaterite.runtime.plan.ScanColumn;
import dev.vaterite.runtime.plan.ScanRequest;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.variant.VateriteException;
import java.util.List;
import java.util.Optional;

/** Reads Parquet files, with VARIANT columns whether they are shredded or not. */
public record ParquetFormat() implements FileFormat {
    @Override
    public Description describe(DataFile file, QueryContext context) {
        try {
            Footer footer = FooterCache.footer(file, context);
            return new Description(footer.schema().type().fields(), footer.rows());
        } catch (VateriteException e) {
            throw Failures.in(file, "", e);
        }
    }

    @Override
    public Optional<ColumnSummary> summarize(DataFile file, ScanColumn column, QueryContext context) {
        try {
            return Summaries.of(FooterCache.footer(file, context), column);
        } catch (VateriteException e) {
            throw Failures.in(file, "", e);
        }
    }

    @Override
    public List<Split> splits(DataFile file, ScanRequest request, QueryContext context) {
        return splits(file, request, new Neighbours(0, 0), context);
    }

    @Override
    public List<Split> splits(DataFile file, ScanRequest request, Neighbours neighbours, QueryContext context) {
        return splits(file, request, neighbours, Portion.WHOLE, context);
    }

    @Override
    public List<Split> splits(DataFile file, ScanRequest request, Portion portion, QueryContext context) {
        return splits(file, request, new Neighbours(0, 0), portion, context);
    }

    private static List<Split> splits(
            DataFile file, ScanRequest request, Neighbours neighbours, Portion portion, QueryContext context) {
        try {
            Footer footer = FooterCache.footer(file, context);
            return SplitPlanner.splits(
                    new FileScan(file, footer, request, new Pruner(footer, request, context), context),
                    neighbours,
                    portion);
        } catch (VateriteException e) {
            throw Failures.in(file, "", e);
        }
    }

    @Override
    public Outline outline(DataFile file, Field column, QueryContext context) {
        try {
            return Outlines.of(FooterCache.footer(file, context), column.name());
        } catch (VateriteException e) {
            throw Failures.in(file, "", e);
        }
    }
}
