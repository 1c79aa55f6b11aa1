package dev.vaterite.runtime.library.scalar.math;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.library.cast.Casts;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;

/** The five arithmetic operators, and their errors. */
enum Operation {
    ADD("+"),
    SUBTRACT("-"),
    MULTIPLY("*"),
    DIVIDE("/"),
    REMAINDER("%");

    private final String symbol;

    Operation(String symbol) {
        this.symbol = symbol;
    }

    boolean divides() {
        return this == DIVIDE || this == REMAINDER;
    }

    static VateriteException divisionByZero() {
        return new VateriteException(ErrorCode.DIVISION_BY_ZERO, "division by zero");
    }

    VateriteException overflow(Vector[] operands, int row, DataType result, QueryContext context) {
        return new VateriteException(
                ErrorCode.NUMERIC_OVERFLOW,
                Casts.describe(operands[0], row, context) + " " + symbol + " "
                        + Casts.describe(operands[1], row, context) + " would overflow " + result);
    }
}
