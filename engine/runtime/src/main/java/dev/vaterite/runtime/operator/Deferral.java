package dev.vaterite.runtime.operator;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.expression.RowFilter;
import dev.vaterite.runtime.function.Manual;
import dev.vaterite.runtime.function.ScalarFunction;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs {@link Plan.Deferred}, whose error travels in a column and is thrown only for a row that uses its value. */
public final class Deferral {
    private static final ScalarFunction UNLESS_FAILED = new ScalarFunction(
            new Manual("unless_failed", List.of(), "", "", "", "", ""),
            ScalarFunction.Volatility.IMMUTABLE,
            arguments ->
                    new ScalarFunction.Bound(arguments.types(), arguments.type(0), context -> Deferral::unlessFailed));

    private Deferral() {}

    /** One of a deferred row's values, given the column that holds its error. */
    public static Expr value(Expr value, Expr error) {
        return Exprs.call(UNLESS_FAILED, List.of(value, error));
    }

    /** The one row of {@link Plan.Deferred}, whose input has these types. */
    public static Pipeline run(Supplier<Pipeline> input, List<DataType> types, QueryContext context) {
        List<Batch> rows = new ArrayList<>();
        try {
            Pipeline.drain(input.get().inSequence(), context, row -> rows.add(withError(row, null)));
        } catch (VateriteException e) {
            if (!RowFilter.isAboutAValue(e) && e.code() != ErrorCode.TOO_MANY_ROWS) {
                throw e;
            }
            rows.add(withError(Batch.ofNulls(types, 1), e.code() + ":" + e.detail()));
        }
        return Pipeline.of(rows, context);
    }

    private static Batch withError(Batch row, @Nullable String error) {
        return row.beside(Batch.of(1, JavaValues.toConstant(DataType.VARCHAR, error, 1)))
                .copy();
    }

    private static Vector unlessFailed(Vector[] pair, int size) {
        Selection failed = Selection.where(pair[1].nulls(), false, size);
        if (failed.count() > 0) {
            String[] error = pair[1].asBytes().string(failed.positions()[0]).split(":", 2);
            throw new VateriteException(ErrorCode.valueOf(error[0]), error[1]);
        }
        return pair[0];
    }
}
