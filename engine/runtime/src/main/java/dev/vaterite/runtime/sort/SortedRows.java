package dev.vaterite.runtime.sort;

import dev.vaterite.runtime.context.Parallel;
import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.pipeline.Split;
import dev.vaterite.runtime.spill.MemoryShare;
import java.util.List;
import java.util.stream.Stream;

/** The outcome of a sort, in the columns of its {@link SortLayout}. Rows that tie are in the order of the input. */
public sealed interface SortedRows {
    /** All fitted in memory, which the reader frees. The arrival column may be missing. */
    record InMemory(SortedBatch sorted, MemoryShare memory) implements SortedRows {}

    /** Rows that are merged from disk as they are read. */
    record Merged(Pipeline rows) implements SortedRows {}

    /**
     * Reads and sorts a pipeline.
     *
     * @param limit rows after this many may be left out
     * @param rankLimit rows with this many before them in their partition, ties aside, may be left out
     */
    static SortedRows of(Pipeline input, SortLayout layout, long limit, long rankLimit, QueryContext context) {
        SortBuffer buffer = new SortBuffer(layout, limit, context);
        List<Split> splits = input.splits();
        List<SortFeed> feeds = Parallel.run(
                context,
                splits.size(),
                () -> new SortFeed(layout, rankLimit, buffer, context),
                (feed, split) -> feed.read(splits.get(split), split));
        List<RankFilter> filters =
                feeds.stream().flatMap(feed -> Stream.ofNullable(feed.filter())).toList();
        RankFilter.combine(filters, context);
        buffer.retest();
        filters.forEach(RankFilter::close);
        return buffer.finish();
    }
}
