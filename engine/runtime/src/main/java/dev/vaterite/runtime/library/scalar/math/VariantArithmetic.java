package dev.vaterite.runtime.library.scalar.math;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.function.Arguments;
import dev.vaterite.runtime.function.Kernel;
import dev.vaterite.runtime.function.ScalarFunction;
import dev.vaterite.runtime.library.cast.Casts;
import dev.vaterite.runtime.library.cast.TypeRules;
import dev.vaterite.runtime.library.cast.VariantParts;
import dev.vaterite.runtime.library.define.Call;
import dev.vaterite.runtime.library.define.Declaration;
import dev.vaterite.runtime.library.define.RowKernels;
import dev.vaterite.runtime.library.number.VariantNumber;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.BytesVectorBuilder;
import dev.vaterite.runtime.vector.ConstantVector;
import dev.vaterite.runtime.vector.Interleaving;
import dev.vaterite.runtime.vector.Nulls;
import dev.vaterite.runtime.vector.ShreddedVector;
import dev.vaterite.runtime.vector.VariantVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.VariantBytes;
import dev.vaterite.variant.VateriteException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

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
            return new ScalarFunction.Bound(
                    operands, DataType.DOUBLE, context -> onLeaves(operation, quotient(context), context));
        }
        return new ScalarFunction.Bound(operands, DataType.VARIANT, context -> {
            VariantNumber right = new VariantNumber();
            Kernel eachRow = kernel(context, (left, call) -> read(call, 1, right) && combine(operation, left, right));
            return onLeaves(operation, eachRow, context);
        });
    }

    /** Computes in columns where each operand holds one type of exact number, and the results fit longs. */
    private static Kernel onLeaves(Operation operation, Kernel eachRow, QueryContext context) {
        return (arguments, size) -> {
            Vector left = exactNumbers(arguments[0]);
            Vector right = left == null ? null : exactNumbers(arguments[1]);
            Vector results = left == null || right == null ? null : ofExactNumbers(operation, left, right, context);
            return results == null ? eachRow.apply(arguments, size) : results;
        };
    }

    /** A function of a number that is the one for its SQL type, wherever a batch has one exact type and nothing overflows. */
    static Kernel asItsType(Kernel eachRow, Arguments bound, Declaration.Overload function, QueryContext context) {
        Map<DataType, Kernel> kernels = new HashMap<>();
        return (arguments, size) -> {
            Vector numbers = exactNumbers(arguments[0]);
            if (numbers == null) {
                return eachRow.apply(arguments, size);
            }
            Kernel kernel = kernels.computeIfAbsent(numbers.type(), type -> {
                List<DataType> types = new ArrayList<>(bound.types());
                types.set(0, type);
                return Objects.requireNonNull(function.bind(new Arguments(types, bound.constants())))
                        .newKernel()
                        .apply(context);
            });
            Vector[] typed = arguments.clone();
            typed[0] = numbers;
            try {
                return new ShreddedVector(kernel.apply(typed, size), null);
            } catch (VateriteException e) {
                return eachRow.apply(arguments, size);
            }
        };
    }

    private static @Nullable Vector exactNumbers(Vector variants) {
        if (variants instanceof ConstantVector constant) {
            Vector value = exactNumbers(constant.value());
            return value == null ? null : new ConstantVector(value, variants.size());
        }
        List<VariantParts.Part> parts = VariantParts.split(variants);
        if (parts.size() != 1 || !TypeRules.isExact(parts.get(0).values().type())) {
            return null;
        }
        VariantParts.Part only = parts.get(0);
        return new Interleaving(only.values().type(), variants.size())
                .put(only.rows(), only.values())
                .build();
    }

    private static @Nullable Vector ofExactNumbers(
            Operation operation, Vector left, Vector right, QueryContext context) {
        int size = left.size();
        Vector[] operands = {left, right};
        if (operation == Operation.DIVIDE) {
            Arrays.setAll(
                    operands,
                    i -> Casts.function(operands[i].type(), DataType.DOUBLE, false, context)
                            .apply(operands[i]));
            return DoubleArithmetic.apply(operation, operands, size);
        }
        if (operation == Operation.REMAINDER
                && left.type().kind().isInteger()
                && right.type().kind().isInteger()) {
            return new ShreddedVector(
                    new LongArithmetic(operation, DataType.BIGINT, context).apply(operands, size), null);
        }
        int scale = operation == Operation.MULTIPLY
                ? left.type().scale() + right.type().scale()
                : Math.max(left.type().scale(), right.type().scale());
        if (scale > DataType.MAX_LONG_DIGITS) {
            return null;
        }
        DataType type = scale == 0 ? DataType.BIGINT : DataType.decimal(DataType.MAX_LONG_DIGITS, scale);
        Vector results = DecimalArithmetic.inLongs(operation, operands, type, Nulls.any(operands, size));
        return results == null ? null : new ShreddedVector(results, null);
    }

    private static Kernel quotient(QueryContext context) {
        VariantNumber left = new VariantNumber();
        VariantNumber right = new VariantNumber();
        return RowKernels.ofDoubles(
                DataType.DOUBLE,
                context,
                call -> read(call, 0, left) && read(call, 1, right)
                        ? left.toDouble() / checkDivisor(right).toDouble()
                        : call.giveNull());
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
        Kernel encoded = RowKernels.of(DataType.VARBINARY, context, BytesVectorBuilder.class, (call, results) -> {
            if (read(call, 0, number) && change.apply(number, call)) {
                results.commit(number.write(results.reserve(VariantBytes.MAX_SCALAR_SIZE), results.position())
                        - results.position());
            }
        });
        return (arguments, size) ->
                VariantVector.ofScalars(encoded.apply(arguments, size).asBytes());
    }
}
