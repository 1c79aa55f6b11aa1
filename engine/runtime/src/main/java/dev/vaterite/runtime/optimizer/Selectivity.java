package dev.vaterite.runtime.optimizer;

import dev.vaterite.runtime.plan.ColumnSummary;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Guesses the share of rows that conditions keep, taking values to be evenly spread and columns to be independent. */
record Selectivity(Lineage lineage, Lineage.Columns columns) {
    private static final double EQUAL = 0.1;
    private static final double UNEQUAL = 0.4;
    private static final double LEAST = 1e-6;

    /** The part of a value's range that a condition keeps, where the whole runs from 0 to 1. */
    private record Stretch(Expr value, double from, double to) {
        Stretch intersect(Stretch other) {
            return new Stretch(value, Math.max(from, other.from), Math.min(to, other.to));
        }
    }

    double ofAll(List<Expr> conditions) {
        Map<Expr, Stretch> stretches = new HashMap<>();
        double share = 1;
        for (Expr condition : conditions) {
            Expr plain = Exprs.exact(condition);
            Optional<Stretch> stretch = stretch(plain);
            stretch.ifPresent(found -> stretches.merge(found.value(), found, Stretch::intersect));
            share *= stretch.isPresent() ? 1 : ofOne(plain);
        }
        for (Stretch stretch : stretches.values()) {
            share *= Math.max(LEAST, stretch.to() - stretch.from());
        }
        return share;
    }

    double of(Expr condition) {
        return ofAll(Exprs.conjuncts(condition));
    }

    private double ofOne(Expr condition) {
        if (condition instanceof Expr.Junction junction) {
            return junction.isAnd()
                    ? of(condition)
                    : 1
                            - junction.operands().stream()
                                    .mapToDouble(operand -> 1 - of(operand))
                                    .reduce(1, (a, b) -> a * b);
        }
        if (!(condition instanceof Expr.Call call)) {
            return 0.5;
        }
        return switch (call.function().name()) {
            case "=", "is_not_distinct_from" -> oneValue(call);
            case "<>", "is_distinct_from" -> 1 - oneValue(call);
            case "in" -> Math.min(1 - EQUAL, oneValue(call) * (call.operands().size() - 1));
            case "is_null", "like", "ilike" -> EQUAL;
            case "is_not_null" -> 1 - EQUAL;
            case "not" -> Math.max(LEAST, 1 - of(call.operands().get(0)));
            default -> UNEQUAL;
        };
    }

    private double oneValue(Expr.Call comparison) {
        return columns.trace(comparison.operands().get(comparison.operands().get(0) instanceof Expr.Literal ? 1 : 0))
                .map(origin -> Spread.of(origin, lineage))
                .filter(Spread::isMeasured)
                .map(spread -> 1 / spread.distinct())
                .orElse(EQUAL);
    }

    private Optional<Stretch> stretch(Expr condition) {
        if (!(condition instanceof Expr.Call call) || !Conditions.isComparison(call) || call.is("=") || call.is("<>")) {
            return Optional.empty();
        }
        int side = call.operands().get(0) instanceof Expr.Literal ? 1 : 0;
        if (!(call.operands().get(1 - side) instanceof Expr.Literal bound)) {
            return Optional.empty();
        }
        Expr value = call.operands().get(side);
        boolean below = call.function().name().startsWith(side == 0 ? "<" : ">");
        return columns.trace(value)
                .flatMap(lineage::summary)
                .map(range ->
                        (ColumnSummary.position(bound.value()) - range.least()) / (range.greatest() - range.least()))
                .filter(Double::isFinite)
                .map(at -> new Stretch(value, below ? 0 : Math.max(0, at), below ? Math.min(1, at) : 1));
    }
}
