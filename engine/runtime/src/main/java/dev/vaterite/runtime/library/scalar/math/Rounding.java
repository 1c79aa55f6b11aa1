package dev.vaterite.runtime.library.scalar.math;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.function.Arguments;
import dev.vaterite.runtime.function.Kernel;
import dev.vaterite.runtime.function.ScalarFunction;
import dev.vaterite.runtime.library.cast.TypeRules;
import dev.vaterite.runtime.library.define.Call;
import dev.vaterite.runtime.library.define.Parameter;
import dev.vaterite.runtime.library.define.RowKernels;
import dev.vaterite.runtime.library.number.ExactColumn;
import dev.vaterite.runtime.library.number.Int128;
import dev.vaterite.runtime.library.number.UnscaledLongs;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.ConstantVector;
import dev.vaterite.runtime.vector.Int128VectorBuilder;
import dev.vaterite.runtime.vector.LongVectorBuilder;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.runtime.vector.VectorBuilder;
import dev.vaterite.variant.ShortestDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rounds numbers of every type to a number of places. A double counts as its shortest decimal. */
final class Rounding {
    /** Beyond every digit that a double has, on either side of the point. */
    private static final int MOST_PLACES = 400;

    /** The type of a number of places that is not a literal. Folding it then cannot change the result's type. */
    private static final DataType COMPUTED_PLACES = DataType.decimal(DataType.MAX_LONG_DIGITS, 0);

    private Rounding() {}

    static ScalarFunction.@Nullable Bound bind(Arguments arguments, RoundingMode mode) {
        int count = arguments.count();
        if (count < 1
                || count > 2
                || Parameter.NUMBER.accept(arguments.type(0)) == null
                || Parameter.INTEGER.accept(arguments.type(count - 1)) == null && count == 2) {
            return null;
        }
        DataType type = arguments.type(0).is(Kind.NULL) ? DataType.DOUBLE : arguments.type(0);
        Object places = count == 1 ? Long.valueOf(0) : arguments.constant(1);
        int scale = places instanceof Long fixed ? (int) Math.max(0, Math.min(fixed, type.scale())) : type.scale();
        DataType result =
                type.is(Kind.DECIMAL) ? TypeRules.decimal(TypeRules.wholeDigits(type) + 1, scale, scale) : type;
        List<DataType> parameters = count == 1
                ? List.of(type)
                : List.of(type, places instanceof Long ? arguments.type(1) : COMPUTED_PLACES);
        return new ScalarFunction.Bound(parameters, result, context -> switch (type.storage()) {
            case VARIANT ->
                VariantArithmetic.asItsType(
                        VariantArithmetic.kernel(context, (number, call) -> {
                            number.round(places(call), mode);
                            return true;
                        }),
                        arguments,
                        typed -> bind(typed, mode),
                        context);
            case DOUBLE ->
                RowKernels.ofDoubles(
                        type,
                        context,
                        call -> type.is(Kind.REAL)
                                ? (float) round(ShortestDecimal.widen((float) call.getDouble(0)), places(call), mode)
                                : round(call.getDouble(0), places(call), mode));
            default -> inLongs(result, mode, ofExactNumbers(result, mode, context));
        });
    }

    private static int places(Call call) {
        return places(call.getLong(1, 0));
    }

    private static int places(long asked) {
        return (int) Math.max(-MOST_PLACES, Math.min(MOST_PLACES, asked));
    }

    private static double round(double value, int places, RoundingMode mode) {
        if (!Double.isFinite(value)) {
            return value;
        }
        if (places == 0 && mode != RoundingMode.HALF_UP) {
            boolean up = mode == RoundingMode.CEILING || mode == RoundingMode.DOWN && value < 0;
            return mode == RoundingMode.HALF_EVEN ? Math.rint(value) : up ? Math.ceil(value) : Math.floor(value);
        }
        Int128 rounded = new Int128();
        if (mode == RoundingMode.HALF_UP
                && places >= 0
                && places <= DataType.MAX_LONG_DIGITS
                && rounded.setRounded(value, places)) {
            return rounded.toDouble(places);
        }
        return Double.parseDouble(
                ShortestDecimal.of(value).setScale(places, mode).toString());
    }

    /** Rounds whole columns to a constant number of places, if their values fit longs. */
    private static Kernel inLongs(DataType result, RoundingMode mode, Kernel eachRow) {
        return (arguments, size) -> {
            Vector numbers = arguments[0];
            int scale = numbers.type().scale();
            int places = 0;
            if (arguments.length > 1) {
                if (!(arguments[1] instanceof ConstantVector constant) || constant.isNull(0)) {
                    return eachRow.apply(arguments, size);
                }
                places = Math.min(places(constant.value().asLongs().values()[0]), scale);
            }
            long[] kept = UnscaledLongs.shift(UnscaledLongs.of(numbers), size, places - scale, mode);
            Vector rounded = UnscaledLongs.toVector(
                    result,
                    UnscaledLongs.shift(kept, size, result.scale() - places, mode),
                    size,
                    numbers.flat().nulls());
            return rounded == null ? eachRow.apply(arguments, size) : rounded;
        };
    }

    private static Kernel ofExactNumbers(DataType result, RoundingMode mode, QueryContext context) {
        Int128 value = new Int128();
        ExactColumn checked = ExactColumn.allocate(result, 1);
        return RowKernels.of(result, context, VectorBuilder.class, (call, results) -> {
            int scale = call.type(0).scale();
            int places = Math.min(places(call), scale);
            drop(ExactColumn.of(call.vector(0)).read(call.position(0), value), scale - places, mode);
            if (!value.shift(result.scale() - places) || !checked.write(0, value)) {
                throw new ArithmeticException();
            }
            if (results instanceof LongVectorBuilder longs) {
                longs.appendLong(value.low());
            } else {
                ((Int128VectorBuilder) results).appendInt128(value.high(), value.low());
            }
        });
    }

    /** Rounds away a value's last digits. */
    private static void drop(Int128 value, int digits, RoundingMode mode) {
        if (mode == RoundingMode.HALF_UP) {
            value.shift(-digits);
        } else if (mode == RoundingMode.HALF_EVEN || digits > DataType.MAX_LONG_DIGITS) {
            value.set(value.toBigDecimal(digits).setScale(0, mode).unscaledValue());
        } else {
            int side = Long.signum(value.divide(Int128.tenTo(digits)));
            if (side > 0 && mode == RoundingMode.CEILING || side < 0 && mode == RoundingMode.FLOOR) {
                value.add(side >> 1, side);
            }
        }
    }
}
