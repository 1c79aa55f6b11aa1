package dev.vaterite.runtime.window;

import dev.vaterite.runtime.plan.AggregateCall;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.JoinKey;
import dev.vaterite.runtime.plan.JoinKind;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.plan.Plans;
import dev.vaterite.runtime.plan.WindowCall;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Windows whose aggregates all cover whole partitions need no sort: each row is joined to its partition's group. */
public final class WholePartitions {
    private WholePartitions() {}

    public static boolean suffice(Plan.Window window) {
        return window.order().isEmpty()
                && Plans.expressions(window).stream().noneMatch(Expr::isVolatile)
                && window.calls().stream()
                        .allMatch(call -> call instanceof WindowCall.Aggregation
                                && call.frame().start().edge() == WindowCall.Edge.UNBOUNDED
                                && call.frame().end().edge()
                                        == (call.frame().equals(WindowCall.Frame.DEFAULT)
                                                ? WindowCall.Edge.CURRENT_ROW
                                                : WindowCall.Edge.UNBOUNDED));
    }

    /** The window's output, from a plan that gives its input's rows and is read twice. */
    public static Plan asJoin(Plan.Window window, Plan rows) {
        List<Expr> partition = window.partition();
        List<AggregateCall> calls = window.calls().stream()
                .map(call -> ((WindowCall.Aggregation) call).call())
                .toList();
        List<JoinKey> keys = IntStream.range(0, partition.size())
                .mapToObj(i -> new JoinKey(
                        partition.get(i), new Expr.Column(i, partition.get(i).type()), true))
                .toList();
        Plan join = new Plan.Join(
                JoinKind.INNER, rows, new Plan.Aggregate(rows, partition, calls), keys, Expr.Literal.TRUE);
        List<Expr> outputs = new ArrayList<>(Exprs.columns(join.types()));
        outputs.subList(rows.types().size(), rows.types().size() + partition.size())
                .clear();
        return Plans.project(join, outputs);
    }
}
