package dev.vaterite.runtime.sort;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.expression.Projection;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.pipeline.Slicer;
import dev.vaterite.runtime.pipeline.Split;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.SortKey;
import dev.vaterite.runtime.spill.Concatenation;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thread's way into a sort. It computes the keys, and loads the other columns only for rows that may count. */
final class SortFeed {
    private final SortLayout layout;
    private final SortBuffer buffer;
    private final QueryContext context;
    private final @Nullable RankFilter filter;
    private final Projection leadingKeys;
    private final Projection otherKeys;
    private final Slicer slicer;
    private long arrival;

    SortFeed(SortLayout layout, long rankLimit, SortBuffer buffer, QueryContext context) {
        this.layout = layout;
        this.buffer = buffer;
        this.slicer = new Slicer(context, 1);
        this.context = context;
        List<Expr> keys = layout.keys().stream()
                .map(SortKey::expression)
                .limit(layout.keys().size() - 1L)
                .toList();
        int ordering = layout.partitionKeys();
        filter = rankLimit > 0 && rankLimit <= RankFilter.MOST_RANKS && ordering < keys.size()
                ? new RankFilter(
                        layout.partitionTypes(), (int) rankLimit, layout.keys().get(ordering), context)
                : null;
        int leading = filter == null ? 0 : ordering + 1;
        leadingKeys = new Projection(keys.subList(0, leading), context);
        otherKeys = new Projection(keys.subList(leading, keys.size()), context);
    }

    @Nullable
    RankFilter filter() {
        return filter;
    }

    void read(Split split, int splitNumber) {
        arrival = (long) splitNumber << Integer.SIZE;
        Pipeline.drain(split.open(), context, this::add);
    }

    private void add(Batch batch) {
        Vector[] leading = scalars(leadingKeys, batch);
        Selection kept = filter == null ? Selection.all(batch.size()) : filter.select(leading, batch.size());
        if (kept.count() == 0) {
            return;
        }
        Batch rows = batch.narrow(kept);
        Vector number = JavaValues.toConstant(DataType.BIGINT, arrival++, rows.size());
        Batch keys = Batch.of(batch.size(), leading)
                .narrow(kept)
                .beside(Batch.of(rows.size(), scalars(otherKeys, rows)))
                .beside(Batch.of(rows.size(), number));
        RowKeys bound = buffer.bound();
        Selection before = bound == null
                ? Selection.all(rows.size())
                : new RowKeys(layout.keys(), keys.columns()).before(bound, rows.size());
        if (before.count() > 0) {
            Batch assembled =
                    layout.assemble(rows.narrow(before), keys.narrow(before).columns());
            if (filter == null || layout.partitionKeys() == 0) {
                Pipeline.drain(slicer.copies(assembled, Concatenation::own), context, chunk -> buffer.add(chunk, null));
            } else {
                buffer.add(Concatenation.own(assembled), filter.retest(kept));
            }
        }
    }

    private static Vector[] scalars(Projection keys, Batch batch) {
        Vector[] values = keys.evaluate(batch);
        Arrays.setAll(values, key -> SortLayout.scalar(values[key]));
        return values;
    }
}
