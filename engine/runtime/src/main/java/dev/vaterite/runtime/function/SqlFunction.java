package dev.vaterite.runtime.function;

import java.io.Serializable;

/** A function or operator, with all its overloads under one name. */
public sealed interface SqlFunction extends Serializable permits ScalarFunction, AggregateFunction, TableFunction {
    Manual manual();

    default String name() {
        return manual().name();
    }
}
