package dev.vaterite.runtime.expression;

import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BooleanVector;
import dev.vaterite.runtime.vector.Nulls;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.VateriteException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * AND or OR. An operand can fail only on a row that those before it left open.
 *
 * @param decidedBy the value of an operand that settles a row: true for OR
 * @param cheap whether the operands cost less on all rows than picking out the open ones does, while many are open
 */
record Junction(boolean decidedBy, List<Evaluator> operands, boolean cheap) implements Evaluator {
    @Override
    public Vector evaluate(Batch batch) {
        int size = batch.size();
        boolean[] decided = new boolean[size];
        boolean[] unknown = null;
        int open = size;
        for (int i = 0; i < operands.size() && open > 0; i++) {
            BooleanVector operand = open == size
                    ? operands.get(i).evaluate(batch).asBooleans()
                    : onOpenRows(operands.get(i), batch, decided, open);
            open = decide(operand, decided);
            unknown = Nulls.either(unknown, operand.nulls(), size);
        }
        return result(decided, unknown);
    }

    /** The operand's values for the whole batch, which are arbitrary in the rows that are decided. */
    private BooleanVector onOpenRows(Evaluator operand, Batch batch, boolean[] decided, int open) {
        int size = batch.size();
        if (cheap && open > size / 4) {
            try {
                return operand.evaluate(batch).asBooleans();
            } catch (VateriteException e) {
                if (!RowFilter.isAboutAValue(e)) {
                    throw e;
                }
            }
        }
        Selection rows = Selection.where(decided, false, size);
        BooleanVector few = operand.evaluate(batch.subset(rows)).asBooleans();
        boolean[] nulls = few.nulls();
        return new BooleanVector(
                size, spread(few.values(), rows, size), nulls == null ? null : spread(nulls, rows, size));
    }

    private static boolean[] spread(boolean[] values, Selection rows, int size) {
        int[] positions = rows.positions();
        boolean[] all = new boolean[size];
        for (int i = 0; i < rows.count(); i++) {
            all[positions[i]] = values[i];
        }
        return all;
    }

    /** Marks the rows that an operand decides, and returns how many are still open. */
    private int decide(BooleanVector operand, boolean[] decided) {
        boolean[] truths = operand.values();
        boolean[] nulls = operand.nulls();
        boolean flip = !decidedBy;
        if (nulls == null) {
            for (int row = 0; row < decided.length; row++) {
                decided[row] |= truths[row] ^ flip;
            }
        } else {
            for (int row = 0; row < decided.length; row++) {
                decided[row] |= (truths[row] ^ flip) & (nulls[row] ^ true);
            }
        }
        int open = decided.length;
        for (boolean settled : decided) {
            open -= settled ? 1 : 0;
        }
        return open;
    }

    private Vector result(boolean[] decided, boolean @Nullable [] unknown) {
        boolean[] nulls = null;
        if (unknown != null) {
            nulls = new boolean[decided.length];
            for (int row = 0; row < nulls.length; row++) {
                nulls[row] = unknown[row] & (decided[row] ^ true);
            }
        }
        boolean flip = !decidedBy;
        for (int row = 0; row < decided.length; row++) {
            decided[row] ^= flip;
        }
        return new BooleanVector(decided.length, decided, nulls);
    }
}
