package dev.vaterite.runtime.optimizer;

import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Plan;
import java.util.IdentityHashMap;
import java.util.List;

/** Guesses at row counts, from the files' own counts and statistics and the form of the conditions. */
final class Estimates {
    private static final double ROWS_PER_GROUP = 4;
    private static final double CHILDREN_PER_ROW = 4;
    private static final double UNKNOWN_ROWS = 1000;

    private final Lineage lineage;
    private final IdentityHashMap<Plan, Double> known = new IdentityHashMap<>();

    Estimates(Lineage lineage) {
        this.lineage = lineage;
    }

    double rows(Plan plan) {
        Double rows = known.get(plan);
        if (rows == null) {
            rows = Math.max(1, estimate(plan));
            known.put(plan, rows);
        }
        return rows;
    }

    /** The rows of the largest table that a plan reads, before any condition, which bound the values of its keys. */
    double largestTable(Plan plan) {
        if (plan instanceof Plan.Scan scan) {
            return Math.max(1, (double) scan.source().estimatedRows());
        }
        return plan.inputs().stream().mapToDouble(this::largestTable).reduce(rows(plan), Math::max);
    }

    /** {@code input} has the rows that the value is computed from. */
    Spread spread(Expr value, Lineage.Columns columns, Plan input) {
        return columns.trace(value)
                .map(origin -> Spread.of(origin, lineage))
                .orElseGet(() -> Spread.ofRows(largestTable(input)));
    }

    private Spread spread(Expr value, Plan input) {
        return spread(value, Lineage.Columns.of(input), input);
    }

    private double estimate(Plan plan) {
        if (plan instanceof Plan.Scan scan) {
            return (double) scan.source().estimatedRows()
                    * new Selectivity(lineage, Lineage.Columns.of(scan))
                            .ofAll(scan.request().filters());
        }
        if (plan instanceof Plan.Values values) {
            return values.rows().size();
        }
        if (plan instanceof Plan.Join join) {
            return joined(join, rows(join.left()), rows(join.right()));
        }
        if (plan instanceof Plan.Union) {
            return plan.inputs().stream().mapToDouble(this::rows).sum();
        }
        return plan instanceof Plan.Unary unary ? passed(unary, rows(unary.input())) : UNKNOWN_ROWS;
    }

    private double passed(Plan.Unary plan, double input) {
        if (plan instanceof Plan.Filter filter) {
            return input * new Selectivity(lineage, Lineage.Columns.of(filter.input())).of(filter.condition());
        }
        if (plan instanceof Plan.Aggregate aggregate) {
            double groups = aggregate.keys().stream()
                    .mapToDouble(key -> spread(key, aggregate.input()).distinct())
                    .reduce(1, (a, b) -> a * b);
            return Math.min(groups, input / ROWS_PER_GROUP);
        }
        if (plan instanceof Plan.Explode explode) {
            return plan.input() instanceof Plan.Values ? input * generated(explode) : input * CHILDREN_PER_ROW;
        }
        if (plan instanceof Plan.Expand expand) {
            return input * expand.projections().size();
        }
        if (plan instanceof Plan.Limit limit) {
            return Math.min(input, (double) limit.count());
        }
        return plan instanceof Plan.Sort sort ? Math.min(input, (double) sort.limit()) : input;
    }

    /** A function of nothing but integers is a series: to an end, or from a start to an end by a step. */
    private static double generated(Plan.Explode explode) {
        double[] numbers = explode.arguments().stream()
                .mapToDouble(
                        argument -> argument instanceof Expr.Literal literal && literal.value() instanceof Long number
                                ? number.doubleValue()
                                : Double.NaN)
                .toArray();
        double rows = switch (numbers.length) {
            case 1 -> numbers[0];
            case 2 -> numbers[1] - numbers[0];
            case 3 -> (numbers[1] - numbers[0]) / numbers[2];
            default -> Double.NaN;
        };
        return Double.isFinite(rows) ? rows : UNKNOWN_ROWS;
    }

    private double joined(Plan.Join join, double left, double right) {
        List<Spread> keys = join.keys().stream()
                .map(key -> spread(key.left(), join.left()).meet(spread(key.right(), join.right())))
                .toList();
        double tableRows = keys.size() < 2 ? 1 : Math.min(largestTable(join.left()), largestTable(join.right()));
        double matches = left
                * right
                * new Selectivity(lineage, Lineage.Columns.bothSides(join)).of(join.condition())
                / Spread.combinations(keys, tableRows);
        return switch (join.kind()) {
            case INNER -> matches;
            case LEFT -> Math.max(left, matches);
            case RIGHT -> Math.max(right, matches);
            case FULL -> Math.max(Math.max(left, right), matches);
            case SEMI -> Math.min(left, matches);
            case RIGHT_SEMI -> Math.min(right, matches);
            case ANTI -> left - Math.min(left, matches) / 2;
            case RIGHT_ANTI -> right - Math.min(right, matches) / 2;
            case MARK -> left;
        };
    }
}
