package dev.vaterite.runtime.optimizer;

import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.Plan;
import java.util.Arrays;

/** Guesses at row counts, from the files' own counts and the form of the conditions. */
final class Estimates {
    private static final double ROWS_PER_GROUP = 4;
    private static final double CHILDREN_PER_ROW = 4;
    private static final double UNKNOWN_ROWS = 1000;

    private Estimates() {}

    static double rows(Plan plan) {
        return estimate(plan, true);
    }

    /** The rows if no condition dropped any, which says how many values a key can take. */
    static double unfilteredRows(Plan plan) {
        return estimate(plan, false);
    }

    static double selectivity(Expr condition) {
        if (condition instanceof Expr.Attempt) {
            return selectivity(condition.operands().get(0));
        }
        if (condition instanceof Expr.Junction junction) {
            double undecided = 1;
            for (Expr operand : junction.operands()) {
                undecided *= junction.isAnd() ? selectivity(operand) : 1 - selectivity(operand);
            }
            return junction.isAnd() ? undecided : 1 - undecided;
        }
        if (condition instanceof Expr.Call call) {
            return switch (call.function().name()) {
                case "=", "is_not_distinct_from", "is_null", "like", "ilike" -> 0.1;
                case "<>", "is_distinct_from", "is_not_null" -> 0.9;
                case "in" -> Math.min(0.5, 0.1 * (call.operands().size() - 1));
                case "not" -> 1 - selectivity(call.operands().get(0));
                default -> 0.4;
            };
        }
        return condition.equals(Expr.Literal.TRUE) ? 1 : 0.5;
    }

    private static double estimate(Plan plan, boolean filtered) {
        double[] inputs = plan.inputs().stream()
                .mapToDouble(input -> estimate(input, filtered))
                .toArray();
        double rows = UNKNOWN_ROWS;
        if (plan instanceof Plan.Scan scan) {
            rows = scan.source().estimatedRows()
                    * (filtered ? selectivity(Exprs.and(scan.request().filters())) : 1);
        } else if (plan instanceof Plan.Values values) {
            rows = values.rows().size();
        } else if (plan instanceof Plan.Join join) {
            rows = joined(join, inputs[0], inputs[1], filtered);
        } else if (plan instanceof Plan.Union) {
            rows = Arrays.stream(inputs).sum();
        } else if (plan instanceof Plan.Filter filter) {
            rows = inputs[0] * (filtered ? selectivity(filter.condition()) : 1);
        } else if (plan instanceof Plan.Unary unary) {
            rows = passed(unary, inputs[0]);
        }
        return Math.max(1, rows);
    }

    private static double passed(Plan.Unary plan, double input) {
        if (plan instanceof Plan.Aggregate aggregate) {
            return aggregate.keys().isEmpty() ? 1 : input / ROWS_PER_GROUP;
        }
        if (plan instanceof Plan.Explode) {
            return plan.input() instanceof Plan.Values ? input * UNKNOWN_ROWS : input * CHILDREN_PER_ROW;
        }
        if (plan instanceof Plan.Expand expand) {
            return input * expand.projections().size();
        }
        if (plan instanceof Plan.Limit limit) {
            return Math.min(input, (double) limit.count());
        }
        return plan instanceof Plan.Sort sort ? Math.min(input, (double) sort.limit()) : input;
    }

    private static double joined(Plan.Join join, double left, double right, boolean filtered) {
        double matches = left * right * selectivity(join.condition());
        if (!join.keys().isEmpty()) {
            matches /= filtered
                    ? Math.min(unfilteredRows(join.left()), unfilteredRows(join.right()))
                    : Math.min(left, right);
        }
        return switch (join.kind()) {
            case INNER -> matches;
            case LEFT -> Math.max(left, matches);
            case RIGHT -> Math.max(right, matches);
            case FULL -> Math.max(left + right, matches);
            case SEMI -> Math.min(left, matches);
            case RIGHT_SEMI -> Math.min(right, matches);
            case ANTI, MARK -> left;
            case RIGHT_ANTI -> right;
        };
    }
}
