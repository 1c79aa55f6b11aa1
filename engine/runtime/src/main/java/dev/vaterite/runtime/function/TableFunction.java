package dev.vaterite.runtime.function;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.Vector;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;

/**
 * A function that gives rows for each input row, in FROM or LATERAL.
 *
 * @param outer whether an input row that gives none is kept, with NULLs
 */
public record TableFunction(Manual manual, boolean outer, Binder binder) implements SqlFunction {
    /** Chooses an overload, or throws TYPE_MISMATCH. Given its own parameter types, it must choose the same again. */
    @FunctionalInterface
    public interface Binder extends Serializable {
        Bound bind(Arguments arguments);
    }

    /**
     * One overload. The caller casts each argument to its parameter type.
     *
     * @param childColumn the column that holds the children of the one VARIANT argument, if nothing else about them is
     *     read, so that paths into it can be pushed to the scan; otherwise -1
     */
    public record Bound(
            List<DataType> parameters,
            List<Field> columns,
            int childColumn,
            Function<QueryContext, Expander> newExpander) {}

    /** Computes the function for a batch. One thread uses it at a time. */
    @FunctionalInterface
    public interface Expander {
        /** The rows, in input order, in pieces of bounded size. */
        Iterator<Expansion> expand(Vector[] arguments, int size);
    }

    /** Some output rows, which may load lazily, and for each the input row that it came from. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Expansion(Batch rows, int[] parents) {}
}
