package dev.vaterite.runtime.library.number;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.ShortestDecimal;
import dev.vaterite.variant.Variant;
import dev.vaterite.variant.VariantBytes;
import dev.vaterite.variant.VariantMetadata;
import dev.vaterite.variant.VariantType;
import dev.vaterite.variant.VateriteException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.function.BinaryOperator;

/**
 * A mutable number for arithmetic on uncast variants, at first zero. Results depend on values alone, so a double counts
 * as its shortest decimal. They are exact while 38 digits will do; past that, whole numbers overflow and others become
 * the nearest double, as they do in JSON text.
 */
public final class VariantNumber {
    /** Enough to hold any sum or product that can be exact. */
    private static final MathContext WIDE = new MathContext(100);

    private final Int128 unscaled = new Int128();
    private final Int128 result = new Int128();
    private final Int128 aligned = new Int128();
    private int scale;

    /** Whether the value is {@link #approximate}, since no decimal of 38 digits holds it. */
    private boolean floating;

    private double approximate;

    /** Becomes the number at a position, or returns false for a variant null. Anything else is an error. */
    public boolean read(byte[] bytes, int position) {
        VariantType type = VariantBytes.type(bytes, position);
        switch (type) {
            case NULL -> {
                return false;
            }
            case INT8, INT16, INT32, INT64, DECIMAL4, DECIMAL8, DECIMAL16 ->
                set(
                        VariantBytes.decimalHigh(bytes, position),
                        VariantBytes.decimalLow(bytes, position),
                        VariantBytes.scale(bytes, position));
            case DOUBLE -> set(VariantBytes.getDouble(bytes, position));
            case FLOAT -> set(ShortestDecimal.widen(VariantBytes.getFloat(bytes, position)));
            default -> throw notANumber(bytes, position);
        }
        return true;
    }

    /** The error for a value that arithmetic cannot take. */
    public static VateriteException notANumber(byte[] bytes, int position) {
        VariantType type = VariantBytes.type(bytes, position);
        String json = type.isContainer()
                ? ""
                : Variant.of(VariantMetadata.EMPTY, bytes, position, bytes.length - position)
                        .toJson();
        return new VateriteException(
                ErrorCode.TYPE_MISMATCH,
                "arithmetic needs a number, but the variant is "
                        + (type.isContainer() ? "an " + type : "the " + type + " " + Excerpt.of(json))
                        + "; cast it, as in v:x::double or TRY_CAST(v:x AS DOUBLE)");
    }

    public void set(long high, long low, int newScale) {
        unscaled.set(high, low);
        scale = newScale;
        floating = false;
    }

    public void set(double value) {
        floating = !Double.isFinite(value) || !setExactly(ShortestDecimal.of(value));
        approximate = value;
    }

    private boolean setExactly(BigDecimal stripped) {
        scale = Math.max(stripped.scale(), 0);
        return scale <= DataType.MAX_DIGITS
                && unscaled.setRounded(stripped, scale)
                && unscaled.fits(DataType.MAX_DIGITS);
    }

    public int signum() {
        return (int) Math.signum(toDouble());
    }

    public void negate() {
        unscaled.negate();
        approximate = -approximate;
    }

    public void add(VariantNumber other) {
        int common = Math.max(scale, other.scale);
        boolean fits = !floating
                && !other.floating
                && result.set(unscaled.high(), unscaled.low()).shift(common - scale)
                && aligned.set(other.unscaled.high(), other.unscaled.low()).shift(common - other.scale)
                && result.add(aligned.high(), aligned.low());
        if (!fits || !acceptResult(common)) {
            combine(other, toDouble() + other.toDouble(), (left, right) -> left.add(right, WIDE));
        }
    }

    public void subtract(VariantNumber other) {
        other.negate();
        add(other);
        other.negate();
    }

    public void multiply(VariantNumber other) {
        boolean fits = !floating
                && !other.floating
                && result.set(unscaled.high(), unscaled.low()).multiply(other.unscaled);
        if (!fits || !acceptResult(scale + other.scale)) {
            combine(other, toDouble() * other.toDouble(), BigDecimal::multiply);
        }
    }

    /** Becomes the remainder of a division by a number that is not zero. */
    public void remainder(VariantNumber other) {
        if (!floating && !other.floating && scale == other.scale && unscaled.isLong() && other.unscaled.isLong()) {
            unscaled.set(unscaled.low() % other.unscaled.low());
        } else {
            combine(other, toDouble() % other.toDouble(), BigDecimal::remainder);
        }
    }

    /** Rounds to a number of places, which may be negative. */
    public void round(int places, RoundingMode mode) {
        if (isFinite() && toDecimal().scale() > places) {
            combine(this, 0, (value, same) -> value.setScale(places, mode));
        }
    }

    private boolean acceptResult(int resultScale) {
        boolean fits = resultScale <= DataType.MAX_DIGITS && result.fits(DataType.MAX_DIGITS);
        if (fits) {
            set(result.high(), result.low(), resultScale);
        }
        return fits;
    }

    private void combine(VariantNumber other, double ifNotFinite, BinaryOperator<BigDecimal> operation) {
        if (!isFinite() || !other.isFinite()) {
            set(ifNotFinite);
            return;
        }
        boolean integers = isInteger() && other.isInteger();
        setResult(operation.apply(toDecimal(), other.toDecimal()), integers);
    }

    /** Becomes a computed number. If it came from exact {@code integers} alone, it may not lose a digit. */
    public void setResult(BigDecimal computed, boolean integers) {
        BigDecimal exact = computed.stripTrailingZeros();
        floating = false;
        if (!setExactly(exact)) {
            double nearest = Double.parseDouble(exact.toString());
            if (Double.isInfinite(nearest)
                    || integers && ShortestDecimal.of(nearest).compareTo(exact) != 0) {
                throw new VateriteException(
                        ErrorCode.NUMERIC_OVERFLOW, exact + " would overflow the 38 digits of an exact number");
            }
            set(nearest);
        }
    }

    private boolean isFinite() {
        return !floating || Double.isFinite(approximate);
    }

    private boolean isInteger() {
        return !floating && toDecimal().stripTrailingZeros().scale() <= 0;
    }

    private BigDecimal toDecimal() {
        return floating ? ShortestDecimal.of(approximate) : unscaled.toBigDecimal(scale);
    }

    public double toDouble() {
        return floating ? approximate : unscaled.toDouble(scale);
    }

    /** Encodes the number into room for {@link VariantBytes#MAX_SCALAR_SIZE} bytes, and returns the position after it. */
    public int write(byte[] bytes, int position) {
        if (floating) {
            return VariantBytes.writeDouble(bytes, position, approximate);
        }
        if (!unscaled.isLong()) {
            return VariantBytes.writeDecimal16(bytes, position, unscaled.high(), unscaled.low(), scale);
        }
        return scale == 0
                ? VariantBytes.writeLong(bytes, position, unscaled.low())
                : VariantBytes.writeDecimal(bytes, position, unscaled.low(), scale);
    }
}
