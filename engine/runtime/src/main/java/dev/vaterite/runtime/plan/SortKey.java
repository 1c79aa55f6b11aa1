package dev.vaterite.runtime.plan;

import java.io.Serializable;
import java.util.function.UnaryOperator;

/** One key of an ordering. */
public record SortKey(Expr expression, boolean descending, boolean nullsFirst) implements Serializable {
    public SortKey map(UnaryOperator<Expr> change) {
        return new SortKey(change.apply(expression), descending, nullsFirst);
    }
}
