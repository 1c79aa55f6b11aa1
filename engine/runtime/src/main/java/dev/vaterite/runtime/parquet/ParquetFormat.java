package dev.vaterite.runtime.parquet;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.format.DataFile;
import dev.vaterite.runtime.format.FileFormat;
import dev.vaterite.runtime.parquet.io.Failures;
import dev.vaterite.runtime.parquet.prune.Pruner;
import dev.vaterite.runtime.parquet.schema.Footer;
import dev.vaterite.runtime.parquet.schema.FooterCache;
import dev.vaterite.runtime.pipeline.Split;
import dev.vaterite.runtime.plan.ScanRequest;
import dev.vaterite.variant.VateriteException;
import java.util.List;

/** Reads Parquet files, with VARIANT columns whether they are shredded or not. */
public final class ParquetFormat implements FileFormat {
    private static final long serialVersionUID = 1L;

    /** The format has no settings. */
    public ParquetFormat() {}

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
    public List<Split> splits(DataFile file, ScanRequest request, QueryContext context) {
        return splits(file, request, new Neighbours(0, 0), context);
    }

    @Override
    public List<Split> splits(DataFile file, ScanRequest request, Neighbours neighbours, QueryContext context) {
        try {
            Footer footer = FooterCache.footer(file, context);
            return SplitPlanner.splits(
                    new FileScan(file, footer, request, new Pruner(footer, request, context), context), neighbours);
        } catch (VateriteException e) {
            throw Failures.in(file, "", e);
        }
    }
}
