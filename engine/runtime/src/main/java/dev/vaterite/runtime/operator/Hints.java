package dev.vaterite.runtime.operator;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.join.KeyHint;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.Plan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What the joins above an operator have said about the rows that they want of it, in terms of its output. */
record Hints(List<KeyHint> all) {
    static final Hints NONE = new Hints(List.of());
    private static final int MOST_NODES = 1000;

    Hints and(List<KeyHint> others) {
        return new Hints(Stream.concat(
                        all.stream(), others.stream().map(hint -> hint.about(Tolerance.original(hint.key()))))
                .toList());
    }

    /** Those that read only an operator's first columns, restated by what those are. */
    Hints below(List<Expr> firstColumns) {
        return NONE.and(all.stream()
                .filter(hint -> hint.key().columns().length() <= firstColumns.size())
                .map(hint -> hint.about(Exprs.inline(hint.key(), firstColumns)))
                .filter(hint -> isSmall(hint.key()) && !hint.key().isVolatile())
                .toList());
    }

    /** A key can double at each projection that it passes, and then costs more than it saves. */
    private static boolean isSmall(Expr key) {
        int[] nodes = {0};
        return !key.contains(node -> ++nodes[0] > MOST_NODES);
    }

    /** Any but a plain key might tell equal values apart, and keep only some of a group's rows. */
    Hints belowGroups(List<Expr> keys) {
        return new Hints(all.stream().filter(KeyHint::isPlain).toList()).below(keys);
    }

    /** A side may drop rows unless the other's would then come out as unmatched. */
    Hints forLeft(Plan.Join join) {
        return join.kind().outputsLeft() && !join.kind().keepsUnmatchedRight()
                ? below(Exprs.columns(join.left().types()))
                : NONE;
    }

    /** What is said of a left key holds for its partner too. */
    Hints forRight(Plan.Join join) {
        int leftWidth = join.kind().outputsLeft() ? join.left().types().size() : 0;
        List<KeyHint> right = new ArrayList<>();
        for (KeyHint hint : all) {
            if (!join.kind().keepsUnmatchedLeft() && hint.key().columns().nextSetBit(0) >= leftWidth) {
                right.add(hint.about(hint.key().remap(column -> column - leftWidth)));
            }
        }
        for (KeyHint hint : forLeft(join).all) {
            join.keys().stream()
                    .filter(key -> Tolerance.original(key.left()).equals(hint.key()))
                    .forEach(key -> right.add(hint.about(key.right())));
        }
        return NONE.and(right);
    }

    Stream<Expr> conditions() {
        return all.stream().flatMap(hint -> hint.conditions().stream());
    }

    /** The rows that pass some of the hints, those that promise most going first. */
    Pipeline sift(Pipeline rows, Predicate<KeyHint> chosen, QueryContext context) {
        Pipeline sifted = rows;
        for (KeyHint hint : all.stream()
                .filter(chosen)
                .sorted(Comparator.comparingDouble(KeyHint::density))
                .toList()) {
            sifted = sifted.through(cursor -> cursor.map(hint.newSieve(context)));
        }
        return sifted;
    }

    /**
     * Drops every row that the hints could have dropped. One that is kept while others with its key are not would be the rest
     * of a group, or lack its partner, and an expression could fail on a value that the data never had.
     */
    Pipeline enforce(Pipeline rows, QueryContext context) {
        Pipeline filtered = rows;
        for (KeyHint hint : all) {
            filtered = filtered.through(cursor -> cursor.map(hint.newFilter(context)));
        }
        return filtered;
    }
}
