package dev.vaterite.runtime.expression;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.variant.VateriteException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the rows that meet every condition. Each condition sees only the rows that passed the ones before, so a scan
 * decodes less and less. A condition may fail only on a row that no other condition excludes, whatever their order.
 */
public final class RowFilter implements UnaryOperator<Batch> {
    private final List<Evaluator> conditions;
    private final boolean[] cheap;
    private final QueryContext context;

    public RowFilter(List<Expr> conditions, QueryContext context) {
        List<Expr> conjuncts = conditions.stream()
                .flatMap(condition -> Exprs.conjuncts(condition).stream())
                .toList();
        Compiler compiler = new Compiler(conditions, context);
        this.conditions = conjuncts.stream().map(compiler::compileWhole).toList();
        this.cheap = new boolean[conjuncts.size()];
        for (int i = 0; i < cheap.length; i++) {
            cheap[i] = Exprs.isCheap(conjuncts.get(i));
        }
        this.context = context;
    }

    /** The rows that pass, which may be none. The input may not be used again. */
    @Override
    public Batch apply(Batch batch) {
        return filter(batch, null);
    }

    /** The rows that pass. The input stays whole. */
    public Selection select(Batch batch) {
        Selection all = Selection.all(batch.size());
        List<Selection> steps = new ArrayList<>();
        filter(
                Batch.lazy(
                        batch.size(),
                        batch.width(),
                        (column, rows) -> batch.column(column).gather(rows)),
                steps);
        return steps.stream().reduce(all, Selection::then);
    }

    private Batch filter(Batch input, @Nullable List<Selection> steps) {
        Batch batch = input;
        Selection passed = Selection.all(batch.size());
        List<Evaluator> failed = new ArrayList<>();
        for (int i = 0; i < conditions.size() && passed.count() > 0; i++) {
            // While few rows have been rejected, a cheap condition costs less on all rows than narrowing does.
            if (!cheap[i] || passed.count() < batch.size() - batch.size() / 4) {
                batch = narrow(batch, passed, steps);
                passed = Selection.all(batch.size());
            }
            try {
                passed = passed.andTrue(conditions.get(i).evaluate(batch));
            } catch (VateriteException e) {
                if (!isAboutAValue(e) || conditions.size() == 1) {
                    throw e;
                }
                failed.add(conditions.get(i));
            }
        }
        batch = narrow(batch, passed, steps);
        return failed.isEmpty() || batch.size() == 0 ? batch : narrow(batch, retry(failed, batch), steps);
    }

    private static Batch narrow(Batch batch, Selection rows, @Nullable List<Selection> steps) {
        if (steps != null) {
            steps.add(rows);
        }
        return batch.narrow(rows);
    }

    private Selection retry(List<Evaluator> failed, Batch batch) {
        if (failed.size() == 1) {
            return Selection.whereTrue(failed.get(0).evaluate(batch));
        }
        boolean[] passes = new boolean[batch.size()];
        for (int row = 0; row < passes.length; row++) {
            context.checkCancelled();
            passes[row] = passes(failed, batch.slice(row, 1));
        }
        return Selection.where(passes, true, passes.length);
    }

    private static boolean passes(List<Evaluator> conditions, Batch row) {
        VateriteException failure = null;
        for (Evaluator condition : conditions) {
            try {
                if (Selection.whereTrue(condition.evaluate(row)).count() == 0) {
                    return false;
                }
            } catch (VateriteException e) {
                failure = failure == null ? e : failure;
            }
        }
        if (failure != null) {
            throw failure;
        }
        return true;
    }

    /** Whether an error comes from some row's value, and not from a file, a limit or a cancel. */
    public static boolean isAboutAValue(VateriteException error) {
        return switch (error.code()) {
            case INVALID_CAST, INVALID_DATETIME, INVALID_ARGUMENT, NUMERIC_OVERFLOW, DIVISION_BY_ZERO, TYPE_MISMATCH ->
                true;
            default -> false;
        };
    }
}
