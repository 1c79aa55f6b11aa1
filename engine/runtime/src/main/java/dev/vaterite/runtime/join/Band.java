package dev.vaterite.runtime.join;

import dev.vaterite.runtime.expression.Projection;
import dev.vaterite.runtime.expression.RowFilter;
import dev.vaterite.runtime.hash.OrderedLongs;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.JoinKey;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.FlatVector;
import dev.vaterite.variant.VateriteException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Inequalities between a join's sides, by which a search of sorted rows replaces trying every pair. Both may be one and the
 * same, and a row that meets them must still pass the join's whole condition.
 *
 * @param ceiling a right value that may not exceed a left one, such as an interval's start
 * @param floor a right value that may not fall below a left one, such as an interval's end
 */
record Band(@Nullable JoinKey ceiling, @Nullable JoinKey floor) {
    /** Null if the join has no such inequality. */
    static @Nullable Band of(Plan.Join join) {
        int width = join.left().types().size();
        List<JoinKey> ceilings = new ArrayList<>();
        List<JoinKey> floors = new ArrayList<>();
        for (Expr condition : Exprs.conjuncts(join.condition())) {
            Expr exact = Exprs.exact(condition);
            if (!(exact instanceof Expr.Call call) || !isInequality(call)) {
                continue;
            }
            for (int side = 0; side < 2; side++) {
                Expr left = call.operands().get(side);
                Expr right = call.operands().get(1 - side);
                if (!left.columns().isEmpty()
                        && left.columns().length() <= width
                        && right.columns().nextSetBit(0) >= width) {
                    boolean leftIsGreater = call.function().name().startsWith(side == 0 ? ">" : "<");
                    (leftIsGreater ? ceilings : floors)
                            .add(new JoinKey(left, right.remap(column -> column - width), false));
                }
            }
        }
        if (ceilings.isEmpty() || floors.isEmpty()) {
            return ceilings.isEmpty() && floors.isEmpty()
                    ? null
                    : new Band(ceilings.isEmpty() ? null : ceilings.get(0), floors.isEmpty() ? null : floors.get(0));
        }
        JoinKey ceiling = ceilings.get(0);
        return new Band(
                ceiling,
                floors.stream()
                        .filter(floor -> floor.left().equals(ceiling.left())
                                || floor.right().equals(ceiling.right()))
                        .findFirst()
                        .orElse(floors.get(0)));
    }

    private static boolean isInequality(Expr.Call call) {
        return Stream.of("<", "<=", ">", ">=").anyMatch(call::is)
                && !call.isVolatile()
                && call.operands().get(0).type().equals(call.operands().get(1).type())
                && OrderedLongs.canHold(call.operands().get(0).type());
    }

    /**
     * One side of an inequality, as longs in its order. Null if it fails on some value, which the rest of the condition may
     * exclude.
     */
    static long @Nullable [] values(Projection side, Batch rows, long forNull) {
        FlatVector values;
        try {
            values = side.evaluate(rows)[0].flat();
        } catch (VateriteException e) {
            if (!RowFilter.isAboutAValue(e)) {
                throw e;
            }
            return null;
        }
        long[] ordered = OrderedLongs.of(values);
        boolean[] nulls = values.nulls();
        if (nulls != null) {
            ordered = ordered.clone();
            for (int row = 0; row < rows.size(); row++) {
                ordered[row] = nulls[row] ? forNull : ordered[row];
            }
        }
        return ordered;
    }
}
