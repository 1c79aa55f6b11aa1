package dev.vaterite.runtime.optimizer;

import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.JoinKind;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.plan.Plans;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Restates a join on an OR of equalities, which would try every pair, as a union of joins that each have a key. */
final class EitherKey {
    private static final int MOST_BRANCHES = 8;
    /** Both sides are computed again for each branch, and so multiply if they hold such joins themselves. */
    private static final int MOST_OPERATORS = 60;

    private static final double LEAST_ROWS = 16;

    private EitherKey() {}

    /** An inner join as it is, or a plan with the same rows. */
    static Plan apply(Plan.Join join, double smallerRows) {
        if (!join.keys().isEmpty()
                || smallerRows < LEAST_ROWS
                || operators(join) > MOST_OPERATORS
                || Plans.isVolatile(join)) {
            return join;
        }
        List<Expr> conditions = Exprs.conjuncts(join.condition());
        for (Expr condition : conditions) {
            Expr exact = Exprs.exact(condition);
            // Each branch loses the guard of those before it, which only comparisons and casts can do without.
            if (exact instanceof Expr.Junction either
                    && either.operands().size() <= MOST_BRANCHES
                    && Exprs.isCheap(either)) {
                List<Expr> others = new ArrayList<>(conditions);
                others.remove(condition);
                List<Plan.Join> branches = branches(join, either.operands(), others);
                if (!either.isAnd()
                        && branches.stream().noneMatch(branch -> branch.keys().isEmpty())) {
                    return new Plan.Union(List.copyOf(branches));
                }
            }
        }
        return join;
    }

    /** Each takes the pairs that none before it has. */
    private static List<Plan.Join> branches(Plan.Join join, List<Expr> alternatives, List<Expr> others) {
        List<Plan.Join> branches = new ArrayList<>();
        List<Expr> common = new ArrayList<>(others);
        for (Expr alternative : alternatives) {
            List<Expr> on = Stream.concat(Exprs.conjuncts(alternative).stream(), common.stream())
                    .toList();
            branches.add(JoinPushdown.join(JoinKind.INNER, join.left(), join.right(), on));
            common.add(Conditions.call("is_distinct_from", alternative, Expr.Literal.TRUE));
        }
        return branches;
    }

    private static int operators(Plan plan) {
        return 1 + plan.inputs().stream().mapToInt(EitherKey::operators).sum();
    }
}
