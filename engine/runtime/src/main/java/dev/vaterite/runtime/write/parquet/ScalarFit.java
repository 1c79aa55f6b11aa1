package dev.vaterite.runtime.write.parquet;

import dev.vaterite.runtime.library.cast.TypeRules;
import dev.vaterite.runtime.library.number.ExactColumn;
import dev.vaterite.runtime.library.number.Int128;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Storage;
import dev.vaterite.variant.VariantBytes;
import dev.vaterite.variant.VariantType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.UUID;

/**
 * Decides whether a value can go to a typed column and read back as an equal value of the same kind. Integers and
 * decimals are one kind, as in the Variant specification; nothing else is ever converted.
 */
final class ScalarFit {

    /** INT64 stands for all exact numbers. */
    private final VariantType kind;

    private final DataType type;
    private final int precision;
    private final int scale;
    private final boolean wide;
    private final long least;
    private final long greatest;

    ScalarFit(DataType type) {
        boolean nanos = type.isNanos();
        this.kind = switch (type.kind()) {
            case BOOLEAN -> VariantType.BOOLEAN;
            case REAL -> VariantType.FLOAT;
            case DOUBLE -> VariantType.DOUBLE;
            case VARCHAR -> VariantType.STRING;
            case VARBINARY -> VariantType.BINARY;
            case UUID -> VariantType.UUID;
            case DATE -> VariantType.DATE;
            case TIME -> VariantType.TIME;
            case TIMESTAMP -> nanos ? VariantType.TIMESTAMP_NANOS : VariantType.TIMESTAMP;
            case TIMESTAMP_TZ -> nanos ? VariantType.TIMESTAMP_TZ_NANOS : VariantType.TIMESTAMP_TZ;
            default -> VariantType.INT64;
        };
        this.type = type;
        this.precision = type.precision();
        this.scale = type.scale();
        this.wide = type.storage() == Storage.INT128;
        this.greatest = wide ? Long.MAX_VALUE : ExactColumn.greatest(type);
        this.least = wide ? Long.MIN_VALUE : ExactColumn.least(type);
    }

    /** Whether every value of a type fits, and is held in a vector as the column holds it. */
    boolean takesAll(DataType other) {
        if (!TypeRules.isExact(other) || kind != VariantType.INT64) {
            return other.equals(type) && kind != VariantType.TIME;
        }
        return other.equals(type)
                || !wide
                        && other.storage() == Storage.LONG
                        && other.scale() == scale
                        && ExactColumn.greatest(other) <= greatest
                        && ExactColumn.least(other) >= least;
    }

    /** Adds a value to the column if it fits. */
    boolean tryAdd(byte[] bytes, int position, PageValues column) {
        VariantType type = VariantBytes.type(bytes, position);
        if (kind == VariantType.INT64) {
            return (type.isInteger() || type.isDecimal()) && tryAddExact(type, bytes, position, column);
        }
        if (type != kind) {
            return false;
        }
        switch (type) {
            case STRING, BINARY, UUID ->
                column.add(
                        bytes,
                        VariantBytes.payloadOffset(bytes, position),
                        VariantBytes.payloadLength(bytes, position));
            case BOOLEAN -> column.add(VariantBytes.getBoolean(bytes, position) ? 1 : 0);
            case FLOAT -> column.add(Float.floatToRawIntBits(VariantBytes.getFloat(bytes, position)));
            case DOUBLE -> column.add(Double.doubleToRawLongBits(VariantBytes.getDouble(bytes, position)));
            default -> column.add(VariantBytes.getLong(bytes, position));
        }
        return true;
    }

    private boolean tryAddExact(VariantType type, byte[] bytes, int position, PageValues column) {
        int shift = scale - VariantBytes.scale(bytes, position);
        if (type == VariantType.DECIMAL16 || shift < 0 || shift > DataType.MAX_LONG_DIGITS) {
            return tryAddDecimal(VariantBytes.getDecimal(bytes, position), column);
        }
        long unscaled = VariantBytes.getLong(bytes, position);
        long high = Math.multiplyHigh(unscaled, Int128.tenTo(shift));
        long low = unscaled * Int128.tenTo(shift);
        // The product has at most 37 digits.
        return wide && precision < 37
                ? tryAddDecimal(VariantBytes.getDecimal(bytes, position), column)
                : tryAddUnscaled(high, low, column);
    }

    private boolean tryAddDecimal(BigDecimal number, PageValues column) {
        BigDecimal rescaled = number.setScale(scale, RoundingMode.DOWN);
        BigInteger unscaled = rescaled.unscaledValue();
        return rescaled.precision() <= precision
                && rescaled.compareTo(number) == 0
                && tryAddUnscaled(unscaled.shiftRight(Long.SIZE).longValue(), unscaled.longValue(), column);
    }

    private boolean tryAddUnscaled(long high, long low, PageValues column) {
        if (wide) {
            column.add(high, low);
        } else if (high == low >> 63 && low >= least && low <= greatest) {
            column.add(low);
        } else {
            return false;
        }
        return true;
    }
}
