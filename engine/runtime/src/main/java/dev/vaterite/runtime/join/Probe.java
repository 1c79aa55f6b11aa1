package dev.vaterite.runtime.join;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.expression.Projection;
import dev.vaterite.runtime.expression.RowFilter;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.JoinKind;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BatchCursor;
import dev.vaterite.runtime.vector.BooleanVector;
import dev.vaterite.runtime.vector.ConstantVector;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.VateriteException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Matches batches of left rows against a table. One thread's. */
final class Probe {
    private final JoinLayout layout;
    private final JoinKind kind;
    private final BuildTable table;
    private final QueryContext context;
    private final KeyIndex.Finder finder;
    private final BandIndex.@Nullable Search search;
    private final Projection keys;
    private final @Nullable RowFilter condition;
    /** The conditions on left rows alone, which a join that keeps those rows could not hand to its input. */
    private final @Nullable RowFilter leftCondition;

    private final boolean outputsPairs;

    Probe(JoinLayout layout, BuildTable table, QueryContext context) {
        this.layout = layout;
        this.kind = layout.kind();
        this.table = table;
        this.context = context;
        this.finder = table.newFinder();
        this.search = table.newSearch(context);
        this.keys = new Projection(layout.leftKeys(), context);
        List<Expr> conditions = Exprs.conjuncts(layout.plan().condition());
        this.condition = conditions.isEmpty() ? null : new RowFilter(conditions, context);
        List<Expr> ofLeft = conditions.stream()
                .filter(part -> part.columns().length() <= layout.leftTypes().size() && !part.isVolatile())
                .toList();
        this.leftCondition = ofLeft.isEmpty() || table.hasUniqueKeys() ? null : new RowFilter(ofLeft, context);
        this.outputsPairs = kind.outputsLeft() && kind.outputsRight();
    }

    /** The output for a batch, when the table is all of the right side that it can match. */
    BatchCursor match(Batch batch) {
        int[] ids = find(batch);
        Batch left = kind.keepsUnmatchedLeft() ? batch : batch.narrow(dropAbsent(ids));
        if (kind == JoinKind.SEMI && condition == null) {
            return BatchCursor.of(List.of(left));
        }
        if (!outputsPairs || condition != null || !table.hasUniqueKeys()) {
            return new Matches(left, ids, new boolean[left.size()], true);
        }
        if (kind != JoinKind.INNER) {
            markAndPad(ids, left.size());
        }
        return BatchCursor.of(List.of(left.beside(table.gather(ids, left.size()))));
    }

    /** The output when the table is one part of several. {@code matched} carries the left rows' fate between parts. */
    BatchCursor matchPart(Batch left, boolean[] matched, boolean lastPart) {
        return new Matches(left, find(left), matched, lastPart);
    }

    private int[] find(Batch left) {
        Vector[] values = keys.evaluate(left);
        int[] ids = new int[left.size()];
        finder.find(values, ids.length, ids);
        KeyIndex.markNulls(layout.unmatchable(values, ids.length), ids.length, -1, ids);
        if (leftCondition != null) {
            ruleOut(leftCondition, left, ids);
        }
        return ids;
    }

    private static void ruleOut(RowFilter condition, Batch left, int[] ids) {
        try {
            Selection failing = condition.select(left).complement(ids.length);
            int[] rows = failing.positions();
            for (int i = 0; i < failing.count(); i++) {
                ids[rows[i]] = -1;
            }
        } catch (VateriteException e) {
            // It is applied to the pairs too, and fails again if that row is in one.
            if (!RowFilter.isAboutAValue(e)) {
                throw e;
            }
        }
    }

    /** Moves the ids that were found to the front, and gives their rows. */
    static Selection dropAbsent(int[] ids) {
        int signs = 0;
        for (int id : ids) {
            signs |= id;
        }
        if (signs >= 0) {
            return Selection.all(ids.length);
        }
        int[] rows = new int[ids.length];
        int count = 0;
        for (int row = 0; row < ids.length; row++) {
            int id = ids[row];
            rows[count] = row;
            ids[count] = id;
            count += ~id >>> 31;
        }
        return Selection.of(rows, count, ids.length);
    }

    private void markAndPad(int[] rows, int count) {
        boolean marks = kind.marksRight();
        for (int i = 0; i < count; i++) {
            if (rows[i] < 0) {
                rows[i] = table.size();
            } else if (marks) {
                table.markRow(rows[i]);
            }
        }
    }

    /** Goes through the pairs with equal keys, a batch at a time, and then gives what the left rows yield alone. */
    private final class Matches implements BatchCursor {
        private final Batch left;
        private final int[] ids;
        private final boolean[] matched;
        /** The members that each left row has still to meet. */
        private final int[] from;

        private final int[] to;
        private boolean owesLeftRows;
        /** Where one match is enough, the rows take turns, meeting this many members each and more in every round. */
        private int quota;

        private boolean needsAnotherRound;
        private int row;

        Matches(Batch left, int[] ids, boolean[] matched, boolean lastPart) {
            this.left = left;
            this.ids = ids;
            this.matched = matched;
            this.owesLeftRows = lastPart;
            this.quota = kind.outputsRight() ? Integer.MAX_VALUE : 1;
            boolean listsPairs = outputsPairs || condition != null;
            this.from = new int[listsPairs ? left.size() : 0];
            this.to = new int[from.length];
            if (!listsPairs) {
                markKeys();
            } else if (left.size() > 0) {
                table.locate(ids, from, to);
                if (search != null) {
                    search.narrow(left, from, to);
                }
            }
        }

        @Override
        public @Nullable Batch next() {
            while (row < from.length) {
                context.checkCancelled();
                Batch pairs = nextPairs();
                if (outputsPairs && pairs.size() > 0) {
                    return pairs;
                }
                if (row == from.length && needsAnotherRound) {
                    row = 0;
                    needsAnotherRound = false;
                    quota = Math.min(Batch.ROWS, 4 * quota);
                }
            }
            Batch alone = owesLeftRows && left.size() > 0 ? leftRows() : null;
            owesLeftRows = false;
            return alone == null || alone.size() == 0 ? null : alone;
        }

        private void markKeys() {
            boolean marks = kind.marksRight();
            for (int i = 0; i < left.size(); i++) {
                matched[i] |= ids[i] >= 0;
                if (marks && ids[i] >= 0) {
                    table.markKey(ids[i]);
                }
            }
        }

        private Batch nextPairs() {
            int[] leftRows = new int[Batch.ROWS];
            int[] members = new int[Batch.ROWS];
            int count = listPairs(leftRows, members);
            int[] rightRows = table.rowsOf(members, count);
            Batch pairs = gatherLeft(leftRows, count).beside(table.gather(rightRows, count));
            Selection passed = condition == null ? Selection.all(count) : condition.select(pairs);
            if (kind != JoinKind.INNER) {
                int[] positions = passed.positions();
                boolean marks = kind.marksRight();
                for (int i = 0; i < passed.count(); i++) {
                    matched[leftRows[positions[i]]] = true;
                    if (marks) {
                        table.markRow(rightRows[positions[i]]);
                    }
                }
            }
            return pairs.narrow(passed);
        }

        private int listPairs(int[] leftRows, int[] members) {
            boolean oneIsEnough = !kind.outputsRight();
            int count = 0;
            int at = row;
            while (at < from.length && count < leftRows.length) {
                int next = oneIsEnough && matched[at] ? to[at] : from[at];
                int end = next + Math.min(to[at] - next, Math.min(quota, leftRows.length - count));
                for (; next < end; next++) {
                    leftRows[count] = at;
                    members[count++] = next;
                }
                from[at] = end;
                needsAnotherRound |= oneIsEnough & end < to[at];
                at += oneIsEnough | end == to[at] ? 1 : 0;
            }
            row = at;
            return count;
        }

        private Batch gatherLeft(int[] rows, int count) {
            if (count == 0 || rows[0] != rows[count - 1]) {
                return left.gather(rows, count);
            }
            return Batch.lazy(
                    count,
                    left.width(),
                    (column, wanted) -> new ConstantVector(
                            left.column(column).slice(rows[0], 1).copy(), wanted.count()));
        }

        private @Nullable Batch leftRows() {
            int size = left.size();
            return switch (kind) {
                case SEMI, ANTI -> left.narrow(Selection.where(matched, kind == JoinKind.SEMI, size));
                case MARK -> left.beside(Batch.of(size, new BooleanVector(size, matched, null)));
                case LEFT, FULL -> {
                    Batch unmatched = left.narrow(Selection.where(matched, false, size));
                    yield unmatched.beside(Batch.ofNulls(layout.rightTypes(), unmatched.size()));
                }
                case INNER, RIGHT, RIGHT_SEMI, RIGHT_ANTI -> null;
            };
        }
    }
}
