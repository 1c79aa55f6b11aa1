package dev.vaterite.runtime.library.scalar.math;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.function.Arguments;
import dev.vaterite.runtime.function.ScalarFunction;
import dev.vaterite.runtime.library.cast.Casts;
import dev.vaterite.runtime.library.cast.TypeRules;
import dev.vaterite.runtime.library.define.Parameter;
import dev.vaterite.runtime.library.number.ExactColumn;
import dev.vaterite.runtime.library.number.Int128;
import dev.vaterite.runtime.library.number.UnscaledLongs;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.DoubleVector;
import dev.vaterite.runtime.vector.FlatVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Negation and absolute value, which keep their argument's type. */
final class Signs {
    private Signs() {}

    /** Negates every value if {@code always}, and otherwise the negative ones. */
    static ScalarFunction.@Nullable Bound bind(Arguments arguments, boolean always) {
        if (arguments.count() != 1
                || Parameter.NUMBER.accept(arguments.type(0)) == null && !TypeRules.isInterval(arguments.type(0))) {
            return null;
        }
        DataType type = arguments.type(0).is(Kind.NULL) ? DataType.BIGINT : arguments.type(0);
        return new ScalarFunction.Bound(List.of(type), type, context -> switch (type.storage()) {
            case VARIANT ->
                VariantArithmetic.asItsType(
                        VariantArithmetic.kernel(context, (number, call) -> {
                            if (always || number.signum() < 0) {
                                number.negate();
                            }
                            return true;
                        }),
                        arguments,
                        typed -> bind(typed, always),
                        context);
            case DOUBLE -> (values, size) -> ofDoubles(values[0].asDoubles(), always);
            default -> (values, size) -> ofExactNumbers(values[0].flat(), always, context);
        });
    }

    private static Vector ofDoubles(DoubleVector input, boolean always) {
        double[] values = input.values();
        double[] results = new double[input.size()];
        for (int row = 0; row < results.length; row++) {
            results[row] = always ? -values[row] : Math.abs(values[row]);
        }
        return new DoubleVector(input.type(), results.length, results, input.nulls());
    }

    private static long @Nullable [] ofLongs(long @Nullable [] values, int size, boolean always) {
        if (values == null || !UnscaledLongs.within(values, size, -Long.MAX_VALUE, Long.MAX_VALUE)) {
            return null;
        }
        long[] results = new long[size];
        for (int row = 0; row < size; row++) {
            results[row] = always ? -values[row] : Math.abs(values[row]);
        }
        return results;
    }

    private static Vector ofExactNumbers(FlatVector input, boolean always, QueryContext context) {
        long[] signed = ofLongs(UnscaledLongs.of(input), input.size(), always);
        Vector inLongs = UnscaledLongs.toVector(input.type(), signed, input.size(), input.nulls());
        if (inLongs != null) {
            return inLongs;
        }
        ExactColumn values = ExactColumn.of(input);
        ExactColumn results = ExactColumn.allocate(input.type(), input.size());
        Int128 value = new Int128();
        for (int row = 0; row < input.size(); row++) {
            if (values.read(row, value).high() < 0 || always) {
                value.negate();
            }
            if (!results.write(row, value) && !input.isNull(row)) {
                throw new VateriteException(
                        ErrorCode.NUMERIC_OVERFLOW,
                        "negating " + Casts.describe(input, row, context) + " would overflow " + input.type());
            }
        }
        return results.toVector(input.size(), input.nulls());
    }
}
