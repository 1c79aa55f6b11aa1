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
    private final List<Field> columns;
    private final Path target;
    private final boolean folder;
    private final CopyOptions options;
    private final QueryContext context;
    private final Partitioning partitioning;
    private final OutputFormat format;

    Copy(List<Field> columns, Path target, boolean folder, CopyOptions options, QueryContext context) {
        this.columns = columns;
        this.target = target;
        this.folder = folder;
        this.options = options;
        this.context = context;
        this.partitioning = new Partitioning(columns, options.partitionBy());
        this.format = OutputFormats.of(options, target, folder, partitioning.dataColumns(), context);
    }

    /** Returns the number of rows. The caller has checked that the target, and hidden names beside it, may be written. */
    public static long run(Pipeline rows, List<Field> columns, Path target, CopyOptions options, QueryContext context) {
        return new Copy(columns, target, isFolder(target, options), options, context).write(rows, "0");
    }

    static boolean isFolder(Path target, CopyOptions options) {
        return !options.partitionBy().isEmpty() || StagedFolder.isFolder(target);
    }

    Staging stage() {
        return folder ? new StagedFolder(target, options.overwrite()) : new StagedFile(target, options.overwrite());
    }

    /** The files of a folder have the number in their names. */
    long write(Pipeline rows, String number) {
        String name = "part-" + number + "." + format.extension();
        try (Staging staging = stage();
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
