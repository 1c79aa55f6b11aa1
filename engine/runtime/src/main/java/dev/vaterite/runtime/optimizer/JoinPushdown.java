package dev.vaterite.runtime.optimizer;

import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.JoinKey;
import dev.vaterite.runtime.plan.JoinKind;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.plan.Plans;
import dev.vaterite.runtime.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Pushes conditions through one join, finds its keys, and puts its smaller side in memory. */
final class JoinPushdown {
    private final FilterPushdown pushdown;
    private final Plan.Join join;
    private final int leftWidth;
    private final int width;
    private final List<Expr> toLeft = new ArrayList<>();
    private final List<Expr> toRight = new ArrayList<>();

    private JoinPushdown(FilterPushdown pushdown, Plan.Join join) {
        this.pushdown = pushdown;
        this.join = join;
        this.leftWidth = join.left().types().size();
        this.width = leftWidth + join.right().types().size();
    }

    static Plan push(FilterPushdown pushdown, Plan.Join join, List<Expr> conditions) {
        Plan.Join strict = new Plan.Join(
                new JoinPushdown(pushdown, join).strictestKind(conditions),
                join.left(),
                join.right(),
                join.keys(),
                join.condition());
        return JoinGraph.opens(strict)
                ? JoinGraph.order(pushdown, strict, conditions)
                : new JoinPushdown(pushdown, strict).pushOuter(conditions);
    }

    /** A semi- or anti-join whose right side has taken the conditions that it can. The left is as it was. */
    static Plan.Join withRightFinished(FilterPushdown pushdown, Plan.Join join) {
        JoinPushdown sides = new JoinPushdown(pushdown, join);
        List<Expr> own = sides.distribute(conditionsOf(join), false, true);
        return new Plan.Join(
                join.kind(), join.left(), pushdown.push(join.right(), sides.toRight), List.of(), Exprs.and(own));
    }

    /** A join's keys and condition as conditions over both sides' columns. */
    static List<Expr> conditionsOf(Plan.Join join) {
        int leftWidth = join.left().types().size();
        List<Expr> conditions = new ArrayList<>(Exprs.conjuncts(join.condition()));
        for (JoinKey key : join.keys()) {
            conditions.add(Conditions.call(
                    key.nullsMatch() ? "is_not_distinct_from" : "=",
                    key.left(),
                    key.right().remap(column -> column + leftWidth)));
        }
        return conditions;
    }

    /** Joins two finished plans, on conditions over both their columns. */
    static Plan.Join join(JoinKind kind, Plan left, Plan right, List<Expr> conditions) {
        int leftWidth = left.types().size();
        List<JoinKey> keys = new ArrayList<>();
        List<Expr> others = new ArrayList<>();
        for (Expr condition : conditions) {
            Conditions.equality(condition)
                    .map(key -> Conditions.within(key.left(), 0, leftWidth)
                            ? key
                            : new JoinKey(/* left= */ key.right(), /* right= */ key.left(), key.nullsMatch()))
                    .filter(key -> Conditions.within(key.left(), 0, leftWidth)
                            && Conditions.within(key.right(), leftWidth, Integer.MAX_VALUE))
                    .filter(key -> !key.left().columns().isEmpty()
                            && !key.right().columns().isEmpty())
                    .ifPresentOrElse(
                            key -> keys.add(new JoinKey(
                                    key.left(), key.right().remap(column -> column - leftWidth), key.nullsMatch())),
                            () -> others.add(condition));
            if (Conditions.needsRecheck(condition) && !others.contains(condition)) {
                others.add(condition);
            }
        }
        keys.replaceAll(key -> new JoinKey(
                guarded(key.left(), others, 0, leftWidth),
                guarded(key.right(), others, leftWidth, Integer.MAX_VALUE),
                key.nullsMatch()));
        return new Plan.Join(kind, left, right, keys, Exprs.and(others));
    }

    /** A side that keeps its unmatched rows is not filtered by the join's conditions, so its keys must heed them. */
    private static Expr guarded(Expr key, List<Expr> conditions, int from, int to) {
        List<Expr> guards = conditions.stream()
                .filter(condition -> Conditions.within(condition, from, to)
                        && !Conditions.mayFail(condition)
                        && !condition.isVolatile())
                .map(condition -> condition.remap(column -> column - from))
                .toList();
        return guards.isEmpty() || !Conditions.mayFail(key)
                ? key
                : new Expr.Case(List.of(Exprs.and(guards), key, new Expr.Literal(null, key.type())));
    }

    /** An outer join whose padded rows cannot meet the conditions above it need not make them. */
    private JoinKind strictestKind(List<Expr> conditions) {
        JoinKind kind = join.kind();
        if (kind != JoinKind.LEFT && kind != JoinKind.RIGHT && kind != JoinKind.FULL) {
            return kind;
        }
        boolean padsRight = kind != JoinKind.RIGHT
                && conditions.stream().noneMatch(condition -> Conditions.rejectsNulls(condition, leftWidth, width));
        boolean padsLeft = kind != JoinKind.LEFT
                && conditions.stream().noneMatch(condition -> Conditions.rejectsNulls(condition, 0, leftWidth));
        if (padsRight) {
            return padsLeft ? JoinKind.FULL : JoinKind.LEFT;
        }
        return padsLeft ? JoinKind.RIGHT : JoinKind.INNER;
    }

    private Plan pushOuter(List<Expr> conditions) {
        JoinKind kind = join.kind();
        if (kind == JoinKind.MARK) {
            Expr mark = new Expr.Column(leftWidth, DataType.BOOLEAN);
            for (boolean matched : List.of(true, false)) {
                Expr test = matched ? mark : Conditions.call("not", mark);
                if (conditions.contains(test)) {
                    return asSemiJoin(
                            matched,
                            conditions.stream()
                                    .filter(condition -> !condition.equals(test))
                                    .toList());
                }
            }
        }
        boolean keepsLeft =
                kind == JoinKind.LEFT || kind == JoinKind.FULL || kind == JoinKind.ANTI || kind == JoinKind.MARK;
        boolean keepsRight = kind == JoinKind.RIGHT || kind == JoinKind.FULL || kind == JoinKind.RIGHT_ANTI;
        List<Expr> above = distribute(conditions, kind.outputsLeft() && !keepsRight, kind == JoinKind.RIGHT);
        List<Expr> own = distribute(conditionsOf(join), !keepsLeft, !keepsRight);
        Plan.Join pushed = join(kind, pushdown.push(join.left(), toLeft), pushdown.push(join.right(), toRight), own);
        return Plans.filter(withSmallerSideKept(pushed, pushdown.estimates()), above);
    }

    private Plan asSemiJoin(boolean matched, List<Expr> conditions) {
        List<Expr> outputs = new ArrayList<>(Exprs.columns(join.left().types()));
        outputs.add(new Expr.Literal(matched, DataType.BOOLEAN));
        Plan semi = new Plan.Join(
                matched ? JoinKind.SEMI : JoinKind.ANTI, join.left(), join.right(), join.keys(), join.condition());
        return pushdown.push(new Plan.Project(semi, outputs), conditions);
    }

    /** Hands each side the conditions that it may take, and returns those that are still needed where they were. */
    private List<Expr> distribute(List<Expr> conditions, boolean leftTakes, boolean rightTakes) {
        List<Expr> remaining = new ArrayList<>();
        for (Expr written : conditions) {
            boolean left = leftTakes && Conditions.within(written, 0, leftWidth);
            if (written.isVolatile() || !(left || rightTakes && Conditions.within(written, leftWidth, width))) {
                remaining.add(written);
                continue;
            }
            Expr condition = pushdown.lineage().withSureCasts(written, Lineage.Columns.bothSides(join));
            (left ? toLeft : toRight)
                    .add(Conditions.early(condition).remap(column -> left ? column : column - leftWidth));
            if (Conditions.mayFail(condition)) {
                remaining.add(condition);
            }
        }
        return remaining;
    }

    /** The join, or its mirror image if that keeps a much smaller side in memory. */
    static Plan withSmallerSideKept(Plan.Join join, Estimates estimates) {
        if (join.kind() == JoinKind.MARK || estimates.rows(join.right()) <= 2 * estimates.rows(join.left())) {
            return join;
        }
        int leftWidth = join.left().types().size();
        int rightWidth = join.right().types().size();
        JoinKind kind = switch (join.kind()) {
            case LEFT -> JoinKind.RIGHT;
            case RIGHT -> JoinKind.LEFT;
            case SEMI -> JoinKind.RIGHT_SEMI;
            case RIGHT_SEMI -> JoinKind.SEMI;
            case ANTI -> JoinKind.RIGHT_ANTI;
            case RIGHT_ANTI -> JoinKind.ANTI;
            default -> join.kind();
        };
        IntUnaryOperator swapped = column -> column < leftWidth ? column + rightWidth : column - leftWidth;
        List<JoinKey> keys = join.keys().stream()
                .map(key -> new JoinKey(/* left= */ key.right(), /* right= */ key.left(), key.nullsMatch()))
                .toList();
        Plan mirror = new Plan.Join(
                kind,
                /* left= */ join.right(),
                /* right= */ join.left(),
                keys,
                join.condition().remap(swapped));
        if (!kind.outputsLeft() || !kind.outputsRight()) {
            return mirror;
        }
        return new Plan.Project(
                mirror,
                Exprs.columns(join.types()).stream()
                        .map(column -> column.remap(swapped))
                        .toList());
    }
}
