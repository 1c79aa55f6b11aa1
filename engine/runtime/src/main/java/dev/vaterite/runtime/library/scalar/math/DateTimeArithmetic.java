package dev.vaterite.runtime.library.scalar.math;

import dev.vaterite.runtime.function.Arguments;
import dev.vaterite.runtime.function.ScalarFunction;
import dev.vaterite.runtime.library.cast.TypeRules;
import dev.vaterite.runtime.library.define.RowKernels;
import dev.vaterite.runtime.library.define.Signature;
import dev.vaterite.runtime.library.time.Unit;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.variant.ShortestDecimal;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The arithmetic operators on dates, times, timestamps and intervals. */
final class DateTimeArithmetic {
    private DateTimeArithmetic() {}

    static ScalarFunction.@Nullable Bound bind(Operation operation, Arguments arguments) {
        DataType left =
                arguments.type(0).is(Kind.NULL) ? partner(operation, arguments.type(1), true) : arguments.type(0);
        DataType right = arguments.type(1).is(Kind.NULL) ? partner(operation, left, false) : arguments.type(1);
        if (operation == Operation.ADD || operation == Operation.SUBTRACT) {
            if (TypeRules.isInterval(left) && left.equals(right)) {
                return new ScalarFunction.Bound(
                        List.of(left, right), left, context -> new LongArithmetic(operation, left, context));
            }
            if (operation == Operation.SUBTRACT && (TypeRules.isDateTime(right) || right.is(Kind.VARCHAR))) {
                return bindDifference(TypeRules.find(List.of(left, right)));
            }
            boolean swapped = operation == Operation.ADD && (!isPoint(left) || left.is(Kind.TIME) && isPoint(right));
            return swapped
                    ? bindShift(right, left, arguments.constant(0), 1, 1)
                    : bindShift(left, right, arguments.constant(1), 0, operation == Operation.ADD ? 1 : -1);
        }
        boolean swapped = operation == Operation.MULTIPLY && !TypeRules.isInterval(left);
        return operation == Operation.REMAINDER
                ? null
                : bindScaling(operation, swapped ? right : left, swapped ? left : right, swapped ? 1 : 0);
    }

    private static boolean isPoint(DataType type) {
        return TypeRules.isDateTime(type) || type.is(Kind.VARCHAR);
    }

    /** The type that a bare NULL or a parameter takes beside another operand. */
    private static DataType partner(Operation operation, DataType other, boolean first) {
        if (operation != Operation.ADD && operation != Operation.SUBTRACT) {
            return DataType.DOUBLE;
        }
        if (TypeRules.isInterval(other)) {
            return first ? DataType.TIMESTAMP : other;
        }
        return first && operation == Operation.SUBTRACT
                ? other
                : other.is(Kind.DATE) ? DataType.BIGINT : DataType.INTERVAL_MICROS;
    }

    private static ScalarFunction.@Nullable Bound bindDifference(@Nullable DataType type) {
        if (type == null || !TypeRules.isDateTime(type)) {
            return null;
        }
        DataType result = type.is(Kind.DATE) ? DataType.BIGINT : DataType.INTERVAL_MICROS;
        long perMicro = type.precision() == 9 ? 1000 : 1;
        return bound(type, type, 0, result, call -> Math.subtractExact(call.getLong(0), call.getLong(1)) / perMicro);
    }

    /** A point in time, which is argument {@code at}, moved by the other. */
    private static ScalarFunction.@Nullable Bound bindShift(
            DataType point, DataType amount, @Nullable Object constant, int at, int sign) {
        if ((point.is(Kind.DATE) || point.equals(DataType.TIMESTAMP)) && amount.is(Kind.TIME) && sign > 0) {
            return bound(
                    DataType.TIMESTAMP,
                    amount,
                    at,
                    DataType.TIMESTAMP,
                    call -> Math.addExact(call.getLong(at), call.getLong(1 - at) / 1000));
        }

        Unit unit = amount.is(Kind.INTERVAL_MONTHS)
                ? Unit.MONTH
                : amount.is(Kind.INTERVAL_MICROS)
                        ? Unit.MICROSECOND
                        : amount.kind().isInteger() && point.is(Kind.DATE) ? Unit.DAY : null;
        if (unit == null || !isPoint(point) || point.is(Kind.TIME) && unit == Unit.MONTH) {
            return null;
        }
        boolean wholeDays = unit != Unit.MICROSECOND
                || constant instanceof Duration duration && duration.equals(Duration.ofDays(duration.toDays()));
        DataType type = point.is(Kind.VARCHAR) || point.is(Kind.DATE) && !wholeDays ? DataType.TIMESTAMP : point;
        boolean sameUnit = unit == Unit.MICROSECOND ? type.kind().isTimestamp() && !type.isNanos() : unit == Unit.DAY;
        if (sameUnit) {
            Operation operation = sign > 0 ? Operation.ADD : Operation.SUBTRACT;
            return new ScalarFunction.Bound(
                    at == 0 ? List.of(type, amount) : List.of(amount, type),
                    type,
                    context -> new LongArithmetic(operation, type, context));
        }
        return bound(
                type,
                amount,
                at,
                type,
                call -> unit.add(type, call.getLong(at), Math.multiplyExact(call.getLong(1 - at), sign), call.zone()));
    }

    private static ScalarFunction.@Nullable Bound bindScaling(
            Operation operation, DataType interval, DataType factor, int at) {
        if (!TypeRules.isInterval(interval) || !factor.kind().isNumber() && !factor.is(Kind.VARIANT)) {
            return null;
        }
        boolean whole = factor.kind().isInteger();
        return bound(interval, whole ? DataType.BIGINT : DataType.DOUBLE, at, interval, call -> {
            BigDecimal length = BigDecimal.valueOf(call.getLong(at));
            BigDecimal by =
                    whole ? BigDecimal.valueOf(call.getLong(1 - at)) : ShortestDecimal.of(call.getDouble(1 - at));
            if (operation == Operation.DIVIDE && by.signum() == 0) {
                throw Operation.divisionByZero();
            }
            BigDecimal scaled = operation == Operation.DIVIDE
                    ? length.divide(by, 0, RoundingMode.HALF_UP)
                    : length.multiply(by).setScale(0, RoundingMode.HALF_UP);
            return interval.is(Kind.INTERVAL_MONTHS) ? scaled.intValueExact() : scaled.longValueExact();
        });
    }

    private static ScalarFunction.Bound bound(
            DataType main, DataType other, int at, DataType result, Signature.LongBody body) {
        return new ScalarFunction.Bound(
                at == 0 ? List.of(main, other) : List.of(other, main),
                result,
                context -> RowKernels.ofLongs(result, context, body));
    }
}
