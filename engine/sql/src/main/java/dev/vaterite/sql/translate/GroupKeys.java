package dev.vaterite.sql.translate;

import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.variant.VariantPath;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The expressions of a GROUP BY, and the symbols that stand for them afterwards. */
final class GroupKeys {
    static final GroupKeys NONE = new GroupKeys(new ExpressionList(), List.of());

    private final ExpressionList keys;
    private final List<Expr> symbols;

    GroupKeys(ExpressionList keys, List<Expr> symbols) {
        this.keys = keys;
        this.symbols = symbols;
    }

    Expr substitute(Expr expression) {
        return symbols.isEmpty() ? expression : Parts.replace(expression, this::find);
    }

    private @Nullable Expr find(Expr part) {
        // A constant is a key only where GROUP BY points at it. Elsewhere a function may need it to stay a constant.
        int index = keys.indexOf(part);
        if (index >= 0
                && (!(part instanceof Expr.Literal)
                        || part == keys.expressions().get(index))) {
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
}
