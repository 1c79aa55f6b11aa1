package dev.vaterite.runtime.optimizer;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.plan.ColumnSummary;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.plan.ScanColumn;
import dev.vaterite.runtime.plan.Shape;
import dev.vaterite.runtime.plan.TableSource;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Traces values back to the table columns that they come from, and keeps what the files say about those. */
final class Lineage {
    private final QueryContext context;
    private final IdentityHashMap<TableSource, Map<ScanColumn, Optional<ColumnSummary>>> summaries =
            new IdentityHashMap<>();

    /** {@code converted} is whether the values have been cast on the way. */
    record Origin(TableSource table, ScanColumn column, boolean converted) {}

    /** The origins of the columns that some expressions read. */
    interface Columns {
        Optional<Origin> origin(int column);

        static Columns of(Plan plan) {
            return column -> originOf(plan, column);
        }

        /** These columns and then others. */
        default Columns then(int width, Columns others) {
            return column -> column < width ? origin(column) : others.origin(column - width);
        }

        static Columns bothSides(Plan.Join join) {
            return of(join.left()).then(join.left().types().size(), of(join.right()));
        }

        default Optional<Origin> trace(Expr value) {
            if (value instanceof Expr.Column column) {
                return origin(column.index());
            }
            if (value instanceof Expr.Cast cast) {
                return trace(cast.operand()).map(from -> new Origin(from.table(), from.column(), true));
            }
            return value instanceof Expr.Lookup || value instanceof Expr.Member
                    ? trace(value.operands().get(0))
                            .filter(from -> !from.converted())
                            .map(from -> new Origin(from.table(), Parts.step(from.column(), value, Shape.WHOLE), false))
                    : Optional.empty();
        }
    }

    Lineage(QueryContext context) {
        this.context = context;
    }

    private static Optional<Origin> originOf(Plan plan, int column) {
        if (plan instanceof Plan.Scan scan) {
            return Optional.of(
                    new Origin(scan.source(), scan.request().columns().get(column), false));
        }
        if (plan instanceof Plan.Join join) {
            int leftWidth = join.left().types().size();
            if (!join.kind().outputsLeft()) {
                return originOf(join.right(), column);
            }
            if (column < leftWidth) {
                return originOf(join.left(), column);
            }
            return join.kind().outputsRight() ? originOf(join.right(), column - leftWidth) : Optional.empty();
        }
        if (!(plan instanceof Plan.Unary unary) || plan instanceof Plan.Expand) {
            return Optional.empty();
        }
        List<Expr> passed = plan instanceof Plan.Project project
                ? project.expressions()
                : plan instanceof Plan.Aggregate aggregate
                        ? aggregate.keys()
                        : Exprs.columns(unary.input().types());
        return column < passed.size() ? Columns.of(unary.input()).trace(passed.get(column)) : Optional.empty();
    }

    Optional<ColumnSummary> summary(Origin origin) {
        return summaries
                .computeIfAbsent(origin.table(), unused -> new HashMap<>())
                .computeIfAbsent(origin.column(), column -> origin.table().summarize(column, context));
    }

    /** Marks as lenient the casts that the files prove cannot fail, so that the condition is free to move. */
    Expr withSureCasts(Expr condition, Columns columns) {
        if (!Conditions.mayFail(condition)) {
            return condition;
        }
        return condition.rewrite(node -> node instanceof Expr.Cast cast
                        && columns.trace(cast.operand())
                                .filter(origin -> !origin.converted())
                                .flatMap(this::summary)
                                .filter(summary -> summary.convertsTo(cast.type()))
                                .isPresent()
                ? new Expr.Cast(cast.operand(), cast.type(), true, cast.place())
                : node);
    }
}
