package dev.vaterite.runtime.library.scalar.math;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.function.Kernel;
import dev.vaterite.runtime.function.ScalarFunction;
import dev.vaterite.runtime.library.cast.Casts;
import dev.vaterite.runtime.library.cast.TypeRules;
import dev.vaterite.runtime.library.number.ExactColumn;
import dev.vaterite.runtime.library.number.Int128;
import dev.vaterite.runtime.library.number.UnscaledLongs;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Storage;
import dev.vaterite.runtime.vector.Nulls;
import dev.vaterite.runtime.vector.Vector;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Arithmetic on decimals, in longs while a batch fits them and else in 128 bits. Only a row with an intermediate value beyond them needs a BigDecimal. */
final class DecimalArithmetic implements Kernel {
    /** The places that a quotient has, at least, and that it keeps however many whole digits it may need. */
    private static final int QUOTIENT_SCALE = 12;

    /** The places that a product keeps however many whole digits it may need. */
    private static final int PRODUCT_SCALE = 18;

    private final Operation operation;
    private final DataType type;
    private final QueryContext context;
    private final int leftScale;
    private final int rightScale;
    private final Int128 left = new Int128();
    private final Int128 right = new Int128();

    private DecimalArithmetic(
            Operation operation, DataType first, DataType second, DataType type, QueryContext context) {
        this.operation = operation;
        this.type = type;
        this.context = context;
        this.leftScale = first.scale();
        this.rightScale = second.scale();
    }

    static ScalarFunction.Bound bind(Operation operation, DataType first, DataType second) {
        DataType type = resultType(operation, first, second);
        return new ScalarFunction.Bound(List.of(first, second), type, context -> {
            boolean inLongs = type.storage() == Storage.LONG
                    && (operation == Operation.ADD
                            || operation == Operation.SUBTRACT
                            || operation == Operation.MULTIPLY);
            if (!inLongs) {
                return new DecimalArithmetic(operation, first, second, type, context);
            }
            Kernel longs = new LongArithmetic(operation, type, context);
            if (operation == Operation.MULTIPLY) {
                return longs;
            }
            UnaryOperator<Vector> alignFirst = Casts.function(first, type, false, context);
            UnaryOperator<Vector> alignSecond = Casts.function(second, type, false, context);
            return (operands, size) ->
                    longs.apply(new Vector[] {alignFirst.apply(operands[0]), alignSecond.apply(operands[1])}, size);
        });
    }

    private static DataType resultType(Operation operation, DataType first, DataType second) {
        int firstWhole = TypeRules.wholeDigits(first);
        int secondWhole = TypeRules.wholeDigits(second);
        int scale = Math.max(first.scale(), second.scale());
        return switch (operation) {
            case ADD, SUBTRACT -> TypeRules.decimal(Math.max(firstWhole, secondWhole) + 1, scale, scale);
            case MULTIPLY ->
                TypeRules.decimal(
                        firstWhole + secondWhole, first.scale() + second.scale(), Math.max(scale, PRODUCT_SCALE));
            case DIVIDE ->
                TypeRules.decimal(
                        firstWhole + second.scale(),
                        Math.max(QUOTIENT_SCALE, first.scale() + second.precision() + 1),
                        Math.max(first.scale(), QUOTIENT_SCALE));
            case REMAINDER -> TypeRules.decimal(Math.min(firstWhole, secondWhole), scale, scale);
        };
    }

    @Override
    public Vector apply(Vector[] operands, int size) {
        boolean[] nulls = Nulls.any(operands, size);
        Vector results = inLongs(operation, operands, type, nulls);
        return results != null ? results : inHalves(operands, size, nulls);
    }

    /** The results for exact operands, or null unless they and the results all fit longs at the scale of a type. */
    static @Nullable Vector inLongs(Operation operation, Vector[] operands, DataType type, boolean @Nullable [] nulls) {
        int size = operands[0].size();
        int first = operands[0].type().scale();
        int second = operands[1].type().scale();
        boolean multiplies = operation == Operation.MULTIPLY;
        if (operation.divides() || multiplies && type.scale() != first + second) {
            return null;
        }
        long[] results = LongArithmetic.combine(
                operation,
                aligned(operands[0], multiplies ? 0 : type.scale() - first),
                aligned(operands[1], multiplies ? 0 : type.scale() - second),
                size);
        return UnscaledLongs.toVector(type, results, size, nulls);
    }

    private static long @Nullable [] aligned(Vector operand, int digits) {
        return UnscaledLongs.shift(UnscaledLongs.of(operand), operand.size(), digits, RoundingMode.HALF_UP);
    }

    private Vector inHalves(Vector[] operands, int size, boolean @Nullable [] nulls) {
        ExactColumn lefts = ExactColumn.of(operands[0]);
        ExactColumn rights = ExactColumn.of(operands[1]);
        ExactColumn results = ExactColumn.allocate(type, size);
        for (int row = 0; row < size; row++) {
            if (nulls != null && nulls[row]) {
                continue;
            }
            lefts.read(row, left);
            if (rights.read(row, right).isZero() && operation.divides()) {
                throw Operation.divisionByZero();
            }
            boolean computed = compute()
                    || computeWide(
                            lefts.read(row, left).toBigDecimal(leftScale),
                            rights.read(row, right).toBigDecimal(rightScale));
            if (!computed || !results.write(row, left)) {
                throw operation.overflow(operands, row, type, context);
            }
        }
        return results.toVector(size, nulls);
    }

    /** Leaves the result in {@link #left}, or tells that 128 bits were not enough. */
    private boolean compute() {
        int scale = type.scale();
        if (operation == Operation.MULTIPLY) {
            return left.multiply(right) && left.shift(scale - leftScale - rightScale);
        }
        if (operation == Operation.DIVIDE) {
            if (!left.shift(scale - leftScale + rightScale)
                    || !hasShortDivisor()
                    || !left.multiply(Long.signum(right.low()))) {
                return false;
            }
            left.divideRounded(Math.abs(right.low()));
            return true;
        }
        if (!left.shift(scale - leftScale) || !right.shift(scale - rightScale)) {
            return false;
        }
        if (operation != Operation.REMAINDER) {
            return (operation == Operation.ADD || right.multiply(-1)) && left.add(right.high(), right.low());
        }
        if (hasShortDivisor()) {
            left.set(left.divide(Math.abs(right.low())));
        }
        return hasShortDivisor();
    }

    private boolean hasShortDivisor() {
        return right.isLong() && right.low() != Long.MIN_VALUE;
    }

    private boolean computeWide(BigDecimal first, BigDecimal second) {
        BigDecimal exact = switch (operation) {
            case ADD -> first.add(second);
            case SUBTRACT -> first.subtract(second);
            case MULTIPLY -> first.multiply(second);
            case DIVIDE -> first.divide(second, type.scale(), RoundingMode.HALF_UP);
            case REMAINDER -> first.remainder(second);
        };
        return left.setRounded(exact, type.scale());
    }
}
