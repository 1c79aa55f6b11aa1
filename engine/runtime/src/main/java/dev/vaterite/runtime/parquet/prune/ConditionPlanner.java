package dev.vaterite.runtime.parquet.prune;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.parquet.schema.Footer;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.ScanRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Picks out the parts of a request's filters that statistics can decide. Null stands for a part that they cannot. */
record ConditionPlanner(Footer footer, ScanRequest request, QueryContext context) {
    private static final int LONGEST_LIST = 256;
    private static final Map<String, String> MIRRORED = Map.of("=", "=", "<", ">", "<=", ">=", ">", "<", ">=", "<=");

    @Nullable
    Condition plan() {
        return junction(true, request.filters());
    }

    private @Nullable Condition junction(boolean isAnd, List<Expr> operands) {
        List<Condition> decidable = new ArrayList<>();
        for (Expr operand : operands) {
            Condition condition = plan(operand);
            if (condition != null) {
                decidable.add(condition);
            } else if (!isAnd) {
                return null;
            }
        }
        return decidable.isEmpty() ? null : new Condition.Junction(isAnd, decidable);
    }

    private @Nullable Condition plan(Expr filter) {
        if (filter instanceof Expr.Junction junction) {
            return junction(junction.isAnd(), junction.operands());
        }
        if (!(filter instanceof Expr.Call call)) {
            return comparison(filter, "=", List.of(Expr.Literal.TRUE));
        }
        List<Expr> operands = call.operands();
        if (call.is("is_null") || call.is("is_not_null")) {
            Subject subject = Subject.of(operands.get(0), request.columns(), footer);
            return subject == null || subject.isCast() || subject.wholeVariant()
                    ? null
                    : new Condition.Test(subject, zones -> call.is("is_null") ? zones.full : zones.empty);
        }
        String name = call.function().name();
        String mirrored = MIRRORED.get(name);
        if (mirrored != null && operands.get(0) instanceof Expr.Literal) {
            return comparison(operands.get(1), mirrored, operands.subList(0, 1));
        }
        return mirrored != null || call.is("in")
                ? comparison(operands.get(0), name, operands.subList(1, operands.size()))
                : null;
    }

    private @Nullable Condition comparison(Expr operand, String operator, List<Expr> others) {
        Subject subject = Subject.of(operand, request.columns(), footer);
        if (subject == null || others.size() > LONGEST_LIST) {
            return null;
        }
        List<Expr.Literal> literals = new ArrayList<>();
        for (Expr other : others) {
            if (!(other instanceof Expr.Literal literal) || !subject.keepsOrderAgainst(literal)) {
                return null;
            }
            if (literal.value() != null) {
                literals.add(literal);
            }
        }
        return new Condition.Test(subject, new BoundsTest(subject, operator, literals, context));
    }
}
