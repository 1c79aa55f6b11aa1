package dev.vaterite.sql.translate;

import dev.vaterite.runtime.plan.Expr;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Expressions that can be found again by what they compute, however their casts were spelled. */
final class ExpressionList {
    private final List<Expr> expressions = new ArrayList<>();
    private final Map<Expr, Integer> positions = new HashMap<>();

    /** Two calls of {@code random()} are equal, yet each must be found in its own place. */
    private final IdentityHashMap<Expr, Integer> ownPositions = new IdentityHashMap<>();

    List<Expr> expressions() {
        return expressions;
    }

    void add(Expr expression) {
        positions.putIfAbsent(unplaced(expression), expressions.size());
        if (expression.isVolatile()) {
            ownPositions.putIfAbsent(expression, expressions.size());
        }
        expressions.add(expression);
    }

    /** The position of the expression, which is added if it is new. */
    int intern(Expr expression) {
        if (indexOf(expression) < 0) {
            add(expression);
        }
        return indexOf(expression);
    }

    /** The first position of the expression, or -1. */
    int indexOf(Expr expression) {
        return ownPositions.getOrDefault(expression, positions.getOrDefault(unplaced(expression), -1));
    }

    private static Expr unplaced(Expr expression) {
        return Parts.replace(
                expression,
                part -> part instanceof Expr.Cast cast
                        ? new Expr.Cast(unplaced(cast.operand()), cast.type(), cast.lenient(), "")
                        : null);
    }
}
