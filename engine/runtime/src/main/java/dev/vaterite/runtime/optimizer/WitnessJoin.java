package dev.vaterite.runtime.optimizer;

import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.JoinKind;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.type.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Takes a {@link Witness} from one side of a join to its output, by the conditions that can still be computed. */
final class WitnessJoin {
    private final Witness own;
    private final Plan.Join join;
    private final JoinKind kind;
    private final boolean isLeft;
    private final Estimates estimates;
    private final Plan other;
    private final List<Expr> conditions;
    private final int width;
    private final List<Doubt> otherColumns;
    private final List<Doubt> noColumns;

    WitnessJoin(Witness own, Plan.Join join, boolean isLeft, Estimates estimates) {
        this.own = own;
        this.join = join;
        this.kind = join.kind();
        this.isLeft = isLeft;
        this.estimates = estimates;
        this.other = isLeft ? join.right() : join.left();
        this.conditions = JoinPushdown.conditionsOf(join);
        this.width = own.rows().types().size();
        this.otherColumns = Doubt.columns(other.types(), width);
        this.noColumns = Collections.nCopies(otherColumns.size(), Doubt.UNAVAILABLE);
    }

    Witness result() {
        List<Doubt> doubts = beside(own.rows(), otherColumns).doubts(conditions);
        List<Expr> known = Doubt.values(doubts);
        // Without a key that it had, the join could take far longer than the query itself.
        boolean affordable = join.keys().isEmpty()
                || !JoinPushdown.join(JoinKind.INNER, own.rows(), other, known)
                        .keys()
                        .isEmpty();
        if (isLeft ? kind.keepsUnmatchedLeft() : kind.keepsUnmatchedRight()) {
            return known.size() == doubts.size() ? exactly(known) : undecided(known, affordable);
        }
        boolean isOutput = isLeft ? kind.outputsLeft() : kind.outputsRight();
        Witness pairs;
        if (affordable && (isOutput || !known.isEmpty())) {
            pairs = beside(joined(JoinKind.INNER, known), otherColumns).needing(Doubt.any(doubts.stream()));
        } else if (isOutput && own.columns().stream().anyMatch(Doubt::isKnown)) {
            pairs = beside(own.rows(), noColumns).filtered(conditions);
        } else {
            pairs = withEveryOtherRow();
        }
        return isOutput ? output(pairs) : seenFromTheOtherSide(pairs);
    }

    private Witness beside(Plan rows, List<Doubt> others) {
        return own.with(rows, isLeft ? Witness.concat(own.columns(), others) : Witness.concat(others, own.columns()));
    }

    private Plan joined(JoinKind as, List<Expr> on) {
        return JoinPushdown.withSmallerSideKept(JoinPushdown.join(as, own.rows(), other, on), estimates);
    }

    /** For a side that keeps its unmatched rows. */
    private Witness exactly(List<Expr> on) {
        if (kind == JoinKind.MARK) {
            return marked(joined(kind, on), Doubt.known(new Expr.Column(width, DataType.BOOLEAN)));
        }
        return kind.outputsLeft() && kind.outputsRight()
                ? output(beside(joined(JoinKind.LEFT, on), otherColumns))
                : own.with(joined(JoinKind.ANTI, on), own.columns());
    }

    /** For the same, when only a row that the known conditions match can depend on the others. */
    private Witness undecided(List<Expr> known, boolean affordable) {
        Expr tainted = Doubt.any(beside(own.rows(), noColumns).doubts(conditions).stream());
        Plan rows = own.rows();
        if (affordable && !tainted.equals(Doubt.NEVER)) {
            rows = joined(JoinKind.MARK, known);
            tainted = Exprs.and(List.of(new Expr.Column(width, DataType.BOOLEAN), tainted));
        }
        return kind == JoinKind.MARK
                ? marked(rows, Doubt.unknown(tainted))
                : output(beside(rows, noColumns).needing(tainted));
    }

    private Witness marked(Plan rows, Doubt mark) {
        return own.with(rows, Witness.concat(own.columns(), List.of(mark)));
    }

    /** When nothing tells the rows apart any more, one of them stands for all. */
    private Witness withEveryOtherRow() {
        Witness alone = beside(own.rows(), noColumns).filtered(conditions);
        boolean isOutput = isLeft ? kind.outputsLeft() : kind.outputsRight();
        Plan one = (isOutput ? alone : alone.with(alone.rows(), List.of())).oneTaintedRow();
        List<Doubt> columns = own.columns().stream()
                .map(column -> Doubt.unknown(wherever(column.tainted())))
                .toList();
        Plan pairs =
                JoinPushdown.withSmallerSideKept(JoinPushdown.join(JoinKind.INNER, one, other, List.of()), estimates);
        return new Witness(
                        own.failed(),
                        pairs,
                        isLeft ? Witness.concat(columns, otherColumns) : Witness.concat(otherColumns, columns),
                        wherever(own.needed()))
                .filtered(conditions)
                .needing(wherever(alone.needed()));
    }

    private static Expr wherever(Expr taint) {
        return taint.equals(Doubt.NEVER) ? taint : Expr.Literal.TRUE;
    }

    /** From both sides' columns. Where a row may be absent, the other side's may be padded in its place. */
    private Witness output(Witness pairs) {
        List<Doubt> columns = new ArrayList<>(pairs.columns());
        int leftWidth = join.left().types().size();
        List<Doubt> mine = isLeft ? columns.subList(0, leftWidth) : columns.subList(leftWidth, columns.size());
        if ((isLeft ? kind.keepsUnmatchedRight() : kind.keepsUnmatchedLeft())
                && !pairs.needed().equals(Doubt.NEVER)) {
            mine.replaceAll(Doubt::forgotten);
        }
        return pairs.with(pairs.rows(), kind.outputsLeft() && kind.outputsRight() ? columns : mine);
    }

    private Witness seenFromTheOtherSide(Witness pairs) {
        return kind == JoinKind.MARK
                ? new Witness(
                        own.failed(),
                        pairs.rows(),
                        Witness.concat(otherColumns, List.of(Doubt.unknown(pairs.needed()))),
                        Doubt.NEVER)
                : pairs.with(pairs.rows(), otherColumns);
    }
}
