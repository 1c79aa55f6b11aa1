package dev.vaterite.sql.result;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.library.cast.Casts;
import dev.vaterite.runtime.library.cast.TypeRules;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.Variant;
import dev.vaterite.variant.VateriteException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZonedDateTime;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns the Java objects that programs pass as parameters into typed literals. */
public final class ParameterValues {
    private static final int NANOS_PER_MICRO = 1000;
    private static final Pattern EXACT_NUMBER =
            Pattern.compile("[+-]?(?=\\.?\\d)\\d{0,76}(\\.\\d{0,76})?([eE][+-]?\\d{1,3})?");
    private static final Map<Class<?>, DataType> TYPES = Map.ofEntries(
            Map.entry(Boolean.class, DataType.BOOLEAN),
            Map.entry(Long.class, DataType.BIGINT),
            Map.entry(Double.class, DataType.DOUBLE),
            Map.entry(String.class, DataType.VARCHAR),
            Map.entry(byte[].class, DataType.VARBINARY),
            Map.entry(UUID.class, DataType.UUID),
            Map.entry(LocalDate.class, DataType.DATE),
            Map.entry(LocalTime.class, DataType.TIME),
            Map.entry(Duration.class, DataType.INTERVAL_MICROS),
            Map.entry(Variant.class, DataType.VARIANT));

    private ParameterValues() {}

    /** Lists and maps become variants, which SQL casts on to arrays and maps where those are wanted. */
    @SuppressWarnings({"JavaLocalDateTimeGetNano", "JavaInstantGetSecondsGetNano", "JavaPeriodGetDays"})
    public static Expr.Literal of(@Nullable Object value) {
        if (value == null) {
            return new Expr.Literal(null, DataType.NULL);
        }
        DataType type = TYPES.get(value.getClass());
        if (type != null) {
            return new Expr.Literal(value instanceof byte[] bytes ? bytes.clone() : value, type);
        } else if (value instanceof Integer || value instanceof Short || value instanceof Byte) {
            return new Expr.Literal(((Number) value).longValue(), DataType.INTEGER);
        } else if (value instanceof Float real) {
            return new Expr.Literal(real.doubleValue(), DataType.REAL);
        } else if (value instanceof BigInteger whole) {
            return of(new BigDecimal(whole));
        } else if (value instanceof BigDecimal number) {
            return decimal(number);
        } else if (value instanceof LocalDateTime time) {
            return new Expr.Literal(
                    time, time.getNano() % NANOS_PER_MICRO == 0 ? DataType.TIMESTAMP : DataType.TIMESTAMP_NANOS);
        } else if (value instanceof Instant time) {
            return new Expr.Literal(
                    time, time.getNano() % NANOS_PER_MICRO == 0 ? DataType.TIMESTAMP_TZ : DataType.TIMESTAMP_TZ_NANOS);
        } else if (value instanceof OffsetDateTime time) {
            return of(time.toInstant());
        } else if (value instanceof ZonedDateTime time) {
            return of(time.toInstant());
        } else if (value instanceof Period period && period.getDays() == 0) {
            return new Expr.Literal(period, DataType.INTERVAL_MONTHS);
        } else if (value instanceof CharSequence || value instanceof Character) {
            return of(value.toString());
        }
        return of(Variant.fromJava(value));
    }

    /**
     * A value in a place that suggests a type. NULL takes that type, and a string is read as one, except against a variant.
     * A number keeps all its digits, or {@code price = '1.54'} would hold for a price of 1.5.
     */
    public static Expr inPlace(Expr.Literal value, DataType suggested) {
        if (value.value() instanceof String text
                && TypeRules.isExact(suggested)
                && EXACT_NUMBER.matcher(text.strip()).matches()) {
            return asWritten(new BigDecimal(text.strip()));
        }
        boolean readAsText = value.type().is(Kind.VARCHAR)
                && !suggested.is(Kind.NULL)
                && !suggested.is(Kind.VARIANT)
                && Casts.canCast(value.type(), suggested);
        return value.value() == null || readAsText ? Exprs.cast(value, suggested) : value;
    }

    private static Expr.Literal asWritten(BigDecimal number) {
        BigInteger whole = number.toBigInteger();
        if (number.compareTo(new BigDecimal(whole)) != 0 || whole.bitLength() >= Long.SIZE) {
            return decimal(number);
        }
        return new Expr.Literal(
                whole.longValue(), whole.bitLength() < Integer.SIZE ? DataType.INTEGER : DataType.BIGINT);
    }

    /** A literal as another type, by SQL's cast. */
    public static Expr.Literal cast(Expr.Literal value, DataType type, QueryContext context) {
        return new Expr.Literal(
                JavaValues.get(Casts.cast(JavaValues.toConstant(value.type(), value.value(), 1), type, context), 0),
                type);
    }

    /** As in JSON, a number that needs more than 38 digits is a double. */
    private static Expr.Literal decimal(BigDecimal number) {
        BigDecimal exact = digits(number) <= DataType.MAX_DIGITS ? number : number.stripTrailingZeros();
        if (digits(exact) <= DataType.MAX_DIGITS) {
            int scale = Math.max(0, exact.scale());
            return new Expr.Literal(exact.setScale(scale), DataType.decimal((int) digits(exact), scale));
        }
        if (Double.isInfinite(number.doubleValue())) {
            throw new VateriteException(ErrorCode.NUMERIC_OVERFLOW, "a parameter is beyond the range of DOUBLE");
        }
        return of(number.doubleValue());
    }

    private static long digits(BigDecimal number) {
        return Math.max(number.scale(), (long) number.precision() - Math.min(0, number.scale()));
    }
}
