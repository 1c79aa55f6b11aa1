package dev.vaterite.runtime.library.scalar.math;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.function.Kernel;
import dev.vaterite.runtime.library.number.Divisor;
import dev.vaterite.runtime.library.number.ExactColumn;
import dev.vaterite.runtime.library.number.UnscaledLongs;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.ConstantVector;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.Nulls;
import dev.vaterite.runtime.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Arithmetic whose operands and result are longs in one unit. The loops only note that something overflowed, which may be
 * a value under a NULL; the rows are then checked one by one.
 */
final class LongArithmetic implements Kernel {
    private final Operation operation;
    private final DataType type;
    private final QueryContext context;

    /** For each operand, the last constant repeated, so that one loop serves constants too. */
    private final long[][] repeated = {{}, {}};

    LongArithmetic(Operation operation, DataType type, QueryContext context) {
        this.operation = operation;
        this.type = type;
        this.context = context;
    }

    @Override
    public Vector apply(Vector[] operands, int size) {
        long[] left = values(operands, 0);
        long[] right = values(operands, 1);
        long[] results = new long[size];
        boolean[] nulls = Nulls.any(operands, size);
        boolean sound = switch (operation) {
            case ADD -> add(left, right, results);
            case SUBTRACT -> subtract(left, right, results);
            case MULTIPLY -> multiply(left, right, results);
            case DIVIDE -> divide(left, right, results);
            case REMAINDER ->
                size > 0 && operands[1] instanceof ConstantVector && right[0] >= Divisor.LEAST
                        ? remainder(left, right[0], results)
                        : remainder(left, right, results);
        };
        if (!sound || !staysWithinType(results)) {
            for (int row = 0; row < size; row++) {
                if ((nulls == null || !nulls[row]) && overflows(left[row], right[row], results[row])) {
                    throw operation.overflow(operands, row, type, context);
                }
            }
        }
        return new LongVector(type, size, results, nulls);
    }

    private long[] values(Vector[] operands, int index) {
        if (!(operands[index] instanceof ConstantVector constant) || constant.size() == 0) {
            return operands[index].asLongs().values();
        }
        long value = constant.value().asLongs().values()[0];
        if (repeated[index].length < constant.size() || repeated[index][0] != value) {
            repeated[index] = new long[constant.size()];
            Arrays.fill(repeated[index], value);
        }
        return repeated[index];
    }

    private boolean staysWithinType(long[] results) {
        // A decimal result has all the digits that its operands can give it.
        return type.is(Kind.DECIMAL)
                || ExactColumn.greatest(type) == Long.MAX_VALUE
                || UnscaledLongs.within(results, results.length, ExactColumn.least(type), ExactColumn.greatest(type));
    }

    private boolean overflows(long left, long right, long result) {
        if (operation.divides() && right == 0) {
            throw Operation.divisionByZero();
        }
        boolean wrapped = switch (operation) {
            case ADD -> ((left ^ result) & (right ^ result)) < 0;
            case SUBTRACT -> ((left ^ right) & (left ^ result)) < 0;
            case MULTIPLY -> Math.multiplyHigh(left, right) != result >> 63;
            case DIVIDE -> left == Long.MIN_VALUE && right == -1;
            case REMAINDER -> false;
        };
        return wrapped || result < ExactColumn.least(type) || result > ExactColumn.greatest(type);
    }

    /** Sums, differences or products of values in one unit; null if one of them overflows a long. */
    static long @Nullable [] combine(Operation operation, long @Nullable [] left, long @Nullable [] right, int size) {
        if (left == null || right == null || operation.divides()) {
            return null;
        }
        long[] results = new long[size];
        boolean sound = operation == Operation.MULTIPLY
                ? multiply(left, right, results)
                : operation == Operation.ADD ? add(left, right, results) : subtract(left, right, results);
        return sound ? results : null;
    }

    private static boolean add(long[] left, long[] right, long[] results) {
        long wrapped = 0;
        for (int row = 0; row < results.length; row++) {
            long sum = left[row] + right[row];
            wrapped |= (left[row] ^ sum) & (right[row] ^ sum);
            results[row] = sum;
        }
        return wrapped >= 0;
    }

    private static boolean subtract(long[] left, long[] right, long[] results) {
        long wrapped = 0;
        for (int row = 0; row < results.length; row++) {
            long difference = left[row] - right[row];
            wrapped |= (left[row] ^ right[row]) & (left[row] ^ difference);
            results[row] = difference;
        }
        return wrapped >= 0;
    }

    private static boolean multiply(long[] left, long[] right, long[] results) {
        long lost = 0;
        for (int row = 0; row < results.length; row++) {
            long product = left[row] * right[row];
            lost |= Math.multiplyHigh(left[row], right[row]) ^ product >> 63;
            results[row] = product;
        }
        return lost == 0;
    }

    private static boolean divide(long[] left, long[] right, long[] results) {
        boolean sound = true;
        for (int row = 0; row < results.length; row++) {
            sound &= right[row] != 0 & left[row] != Long.MIN_VALUE;
            results[row] = right[row] == 0 ? 0 : left[row] / right[row];
        }
        return sound;
    }

    private static boolean remainder(long[] left, long[] right, long[] results) {
        boolean sound = true;
        for (int row = 0; row < results.length; row++) {
            sound &= right[row] != 0;
            results[row] = right[row] == 0 ? 0 : left[row] % right[row];
        }
        return sound;
    }

    private static boolean remainder(long[] left, long constant, long[] results) {
        Divisor divisor = new Divisor(constant);
        for (int row = 0; row < results.length; row++) {
            long value = left[row];
            results[row] = value < 0 ? value % constant : value - divisor.into(value) * constant;
        }
        return true;
    }
}
