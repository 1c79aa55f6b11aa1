package dev.vaterite.sql.translate;

import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.variant.VariantPath;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The expressions of a GROUP BY, and the symbols that stand for them afterwards. */
record GroupKeys(List<Expr> keys, List<Expr> symbols) {
    Expr substitute(Expr expression) {
        return keys.isEmpty() ? expression : Parts.replace(expression, this::find);
    }

    private @Nullable Expr find(Expr part) {
        // Functions may need their constants to stay constants.
        int index = part instanceof Expr.Literal ? -1 : indexOf(keys, part);
        if (index >= 0) {
            return symbols.get(index);
        }
        if (part instanceof Expr.Lookup lookup && lookup.path().steps().size() > 1) {
            List<VariantPath.Step> steps = lookup.path().steps();
            int last = steps.size() - 1;
            Expr parent = find(new Expr.Lookup(lookup.operand(), VariantPath.of(steps.subList(0, last))));
            return parent == null ? null : Exprs.lookup(parent, VariantPath.of(steps.subList(last, last + 1)));
        }
        return null;
    }

    /** The first expression that computes the same, however its casts were spelled; or -1. */
    static int indexOf(List<Expr> expressions, Expr wanted) {
        for (int i = 0; i < expressions.size(); i++) {
            if (same(expressions.get(i), wanted)) {
                return i;
            }
        }
        return -1;
    }

    private static boolean same(Expr first, Expr second) {
        return first.getClass() == second.getClass()
                && first.type().equals(second.type())
                && unplaced(first).equals(unplaced(second));
    }

    private static Expr unplaced(Expr expression) {
        return expression.rewrite(part ->
                part instanceof Expr.Cast cast ? new Expr.Cast(cast.operand(), cast.type(), cast.lenient(), "") : part);
    }
}
