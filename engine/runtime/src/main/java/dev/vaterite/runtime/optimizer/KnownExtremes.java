package dev.vaterite.runtime.optimizer;

import dev.vaterite.runtime.plan.AggregateCall;
import dev.vaterite.runtime.plan.ColumnSummary;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.plan.Plans;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.vector.LongRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Takes the minimum or maximum of a whole table's column from its statistics, where they are exact. */
final class KnownExtremes {
    private final Lineage lineage;

    KnownExtremes(Lineage lineage) {
        this.lineage = lineage;
    }

    Plan apply(Plan plan) {
        if (!(plan instanceof Plan.Aggregate total) || !total.keys().isEmpty() || !hasEveryRow(total.input())) {
            return Plans.mapInputs(plan, this::apply);
        }
        List<AggregateCall> computed = new ArrayList<>();
        List<Expr> outputs = new ArrayList<>();
        for (AggregateCall call : total.calls()) {
            Optional<Expr> known = known(call, total.input());
            outputs.add(known.orElse(new Expr.Column(computed.size(), call.type())));
            if (known.isEmpty()) {
                computed.add(call);
            }
        }
        return Plans.project(
                computed.isEmpty() ? Plan.Values.ONE_ROW : new Plan.Aggregate(total.input(), List.of(), computed),
                outputs);
    }

    private static boolean hasEveryRow(Plan plan) {
        return plan instanceof Plan.Project project
                ? hasEveryRow(project.input())
                : plan instanceof Plan.Scan scan && scan.request().filters().isEmpty();
    }

    private Optional<Expr> known(AggregateCall call, Plan input) {
        String name = call.function().name();
        if (!(name.equals("min") || name.equals("max"))
                || call.arguments().size() != 1
                || !call.filter().equals(Expr.Literal.TRUE)) {
            return Optional.empty();
        }
        Expr value = call.arguments().get(0);
        return Lineage.Columns.of(input)
                .trace(value instanceof Expr.Cast cast ? cast.operand() : value)
                .filter(origin -> !origin.converted())
                .flatMap(lineage::summary)
                .filter(summary -> keepsValues(summary, value.type()))
                .flatMap(summary -> extreme(summary, name.equals("min")))
                .map(extreme -> Exprs.cast(extreme, call.type()));
    }

    private static boolean keepsValues(ColumnSummary summary, DataType target) {
        return summary.convertsTo(target)
                || summary.complete() && summary.type().kind().isInteger() && target.is(Kind.BIGINT);
    }

    private static Optional<Expr> extreme(ColumnSummary summary, boolean least) {
        LongRange range = summary.exact();
        return range == null || range.isEmpty()
                ? Optional.empty()
                : Optional.of(new Expr.Literal(
                        JavaValues.ofLong(summary.type(), least ? range.min() : range.max()), summary.type()));
    }
}
