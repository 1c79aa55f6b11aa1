package dev.vaterite.runtime.library.cast;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.function.Kernel;
import dev.vaterite.runtime.function.PerDictionary;
import dev.vaterite.runtime.library.number.Excerpt;
import dev.vaterite.runtime.library.time.Timeline;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.type.Storage;
import dev.vaterite.runtime.vector.ConstantVector;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.time.ZoneId;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Casts between any two types. A conversion is a function of one vector, which one thread uses at a time. */
public final class Casts {
    private Casts() {}

    /** The cast of a kernel's one argument. If it is {@code lenient}, a value that does not convert gives NULL. */
    public static Kernel kernel(DataType from, DataType to, boolean lenient, QueryContext context) {
        if (!canCast(from, to)) {
            throw new VateriteException(ErrorCode.TYPE_MISMATCH, "cannot cast " + from + " to " + to);
        }
        UnaryOperator<Vector> conversion = conversion(from, new Target(to, lenient, context));
        return (arguments, size) -> conversion.apply(arguments[0]);
    }

    /** A {@link #kernel} for use inside another, which keeps constants and dictionaries as they are. */
    public static UnaryOperator<Vector> function(DataType from, DataType to, boolean lenient, QueryContext context) {
        if (from.equals(to)) {
            return values -> values;
        }
        Kernel kernel = new PerDictionary(kernel(from, to, lenient, context));
        return values -> kernel.apply(new Vector[] {values}, values.size());
    }

    /** Casts one vector. A {@link #kernel} is faster over many. */
    public static Vector cast(Vector values, DataType to, QueryContext context) {
        return kernel(values.type(), to, false, context).apply(new Vector[] {values}, values.size());
    }

    /** One value as an error message names it. */
    public static String describe(Vector values, int row, QueryContext context) {
        String text = Excerpt.of(
                cast(values.slice(row, 1), DataType.VARCHAR, context).asBytes().string(0));
        return values.type().is(Kind.VARCHAR) ? "'" + text + "'" : text;
    }

    /** Whether the cast exists, though it may fail for some values. */
    public static boolean canCast(DataType from, DataType to) {
        Kind source = from.kind();
        if (from.equals(to) || source == Kind.NULL || to.is(Kind.VARCHAR)) {
            return true;
        }
        if (source == Kind.VARIANT || to.is(Kind.VARIANT)) {
            return source == Kind.VARIANT || hasVariantForm(from);
        }
        if (source.isNested() || to.kind().isNested()) {
            List<Field> fields = from.fields();
            return source == to.kind()
                    && fields.size() == to.fields().size()
                    && IntStream.range(0, fields.size())
                            .allMatch(i -> canCast(
                                    fields.get(i).type(), to.fields().get(i).type()));
        }
        return switch (to.kind()) {
            case NULL -> false;
            case VARBINARY, UUID -> from.storage() == Storage.BYTES;
            case DATE, TIME -> source == Kind.VARCHAR || source.isTimestamp();
            case TIMESTAMP, TIMESTAMP_TZ -> source == Kind.VARCHAR || source.isTimestamp() || source == Kind.DATE;
            case INTERVAL_MONTHS, INTERVAL_MICROS -> source == Kind.VARCHAR;
            default -> source == Kind.VARCHAR || source.isNumber() || source == Kind.BOOLEAN;
        };
    }

    static boolean hasVariantForm(DataType type) {
        return !TypeRules.isInterval(type) && type.fields().stream().allMatch(field -> hasVariantForm(field.type()));
    }

    /** Where there is no such cast, as for a kind of value inside a variant, every row fails. */
    static UnaryOperator<Vector> conversion(DataType from, Target target) {
        DataType to = target.type();
        if (from.equals(to)) {
            return input -> input;
        }
        if (from.is(Kind.NULL)) {
            return input -> ConstantVector.ofNull(to, input.size());
        }
        if (!canCast(from, to)) {
            return input -> Failures.all(input, target);
        }
        if (from.is(Kind.VARIANT)) {
            return new FromVariant(target);
        }
        if (to.is(Kind.VARIANT)) {
            return ToVariant.conversion(from, target);
        }
        if (to.is(Kind.VARCHAR)) {
            return input -> ToText.convert(input, target);
        }
        if (to.kind().isNested()) {
            return NestedCasts.between(from, target);
        }
        if (from.storage() == Storage.BYTES) {
            return input -> FromText.convert(input.asBytes(), target);
        }
        return TypeRules.isDateTime(to)
                ? input -> convertDateTimes(input.asLongs(), target)
                : input -> NumberCasts.convert(input, target);
    }

    private static Vector convertDateTimes(LongVector input, Target target) {
        Failures failures = new Failures(input, target);
        ZoneId zone = target.zone();
        long[] results = new long[input.size()];
        for (int row = 0; row < results.length; row++) {
            try {
                results[row] = failures.isNull(row)
                        ? 0
                        : Timeline.convert(input.type(), input.values()[row], target.type(), zone);
            } catch (ArithmeticException e) {
                failures.overflow(row);
            }
        }
        return new LongVector(target.type(), results.length, results, failures.nulls());
    }
}
