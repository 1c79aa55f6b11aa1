package dev.vaterite.runtime.parquet.prune;

import dev.vaterite.runtime.context.Counter;
import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.parquet.io.FileWindow;
import dev.vaterite.runtime.parquet.page.Chunk;
import dev.vaterite.runtime.parquet.schema.Footer;
import dev.vaterite.runtime.parquet.schema.Node;
import dev.vaterite.runtime.parquet.schema.RowGroupEntry;
import dev.vaterite.runtime.plan.ScanRequest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Rules out the rows of one file that cannot pass a request's filters. Thread-safe. */
public final class Pruner {
    private final Footer footer;
    private final QueryContext context;
    private final @Nullable Condition condition;

    public Pruner(Footer footer, ScanRequest request, QueryContext context) {
        this.footer = footer;
        this.context = context;
        this.condition = new ConditionPlanner(footer, request, context).plan();
    }

    /** Those of some row groups that the footer's statistics do not rule out. */
    public List<RowGroupEntry> rowGroups(Predicate<RowGroupEntry> among) {
        List<RowGroupEntry> groups = footer.rowGroups();
        List<RowGroupEntry> asked = groups.stream().filter(among).toList();
        if (condition == null || asked.isEmpty()) {
            return asked;
        }
        RowRanges rows = condition.candidates(test -> {
            Zones zones = Zones.ofRowGroups(footer, test.subject().leaf());
            boolean[] excluded = test.excluded().apply(zones);
            return RowRanges.ofZones(
                    zones.starts,
                    i -> !excluded[i] || !groups.get(i).isEmpty(test.subject().value()));
        });
        List<RowGroupEntry> kept = asked.stream()
                .filter(group -> rows.overlaps(group.firstRow(), group.firstRow() + 1))
                .toList();
        context.count(Counter.ROW_GROUPS_SKIPPED, asked.size() - kept.size());
        return kept;
    }

    /** The rows of a row group that its page indexes do not rule out. */
    public RowRanges rows(RowGroupEntry group, Function<Node.Leaf, Chunk> chunks, FileWindow file) {
        RowRanges all = RowRanges.between(0, group.rows());
        if (condition == null) {
            return all;
        }
        Map<Integer, Zones> pages = new HashMap<>();
        RowRanges rows = condition.candidates(test -> {
            Node.Leaf leaf = test.subject().leaf();
            Zones zones = group.isEmpty(test.subject().value())
                    ? pages.computeIfAbsent(
                            leaf.index(), unused -> Zones.ofPages(footer, group, chunks.apply(leaf), file))
                    : null;
            if (zones == null) {
                return all;
            }
            boolean[] excluded = test.excluded().apply(zones);
            return RowRanges.ofZones(zones.starts, i -> !excluded[i]);
        });
        for (Zones zones : pages.values()) {
            for (int i = 0; i < zones.count(); i++) {
                if (!rows.overlaps(zones.starts[i], zones.starts[i + 1])) {
                    context.count(Counter.PAGES_SKIPPED, 1);
                }
            }
        }
        return rows;
    }
}
