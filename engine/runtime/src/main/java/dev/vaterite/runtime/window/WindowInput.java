package dev.vaterite.runtime.window;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.expression.Projection;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.ConstantVector;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.Vector;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** One thread's view of the sorted rows. Every expression that a call needs was computed before the sort. */
final class WindowInput {
    private final Map<Expr, Integer> columns;
    private final RowReader reader;
    private final QueryContext context;

    /** {@code columns} says where each expression is kept, unless it is a literal. */
    WindowInput(Map<Expr, Integer> columns, RowReader reader, QueryContext context) {
        this.columns = columns;
        this.reader = reader;
        this.context = context;
    }

    QueryContext context() {
        return context;
    }

    /** The values of one expression. */
    Operand operand(Expr expression) {
        if (expression instanceof Expr.Literal) {
            Vector value = Projection.constant(expression, context);
            return (positions, count) -> new ConstantVector(value, count);
        }
        return column(Objects.requireNonNull(columns.get(expression)));
    }

    Operand column(int column) {
        return (positions, count) -> reader.gather(column, positions, count);
    }

    /** The first columns, each read when it is used. */
    Batch rows(List<DataType> types, int[] positions, int count) {
        return Batch.lazy(
                count,
                types.size(),
                (column, wanted) -> wanted.count() == 0
                        ? ConstantVector.ofNull(types.get(column), 0)
                        : column(column).at(positions, wanted));
    }

    @FunctionalInterface
    interface Operand {
        /** The values at the first {@code count} positions, of which there is at least one. */
        Vector at(int[] positions, int count);

        default Vector at(int[] positions, Selection wanted) {
            return at(wanted.pick(positions), wanted.count());
        }

        default Vector at(Places places) {
            return at(places.positions, places.count);
        }
    }
}
