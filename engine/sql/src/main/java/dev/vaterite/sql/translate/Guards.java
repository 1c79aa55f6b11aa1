package dev.vaterite.sql.translate;

import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.sql.validate.Operations;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** What is known of the rows that reach each operand of CASE, coalesce, AND and OR. */
final class Guards {
    private Guards() {}

    static boolean skipsOperands(Expr expression) {
        return expression instanceof Expr.Case
                || expression instanceof Expr.Coalesce
                || expression instanceof Expr.Junction;
    }

    /** Changes the operands in turn, each given conditions over the changed ones before it that hold wherever it is computed. */
    static Expr mapOperands(
            Expr expression, List<Expr> outer, Operations operations, BiFunction<Expr, List<Expr>, Expr> change) {
        List<Expr> guards = new ArrayList<>(outer);
        List<Expr> changed = new ArrayList<>();
        for (Expr operand : expression.operands()) {
            boolean isResult = expression instanceof Expr.Case && changed.size() % 2 == 1;
            if (!changed.isEmpty()) {
                Expr previous = changed.get(changed.size() - 1);
                if (isResult) {
                    guards.add(previous);
                } else if (expression instanceof Expr.Case) {
                    // The last condition held for its result, and did not for what follows.
                    guards.add(isNot(true, guards.remove(guards.size() - 1), operations));
                } else {
                    guards.add(
                            expression instanceof Expr.Junction junction
                                    ? isNot(junction.decidedBy(), previous, operations)
                                    : operations.call("is_null", previous));
                }
            }
            changed.add(change.apply(operand, guards));
        }
        return expression.withOperands(changed);
    }

    private static Expr isNot(boolean truth, Expr condition, Operations operations) {
        return operations.call("is_distinct_from", condition, new Expr.Literal(truth, DataType.BOOLEAN));
    }
}
