package dev.vaterite.runtime.function;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.type.DataType;
import java.io.Serializable;
import java.util.List;
import java.util.function.Function;

/**
 * A function of a group of rows. DISTINCT, FILTER, ORDER BY and window frames are the operators' business.
 *
 * @param orderSensitive whether the order of the rows changes the result, in which case they arrive in order
 */
public record AggregateFunction(Manual manual, boolean orderSensitive, Binder binder) implements SqlFunction {
    /** Chooses an overload, or throws TYPE_MISMATCH. Given its own parameter types, it must choose the same again. */
    @FunctionalInterface
    public interface Binder extends Serializable {
        Bound bind(Arguments arguments);
    }

    /** One overload. The caller casts each argument to its parameter type. */
    public record Bound(
            List<DataType> parameters,
            DataType result,
            DataType state,
            Function<QueryContext, Accumulator> newAccumulator) {}
}
