package dev.vaterite.runtime.library.scalar.math;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.function.Kernel;
import dev.vaterite.runtime.function.ScalarFunction;
import dev.vaterite.runtime.library.define.Call;
import dev.vaterite.runtime.library.define.RowKernels;
import dev.vaterite.runtime.library.number.VariantNumber;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.BytesVectorBuilder;
import dev.vaterite.runtime.vector.DoubleVectorBuilder;
import dev.vaterite.runtime.vector.VariantVector;
import dev.vaterite.variant.VariantBytes;
import java.util.List;

/** Exact arithmetic on uncast variants. A variant null gives NULL. */
final class VariantArithmetic {
    /** Changes a number in place, given the call that it is the first argument of. */
    @FunctionalInterface
    interface Change {
        /** False makes the result NULL. */
        boolean apply(VariantNumber number, Call call);
    }

    private VariantArithmetic() {}

    static ScalarFunction.Bound bind(Operation operation) {
        List<DataType> operands = List.of(DataType.VARIANT, DataType.VARIANT);
        if (operation == Operation.DIVIDE) {
            return new ScalarFunction.Bound(operands, DataType.DOUBLE, VariantArithmetic::quotient);
        }
        return new ScalarFunction.Bound(operands, DataType.VARIANT, context -> {
            VariantNumber right = new VariantNumber();
            return kernel(context, (left, call) -> read(call, 1, right) && combine(operation, left, right));
        });
    }

    private static Kernel quotient(QueryContext context) {
        VariantNumber left = new VariantNumber();
        VariantNumber right = new VariantNumber();
        return RowKernels.of(context, size -> new DoubleVectorBuilder(DataType.DOUBLE, size), (call, results) -> {
            if (read(call, 0, left) && read(call, 1, right)) {
                results.appendDouble(left.toDouble() / checkDivisor(right).toDouble());
            }
        });
    }

    private static boolean combine(Operation operation, VariantNumber left, VariantNumber right) {
        switch (operation) {
            case ADD -> left.add(right);
            case SUBTRACT -> left.subtract(right);
            case MULTIPLY -> left.multiply(right);
            default -> left.remainder(checkDivisor(right));
        }
        return true;
    }

    private static VariantNumber checkDivisor(VariantNumber divisor) {
        if (divisor.toDouble() == 0) {
            throw Operation.divisionByZero();
        }
        return divisor;
    }

    private static boolean read(Call call, int index, VariantNumber into) {
        VariantVector variants = (VariantVector) call.vector(index);
        return into.read(variants.data(), variants.position(call.position(index)));
    }

    /** A kernel whose first argument and result are variants. */
    static Kernel kernel(QueryContext context, Change change) {
        VariantNumber number = new VariantNumber();
        Kernel encoded =
                RowKernels.of(context, size -> new BytesVectorBuilder(DataType.VARBINARY, size), (call, results) -> {
                    if (read(call, 0, number) && change.apply(number, call)) {
                        results.commit(number.write(results.reserve(VariantBytes.MAX_SCALAR_SIZE), results.position())
                                - results.position());
                    }
                });
        return (arguments, size) ->
                VariantVector.ofScalars(encoded.apply(arguments, size).asBytes());
    }
}
