package dev.vaterite.runtime.write;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.write.format.OutputFormat;
import dev.vaterite.runtime.write.staging.StagedFile;
import dev.vaterite.runtime.write.staging.StagedFolder;
import dev.vaterite.runtime.write.staging.Staging;
import java.nio.file.Path;
import java.util.List;

/** Writes a query's rows, in their order, to a file or a folder that appears whole or not at all. */
public final class Copy {
    private Copy() {}

    /** Returns the number of rows. The caller has checked that the target, and hidden names beside it, may be written. */
    public static long run(Pipeline rows, List<Field> columns, Path target, CopyOptions options, QueryContext context) {
        Partitioning partitioning = new Partitioning(columns, options.partitionBy());
        boolean folder = !options.partitionBy().isEmpty() || StagedFolder.isFolder(target);
        OutputFormat format = OutputFormats.of(options, target, folder, partitioning.dataColumns(), context);
        String name = "part-0." + format.extension();
        try (Staging staging = folder
                        ? new StagedFolder(target, options.overwrite())
                        : new StagedFile(target, options.overwrite());
                OrderedJobs jobs = new OrderedJobs(context)) {
            long count;
            if (options.partitionBy().isEmpty()) {
                FileFeed feed = new FileFeed(staging, name, format, jobs);
                Pipeline prepared = rows.through(cursor -> cursor.map(format.newPreparation()));
                Pipeline.drain(jobs.paced(prepared).stream(context), context, feed::add);
                count = feed.finish();
            } else {
                PartitionFeed feed = new PartitionFeed(path -> new FileFeed(staging, path + name, format, jobs));
                Pipeline.drain(
                        jobs.paced(partitioning.sort(rows, format, context)).stream(context), context, feed::add);
                count = feed.finish();
                if (count == 0) {
                    // With no partition to name the columns, an empty file does.
                    new FileFeed(staging, name, OutputFormats.of(options, target, true, columns, context), jobs)
                            .finish();
                }
            }
            jobs.finish();
            context.checkCancelled();
            staging.commit();
            return count;
        }
    }
}
