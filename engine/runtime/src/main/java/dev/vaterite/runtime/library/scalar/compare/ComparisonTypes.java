package dev.vaterite.runtime.library.scalar.compare;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.function.Arguments;
import dev.vaterite.runtime.library.cast.Casts;
import dev.vaterite.runtime.library.cast.TypeRules;
import dev.vaterite.runtime.library.cast.VariantParts;
import dev.vaterite.runtime.library.number.ExactColumn;
import dev.vaterite.runtime.library.number.Int128;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.Interleaving;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.ShreddedVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ShortestDecimal;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Chooses the one type in which values are compared without losing digits. */
final class ComparisonTypes {
    /** Decimals of this many digits become distinct doubles that print as they do. */
    private static final int DOUBLE_DIGITS = 15;

    private static final Pattern NANOSECONDS = Pattern.compile(":\\d\\d\\.\\d{6}0{0,2}[1-9]");
    private static final Pattern YEAR = Pattern.compile("\\s*\\+?(\\d{4,7})[-/]");

    /** Nanoseconds reach a part of these two years, and all of those between. */
    private static final int FIRST_YEAR_IN_NANOS = 1677;

    private static final int LAST_YEAR_IN_NANOS = 2262;
    private static final Pattern NUMBER =
            Pattern.compile("[-+]?(\\d{1,38}(\\.\\d{0,38})?|\\.\\d{1,38})([eE][-+]?\\d\\d?)?");

    private ComparisonTypes() {}

    /**
     * The type for operands that are not variants, or null. A literal takes the others' type where it fits, which spares
     * a column its cast. VARIANT is the answer where no other type holds them all.
     */
    static @Nullable DataType common(Arguments operands) {
        List<DataType> types = operands.types();
        DataType anchor = TypeRules.find(IntStream.range(0, types.size())
                .filter(i -> operands.constant(i) == null)
                .mapToObj(types::get)
                .toList());
        if (anchor == null) {
            return null;
        }
        DataType wanted = !anchor.is(Kind.NULL)
                ? anchor
                : types.stream()
                        .filter(type -> !type.is(Kind.NULL) && !type.is(Kind.VARCHAR))
                        .findFirst()
                        .orElse(DataType.VARCHAR);
        List<DataType> adapted = IntStream.range(0, types.size())
                .mapToObj(i -> adapt(types.get(i), operands.constant(i), wanted))
                .filter(type -> !type.is(Kind.NULL))
                .toList();
        DataType common = adapted.isEmpty() ? wanted : TypeRules.find(adapted);
        if (common == null || types.contains(DataType.VARCHAR)) {
            return common;
        }
        boolean tooManyDigits = common.is(Kind.DECIMAL)
                && adapted.stream().anyMatch(type -> TypeRules.wholeDigits(type) > TypeRules.wholeDigits(common));
        return tooManyDigits ? DataType.VARIANT : common;
    }

    /**
     * The type that one operand takes, given the {@link #common} one. Nanoseconds reach only the years 1678 to 2261, so
     * beside them a coarser value keeps its unit, and {@link TwoUnitComparison} compares the two.
     */
    static DataType ofOperand(DataType type, @Nullable Object constant, DataType common) {
        boolean coarser =
                constant instanceof String text ? !needsNanos(text) : TypeRules.isDateTime(type) && !type.isNanos();
        return common.isNanos() && coarser ? TypeRules.timestamp(common.is(Kind.TIMESTAMP_TZ), false) : common;
    }

    /** The type for one {@link VariantParts part} of a variant and an SQL value, or null if they are of different kinds. */
    static @Nullable DataType ofPart(DataType part, DataType other, @Nullable Object constant) {
        if (part.is(Kind.VARIANT) || other.kind().isNested()) {
            return part.is(Kind.VARIANT) && other.kind().isNested() && Casts.canCast(other, part) ? part : null;
        }
        if (part.is(Kind.VARCHAR) != other.is(Kind.VARCHAR)) {
            DataType moment = part.is(Kind.VARCHAR) ? other : part;
            if (!moment.is(Kind.DATE) && !moment.kind().isTimestamp()) {
                return null;
            }
            return part.is(Kind.VARCHAR) ? (other.isNanos() ? DataType.VARIANT : other) : besideText(part, constant);
        }
        if (part.kind().isNumber()
                && other.kind().isNumber()
                && !(TypeRules.isExact(part) && TypeRules.isExact(other))) {
            int digits = constant instanceof BigDecimal decimal
                    ? decimal.precision()
                    : constant instanceof Long integer
                            ? BigDecimal.valueOf(integer).precision()
                            : other.precision();
            return !other.is(Kind.REAL) && Math.max(part.precision(), digits) <= DOUBLE_DIGITS
                    ? DataType.DOUBLE
                    : DataType.VARIANT;
        }
        DataType common = common(new Arguments(List.of(part, other), Arrays.asList(null, constant)));
        // Nanoseconds reach only the years 1678 to 2261, so the coarser value might not convert.
        return common != null && common.isNanos() && part.precision() != other.precision() ? DataType.VARIANT : common;
    }

    /**
     * The type in which a stored date or timestamp meets text. The answer may not depend on the stored unit, so it is
     * VARIANT unless that unit is known to hold all of the text. Text keeps its time of day beside a date.
     */
    private static DataType besideText(DataType stored, @Nullable Object constant) {
        boolean fits = constant instanceof String text
                && (stored.isNanos()
                        ? year(text) > FIRST_YEAR_IN_NANOS && year(text) < LAST_YEAR_IN_NANOS
                        : !needsNanos(text));
        return !fits ? DataType.VARIANT : stored.is(Kind.DATE) ? DataType.TIMESTAMP : stored;
    }

    /** Whether a timestamp's text has nanoseconds, in a year that can have them. */
    private static boolean needsNanos(String text) {
        return NANOSECONDS.matcher(text).find()
                && year(text) >= FIRST_YEAR_IN_NANOS
                && year(text) <= LAST_YEAR_IN_NANOS;
    }

    /** The year that text starts with, or 0 if it is none of our era. */
    private static int year(String text) {
        Matcher year = YEAR.matcher(text);
        return year.lookingAt() ? Integer.parseInt(year.group(1)) : 0;
    }

    /** The lenient cast of one side to what {@link #ofPart} chose. Dates and timestamps first become one kind. */
    static UnaryOperator<Vector> conversion(DataType from, DataType opposite, DataType common, QueryContext context) {
        if (common.is(Kind.VARIANT) && from.is(Kind.VARCHAR)) {
            return readingMoments(opposite.is(Kind.TIMESTAMP_TZ), context);
        }
        DataType step = common.is(Kind.VARIANT) && TypeRules.isDateTime(from)
                ? TypeRules.timestamp(
                        from.is(Kind.TIMESTAMP_TZ) || opposite.is(Kind.TIMESTAMP_TZ), from.precision() == 9)
                : from;
        UnaryOperator<Vector> first = Casts.function(from, step, true, context);
        UnaryOperator<Vector> second = Casts.function(step, common, true, context);
        return values -> second.apply(first.apply(values));
    }

    /** Text as variants of timestamps: in nanoseconds where those reach, and otherwise in microseconds. */
    private static UnaryOperator<Vector> readingMoments(boolean zoned, QueryContext context) {
        UnaryOperator<Vector> toNanos =
                Casts.function(DataType.VARCHAR, TypeRules.timestamp(zoned, true), true, context);
        UnaryOperator<Vector> toMicros =
                Casts.function(DataType.VARCHAR, TypeRules.timestamp(zoned, false), true, context);
        return texts -> {
            Vector nanos = toNanos.apply(texts);
            Selection beyond = Selection.where(nanos.nulls(), true, texts.size());
            Vector micros = new ShreddedVector(toMicros.apply(texts.gather(beyond)), null);
            return Interleaving.replace(new ShreddedVector(nanos, null), beyond, micros);
        };
    }

    private static DataType adapt(DataType type, @Nullable Object constant, DataType wanted) {
        if (constant instanceof String text) {
            if (TypeRules.isExact(wanted) && NUMBER.matches(text.strip())) {
                return adaptNumber(new BigDecimal(text.strip()), wanted);
            }
            if (wanted.kind().isTimestamp() && needsNanos(text)) {
                return TypeRules.timestamp(wanted.is(Kind.TIMESTAMP_TZ), true);
            }
            return wanted.kind().isNested() ? type : wanted;
        }
        if (TypeRules.isExact(type) && constant != null && (TypeRules.isExact(wanted) || wanted.is(Kind.REAL))) {
            return adaptNumber(
                    constant instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf((Long) constant), wanted);
        }
        boolean isDay = constant instanceof LocalDateTime local
                && !type.isNanos()
                && local.toLocalTime().equals(LocalTime.MIDNIGHT);
        return isDay && wanted.is(Kind.DATE) ? wanted : type;
    }

    private static DataType adaptNumber(BigDecimal number, DataType wanted) {
        BigDecimal value = number.stripTrailingZeros();
        if (wanted.is(Kind.REAL)) {
            return ShortestDecimal.of(value.floatValue()).compareTo(value) == 0 ? wanted : DataType.DOUBLE;
        }
        int scale = Math.max(value.scale(), 0);
        int whole = value.signum() == 0 ? 0 : Math.max(value.precision() - value.scale(), 0);
        Int128 unscaled = new Int128();
        if (scale <= wanted.scale()
                && unscaled.setRounded(value, wanted.scale())
                && ExactColumn.allocate(wanted, 1).write(0, unscaled)) {
            return wanted;
        }
        if (scale == 0 && whole <= DataType.MAX_LONG_DIGITS && wanted.kind().isInteger()) {
            return DataType.BIGINT;
        }
        return whole + scale > DataType.MAX_DIGITS ? DataType.DOUBLE : TypeRules.decimal(whole, scale, scale);
    }
}
