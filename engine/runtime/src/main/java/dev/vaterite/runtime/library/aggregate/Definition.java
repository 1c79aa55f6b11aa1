package dev.vaterite.runtime.library.aggregate;

import dev.vaterite.runtime.function.Accumulator;
import dev.vaterite.runtime.function.AggregateFunction;
import dev.vaterite.runtime.function.Arguments;
import dev.vaterite.runtime.function.Manual;
import dev.vaterite.runtime.library.define.Mismatch;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.io.Serializable;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An aggregate on its way from its manual to its overloads. */
record Definition(Manual manual, boolean orderSensitive) {
    /** {@code names} are the name and then its aliases, with spaces between. The example is a call over {@code rows}. */
    static Definition of(String names, String parameters, String description, String call, String rows, String result) {
        List<String> all = List.of(names.split(" "));
        String example =
                "SELECT " + call + " FROM (VALUES " + rows + ") AS t (" + (rows.startsWith("(") ? "x, y" : "x") + ")";
        return new Definition(
                new Manual(
                        all.get(0),
                        all.subList(1, all.size()),
                        "Aggregate",
                        all.get(0) + "(" + parameters + ")",
                        description,
                        example,
                        result),
                false);
    }

    Definition inOrder() {
        return new Definition(manual, true);
    }

    /** Binds arguments, or gives null if their types will not do. */
    @FunctionalInterface
    interface Overloads extends Serializable {
        AggregateFunction.@Nullable Bound bind(Arguments arguments);
    }

    AggregateFunction taking(int fewest, int most, Overloads overloads) {
        String name = manual.name();
        return new AggregateFunction(manual, orderSensitive, arguments -> {
            Mismatch.checkCount(name, arguments, fewest, most);
            AggregateFunction.Bound bound = overloads.bind(arguments);
            if (bound == null) {
                throw Mismatch.of(name, arguments, "other types, so add a cast");
            }
            return bound;
        });
    }

    static AggregateFunction.Bound bound(
            List<DataType> parameters, DataType result, DataType state, Supplier<Accumulator> accumulator) {
        return new AggregateFunction.Bound(parameters, result, state, context -> accumulator.get());
    }

    /** Whether an implicit cast makes a number of it. */
    static boolean isNumeric(DataType type) {
        return type.kind().isNumber() || type.is(Kind.VARIANT) || type.is(Kind.NULL);
    }

    static boolean isBoolean(DataType type) {
        return type.is(Kind.BOOLEAN) || type.is(Kind.VARIANT) || type.is(Kind.NULL);
    }

    /** An argument that must be the literal TRUE or FALSE, and is false if left out. */
    static boolean flag(Arguments arguments, int index, String name) {
        if (index >= arguments.count()) {
            return false;
        }
        if (arguments.constant(index) instanceof Boolean flag) {
            return flag;
        }
        throw new VateriteException(
                ErrorCode.TYPE_MISMATCH, "the argument " + name + " must be the literal TRUE or FALSE");
    }
}
