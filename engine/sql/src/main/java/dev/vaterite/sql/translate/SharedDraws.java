package dev.vaterite.sql.translate;

import dev.vaterite.runtime.plan.Expr;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;

/**
 * The calls such as {@code random()} that are written once but mentioned again: by an alias, or as the subject of CASE or
 * BETWEEN. Each needs a column of its own, so that all its mentions see one value. They take no arguments and so are all
 * equal; only identity tells them apart.
 */
final class SharedDraws {
    private final Set<Expr> draws = Collections.newSetFromMap(new IdentityHashMap<>());

    void addFrom(Expr mentionedAgain) {
        if (mentionedAgain.operands().isEmpty() && mentionedAgain.isVolatile()) {
            draws.add(mentionedAgain);
        }
        mentionedAgain.operands().forEach(this::addFrom);
    }

    boolean contains(Expr part) {
        return draws.contains(part);
    }

    boolean occurIn(Expr expression) {
        return !draws.isEmpty() && expression.contains(draws::contains);
    }
}
