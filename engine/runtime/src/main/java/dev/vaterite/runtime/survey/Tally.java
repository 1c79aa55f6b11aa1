package dev.vaterite.runtime.survey;

import dev.vaterite.runtime.library.number.Int128;
import dev.vaterite.runtime.library.variant.LogicalKind;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.variant.Variant;
import dev.vaterite.variant.VariantBytes;
import dev.vaterite.variant.VariantMetadata;
import dev.vaterite.variant.VariantType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The values at one path, leaving aside what lies within them. Each method takes how many times a value occurs. */
final class Tally {
    private static final LogicalKind[] KINDS = LogicalKind.values();

    private final long[] counts = new long[KINDS.length];
    private final @Nullable Examples examples;

    /** The greatest whole part, without its sign, among exact numbers whose digits fit a long. */
    private long magnitude;

    /** The most whole digits among the others. */
    private int wideDigits;

    private boolean beyondLong;
    private int scale;

    /** The {@link IsoText} forms of the strings, and NANOS and FAR for dates and timestamps too. */
    private int forms;

    Tally(boolean withExamples) {
        examples = withExamples ? new Examples() : null;
    }

    void add(LogicalKind kind, long times) {
        counts[kind.ordinal()] += times;
    }

    /** An encoded value that is neither an array nor an object. */
    void addScalar(byte[] bytes, int position, int limit, long times) {
        VariantType type = VariantBytes.type(bytes, position);
        switch (type) {
            case STRING ->
                addString(
                        bytes,
                        VariantBytes.payloadOffset(bytes, position),
                        VariantBytes.payloadLength(bytes, position),
                        times);
            case INT8, INT16, INT32, INT64 -> addInteger(VariantBytes.getLong(bytes, position), times);
            case DECIMAL4, DECIMAL8 ->
                addDecimal(VariantBytes.getLong(bytes, position), VariantBytes.scale(bytes, position), times);
            case DECIMAL16 -> addWide(VariantBytes.getDecimal(bytes, position), times);
            default -> {
                LogicalKind kind = LogicalKind.of(bytes, position);
                addOther(kind, type == VariantType.TIMESTAMP_NANOS || type == VariantType.TIMESTAMP_TZ_NANOS, times);
                if (examples != null) {
                    examples.offer(kind, Variant.of(VariantMetadata.EMPTY, bytes, position, limit - position));
                }
            }
        }
    }

    /** Values that are neither exact numbers nor strings, and of which no example is kept. */
    void addOther(LogicalKind kind, boolean inNanos, long times) {
        add(kind, times);
        if (kind == LogicalKind.DATE || kind == LogicalKind.TIMESTAMP || kind == LogicalKind.TIMESTAMP_TZ) {
            forms |= inNanos ? IsoText.NANOS : IsoText.FAR;
        }
    }

    void addString(byte[] bytes, int start, int length, long times) {
        addStrings((forms & IsoText.OTHER) == 0 ? IsoText.form(bytes, start, length) : 0, times);
        if (examples != null) {
            examples.offerString(bytes, start, length);
        }
    }

    void addStrings(int theirForms, long times) {
        add(LogicalKind.STRING, times);
        forms |= theirForms;
    }

    void addInteger(long value, long times) {
        add(LogicalKind.INTEGER, times);
        widenTo(value);
        if (examples != null) {
            examples.offerInteger(value);
        }
    }

    /** Trailing zeros are a writer's choice, so they do not count. */
    void addDecimal(long stored, int storedScale, long times) {
        long unscaled = stored;
        int digits = storedScale;
        for (; digits > 0 && unscaled % 10 == 0; digits--) {
            unscaled /= 10;
        }
        if (digits == 0) {
            addInteger(unscaled, times);
        } else if (digits > DataType.MAX_LONG_DIGITS) {
            addWide(BigDecimal.valueOf(unscaled, digits), times);
        } else {
            add(LogicalKind.DECIMAL, times);
            widenTo(unscaled / Int128.tenTo(digits));
            scale = Math.max(scale, digits);
            if (examples != null) {
                examples.offerDecimal(unscaled, digits);
            }
        }
    }

    private void addWide(BigDecimal stored, long times) {
        BigDecimal number =
                stored.setScale(Math.max(0, stored.stripTrailingZeros().scale()), RoundingMode.UNNECESSARY);
        if (number.scale() <= DataType.MAX_LONG_DIGITS && number.unscaledValue().bitLength() < Long.SIZE) {
            addDecimal(number.unscaledValue().longValue(), number.scale(), times);
            return;
        }
        LogicalKind kind = number.scale() == 0 ? LogicalKind.INTEGER : LogicalKind.DECIMAL;
        add(kind, times);
        beyondLong = true;
        wideDigits = Math.max(wideDigits, number.precision() - number.scale());
        scale = Math.max(scale, number.scale());
        if (examples != null) {
            examples.offer(kind, Variant.fromJava(number));
        }
    }

    private void widenTo(long whole) {
        magnitude = Math.max(magnitude, Math.abs(Math.max(whole, -Long.MAX_VALUE)));
    }

    void merge(Tally other) {
        Arrays.setAll(counts, kind -> counts[kind] + other.counts[kind]);
        magnitude = Math.max(magnitude, other.magnitude);
        wideDigits = Math.max(wideDigits, other.wideDigits);
        beyondLong |= other.beyondLong;
        scale = Math.max(scale, other.scale);
        forms |= other.forms;
        if (examples != null && other.examples != null) {
            examples.merge(other.examples);
        }
    }

    long count() {
        return Arrays.stream(counts).sum();
    }

    long count(LogicalKind kind) {
        return counts[kind.ordinal()];
    }

    /** The kinds that occur, in a set of the caller's own. */
    Set<LogicalKind> kinds() {
        Set<LogicalKind> kinds = EnumSet.allOf(LogicalKind.class);
        kinds.removeIf(kind -> count(kind) == 0);
        return kinds;
    }

    /** Once they include OTHER, the rest mean nothing. */
    int forms() {
        return forms;
    }

    /** The type that holds every exact number, which is DOUBLE if none holds them exactly. */
    DataType exactType() {
        if (scale == 0 && !beyondLong) {
            return DataType.BIGINT;
        }
        int digits = scale
                + Math.max(
                        wideDigits,
                        magnitude == 0 ? 0 : Long.toString(magnitude).length());
        if (digits > DataType.MAX_DIGITS) {
            return DataType.DOUBLE;
        }
        return DataType.decimal(
                digits <= DataType.MAX_LONG_DIGITS ? DataType.MAX_LONG_DIGITS : DataType.MAX_DIGITS, scale);
    }

    @Nullable
    String example(Collection<LogicalKind> kinds) {
        return examples == null ? null : examples.text(kinds);
    }
}
