package dev.vaterite.runtime.function;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.type.DataType;
import java.io.Serializable;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A function of one row. */
public record ScalarFunction(Manual manual, Volatility volatility, Binder binder) implements SqlFunction {
    /** For how long the same arguments give the same result. */
    public enum Volatility {
        /** Always, in one time zone. */
        IMMUTABLE,
        /** Within a statement, like {@code now()}. */
        STABLE,
        VOLATILE
    }

    /**
     * Chooses an overload, or throws TYPE_MISMATCH. Given its own parameter types, it must choose the same again, even if
     * the optimiser has meanwhile made constants of some arguments.
     */
    @FunctionalInterface
    public interface Binder extends Serializable {
        Bound bind(Arguments arguments);
    }

    /** One overload. The caller casts each argument to its parameter type. */
    public record Bound(List<DataType> parameters, DataType result, Function<QueryContext, Kernel> newKernel) {}

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ScalarFunction function && name().equals(function.name());
    }

    @Override
    public int hashCode() {
        return name().hashCode();
    }
}
