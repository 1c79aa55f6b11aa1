package dev.vaterite.runtime.library.cast;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How types widen when values of several must share one. */
public final class TypeRules {
    private TypeRules() {}

    /** The type that all of these widen to, which is VARIANT if any is. Throws TYPE_MISMATCH if there is none. */
    public static DataType common(List<DataType> types) {
        DataType common = find(types);
        if (common == null) {
            throw new VateriteException(
                    ErrorCode.TYPE_MISMATCH,
                    "there is no common type for "
                            + types.stream().distinct().map(DataType::toString).collect(Collectors.joining(" and "))
                            + "; cast one of them");
        }
        return common;
    }

    /** As {@link #common}, but null if there is none. */
    public static @Nullable DataType find(List<DataType> types) {
        DataType common = types.contains(DataType.VARIANT) ? DataType.VARIANT : DataType.NULL;
        for (int i = 0; common != null && i < types.size(); i++) {
            common = widen(common, types.get(i));
        }
        return common;
    }

    /** Whether it is an integer or decimal type. */
    public static boolean isExact(DataType type) {
        return type.kind().isInteger() || type.is(Kind.DECIMAL);
    }

    public static boolean isDateTime(DataType type) {
        return type.is(Kind.DATE) || type.is(Kind.TIME) || type.kind().isTimestamp();
    }

    public static boolean isInterval(DataType type) {
        return type.is(Kind.INTERVAL_MONTHS) || type.is(Kind.INTERVAL_MICROS);
    }

    /** The digits that an exact type has before the point. */
    public static int wholeDigits(DataType type) {
        return type.precision() - type.scale();
    }

    public static DataType timestamp(boolean zoned, boolean nanos) {
        if (zoned) {
            return nanos ? DataType.TIMESTAMP_TZ_NANOS : DataType.TIMESTAMP_TZ;
        }
        return nanos ? DataType.TIMESTAMP_NANOS : DataType.TIMESTAMP;
    }

    /** A decimal with these digits. Past 38 it gives up places, though not below {@code leastScale}. */
    public static DataType decimal(int wholeDigits, int scale, int leastScale) {
        int kept = Math.max(Math.min(scale, DataType.MAX_DIGITS - wholeDigits), Math.min(scale, leastScale));
        return DataType.decimal(Math.max(1, Math.min(DataType.MAX_DIGITS, wholeDigits + kept)), kept);
    }

    private static @Nullable DataType widen(DataType left, DataType right) {
        if (left.equals(right) || right.is(Kind.NULL) || left.is(Kind.NULL)) {
            return left.is(Kind.NULL) ? right : left;
        }
        if (left.is(Kind.VARIANT) || right.is(Kind.VARIANT)) {
            return Casts.hasVariantForm(left) && Casts.hasVariantForm(right) ? DataType.VARIANT : null;
        }
        if (left.kind().isNumber() && right.kind().isNumber()) {
            return widenNumbers(left, right);
        }
        if (left.is(Kind.VARCHAR) || right.is(Kind.VARCHAR)) {
            DataType other = left.is(Kind.VARCHAR) ? right : left;
            return isDateTime(other) || other.is(Kind.UUID) ? other : null;
        }
        if (isDateTime(left) && isDateTime(right) && !left.is(Kind.TIME) && !right.is(Kind.TIME)) {
            return timestamp(
                    left.is(Kind.TIMESTAMP_TZ) || right.is(Kind.TIMESTAMP_TZ), left.isNanos() || right.isNanos());
        }
        return left.kind().isNested()
                        && left.is(right.kind())
                        && left.fields().size() == right.fields().size()
                ? widenFields(left, right)
                : null;
    }

    private static DataType widenNumbers(DataType left, DataType right) {
        if (!isExact(left) || !isExact(right)) {
            return DataType.DOUBLE;
        }
        if (left.kind().isInteger() && right.kind().isInteger()) {
            return left.precision() > right.precision() ? left : right;
        }
        // A value that does not fit is then an error, which is better than losing places silently.
        int scale = Math.max(left.scale(), right.scale());
        return decimal(Math.max(wholeDigits(left), wholeDigits(right)), scale, scale);
    }

    private static @Nullable DataType widenFields(DataType left, DataType right) {
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < left.fields().size(); i++) {
            DataType common =
                    widen(left.fields().get(i).type(), right.fields().get(i).type());
            if (common == null) {
                return null;
            }
            fields.add(new Field(left.fields().get(i).name(), common));
        }
        return new DataType(left.kind(), 0, 0, fields);
    }
}
