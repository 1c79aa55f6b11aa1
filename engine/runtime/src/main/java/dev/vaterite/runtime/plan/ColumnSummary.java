package dev.vaterite.runtime.plan;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.LongRange;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a table's statistics say about a column or a path, without reading it.
 *
 * @param type the type of the values that are described
 * @param complete whether there are no others, as there may be beside a shredded leaf
 * @param least no value lies before this {@linkplain #position position}; NaN if unknown
 * @param greatest none lies after this one; NaN if unknown
 * @param distinct about how many distinct values there are, if they are few; otherwise NaN
 * @param exact the least and greatest values themselves, if they are known and stored as longs
 */
public record ColumnSummary(
        DataType type,
        boolean complete,
        double least,
        double greatest,
        double distinct,
        @Nullable LongRange exact) {
    private static final double SECONDS_PER_DAY = 86_400;

    /** A Java value's place on a line: a number itself, a date or timestamp in days, and otherwise NaN. */
    public static double position(@Nullable Object value) {
        if (value instanceof LocalDate date) {
            return (double) date.toEpochDay();
        }
        if (value instanceof LocalDateTime time) {
            return position(time.toInstant(ZoneOffset.UTC));
        }
        if (value instanceof Instant time) {
            return (double) time.getEpochSecond() / SECONDS_PER_DAY;
        }
        return value instanceof Number number ? number.doubleValue() : Double.NaN;
    }

    /** The summary of two parts of a table, whose few values are taken to be the same ones. */
    public Optional<ColumnSummary> union(ColumnSummary other) {
        return type.equals(other.type)
                ? Optional.of(new ColumnSummary(
                        type,
                        complete && other.complete,
                        Math.min(least, other.least),
                        Math.max(greatest, other.greatest),
                        Math.max(distinct, other.distinct),
                        exact == null || other.exact == null ? null : exact.union(other.exact)))
                : Optional.empty();
    }

    /** How many whole numbers or dates the range holds; NaN for other types. */
    public double span() {
        return type.kind().isInteger() || type.is(Kind.DATE) ? Math.max(1, greatest - least + 1) : Double.NaN;
    }

    /** Whether a cast is sure to succeed for every value. */
    public boolean convertsTo(DataType target) {
        boolean fits = type.kind().isNumber()
                && !type.kind().isFloatingPoint()
                && target.kind().isNumber()
                && (target.kind().isFloatingPoint()
                        // A digit to spare covers rounding, and integer types that hold only some numbers of their
                        // length.
                        || Math.max(-least, greatest) < Math.pow(10, target.precision() - target.scale() - 1));
        return complete && (type.equals(target) || fits);
    }
}
