package dev.vaterite.runtime.expression;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.Interleaving;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.VateriteException;
import java.util.List;

/** The expressions whose operands see only some rows, so that a row can fail only in a branch that it takes. */
final class Branches {
    private Branches() {}

    static Vector choose(DataType type, List<Evaluator> operands, Batch batch) {
        Interleaving result = new Interleaving(type, batch.size());
        Selection open = Selection.all(batch.size());
        for (int i = 0; i + 1 < operands.size() && open.count() > 0; i += 2) {
            Selection chosen = Selection.whereTrue(operands.get(i).evaluate(batch.subset(open)));
            if (chosen.count() > 0) {
                Selection rows = open.then(chosen);
                result.put(rows, operands.get(i + 1).evaluate(batch.subset(rows)));
                open = open.then(chosen.complement(open.count()));
            }
        }
        if (open.count() > 0) {
            result.put(open, operands.get(operands.size() - 1).evaluate(batch.subset(open)));
        }
        return result.build();
    }

    static Vector coalesce(DataType type, List<Evaluator> operands, Batch batch) {
        Interleaving result = new Interleaving(type, batch.size());
        Selection open = Selection.all(batch.size());
        for (int i = 0; i < operands.size() && open.count() > 0; i++) {
            Vector values = operands.get(i).evaluate(batch.subset(open));
            boolean[] nulls = values.nulls();
            Selection present = Selection.where(nulls, false, values.size());
            result.put(open.then(present), values.gather(present));
            open = open.then(Selection.where(nulls, true, values.size()));
        }
        return result.build();
    }

    static Vector attempt(List<Evaluator> operands, Batch batch) {
        try {
            return operands.get(0).evaluate(batch);
        } catch (VateriteException e) {
            if (!RowFilter.isAboutAValue(e)) {
                throw e;
            }
            return attempt(operands.subList(1, operands.size()), batch);
        }
    }
}
