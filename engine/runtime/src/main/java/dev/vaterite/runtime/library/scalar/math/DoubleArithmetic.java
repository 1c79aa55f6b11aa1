package dev.vaterite.runtime.library.scalar.math;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.DoubleVector;
import dev.vaterite.runtime.vector.Nulls;
import dev.vaterite.runtime.vector.Vector;
import java.util.Arrays;

/** Arithmetic as IEEE 754 has it, except that dividing by zero is an error. */
final class DoubleArithmetic {
    private static final int FRACTION_BITS = 52;

    private DoubleArithmetic() {}

    static Vector apply(Operation operation, Vector[] operands, int size) {
        double[] left = operands[0].asDoubles().values();
        double[] right = operands[1].asDoubles().values();
        boolean[] nulls = Nulls.any(operands, size);
        for (int row = 0; operation.divides() && row < size; row++) {
            if (right[row] == 0 && (nulls == null || !nulls[row])) {
                throw Operation.divisionByZero();
            }
        }
        double[] results = new double[size];
        switch (operation) {
            case ADD -> {
                for (int row = 0; row < size; row++) {
                    results[row] = left[row] + right[row];
                }
            }
            case SUBTRACT -> {
                for (int row = 0; row < size; row++) {
                    results[row] = left[row] - right[row];
                }
            }
            case MULTIPLY -> {
                for (int row = 0; row < size; row++) {
                    results[row] = left[row] * right[row];
                }
            }
            case DIVIDE -> {
                for (int row = 0; row < size; row++) {
                    results[row] = left[row] / right[row];
                }
            }
            case REMAINDER -> Arrays.setAll(results, row -> remainder(left[row], right[row]));
        }
        DataType type = operands[0].type();
        if (type.is(Kind.REAL)) {
            Arrays.setAll(results, row -> (float) results[row]);
        }
        return new DoubleVector(type, size, results, nulls);
    }

    /** Java's {@code %}, which is slow. The significands' products overflow, but their difference is small and so exact. */
    private static double remainder(double dividend, double divisor) {
        int exponent = Math.getExponent(divisor);
        int shift = Math.getExponent(dividend) - exponent;
        if (shift < 0 && exponent <= Double.MAX_EXPONENT) {
            return dividend;
        }
        if (shift < 0 || shift >= FRACTION_BITS || Math.abs(exponent) > Double.MAX_EXPONENT - FRACTION_BITS - 1) {
            return dividend % divisor;
        }
        long unit = significand(divisor);
        long rest = (significand(dividend) << shift) - unit * (long) Math.abs(dividend / divisor);
        double lastPlace =
                Double.longBitsToDouble((long) (exponent - FRACTION_BITS + Double.MAX_EXPONENT) << FRACTION_BITS);
        // The quotient may have been rounded up to a whole number.
        return Math.copySign(lastPlace * (double) (rest < 0 ? rest + unit : rest), dividend);
    }

    private static long significand(double value) {
        return Double.doubleToRawLongBits(value) & (1L << FRACTION_BITS) - 1 | 1L << FRACTION_BITS;
    }
}
