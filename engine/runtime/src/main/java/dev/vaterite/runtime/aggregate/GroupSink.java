package dev.vaterite.runtime.aggregate;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.expression.Projection;
import dev.vaterite.runtime.expression.RowFilter;
import dev.vaterite.runtime.plan.AggregateCall;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.Gather;
import dev.vaterite.runtime.vector.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Feeds one thread's input rows to its table. */
final class GroupSink implements Consumer<Batch> {
    private final SpillingTable groups;
    private final Projection keys;
    private final List<Projection> arguments = new ArrayList<>();
    private final List<@Nullable RowFilter> filters = new ArrayList<>();

    GroupSink(Plan.Aggregate plan, SpillingTable groups, QueryContext context) {
        this.groups = groups;
        keys = new Projection(plan.keys(), context);
        for (AggregateCall call : plan.calls()) {
            arguments.add(keys.and(call.arguments()));
            filters.add(
                    call.filter().equals(Expr.Literal.TRUE) ? null : new RowFilter(List.of(call.filter()), context));
        }
    }

    SpillingTable groups() {
        return groups;
    }

    @Override
    public void accept(Batch batch) {
        GroupTable table = groups.table();
        int[] rowGroups = table.groupsOf(keys.evaluate(batch), batch.size());
        for (int call = 0; call < arguments.size(); call++) {
            RowFilter filter = filters.get(call);
            Selection rows = filter == null ? Selection.all(batch.size()) : filter.select(batch);
            if (rows.count() > 0) {
                int[] chosen = rows.isAll() ? rowGroups : Gather.ints(rowGroups, rows.positions(), rows.count());
                table.add(call, chosen, arguments.get(call).evaluate(batch.subset(rows)), rows.count());
            }
        }
        groups.settle();
    }
}
