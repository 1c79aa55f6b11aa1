package dev.vaterite.runtime.survey;

import dev.vaterite.runtime.library.number.Int128;
import dev.vaterite.runtime.library.variant.LogicalKind;
import dev.vaterite.variant.Utf8;
import dev.vaterite.variant.Variant;
import dev.vaterite.variant.VariantBytes;
import dev.vaterite.variant.VariantMetadata;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The greatest scalar of each kind at one path: an example that no order of rows or threads can change. */
final class Examples {
    private static final int SHOWN_BYTES = 60;

    private final Map<LogicalKind, Variant> greatest = new EnumMap<>(LogicalKind.class);

    // The commonest kinds are compared without making a variant of each value.
    private boolean hasInteger;
    private long integer = Long.MIN_VALUE;
    private double belowDecimal = Double.NEGATIVE_INFINITY;
    private byte @Nullable [] string;

    void offerInteger(long value) {
        hasInteger = true;
        integer = Math.max(integer, value);
    }

    /** A number that is not whole, with a scale up to 18. */
    void offerDecimal(long unscaled, int scale) {
        double near = (double) unscaled / (double) Int128.tenTo(scale);
        if (near >= belowDecimal) {
            belowDecimal = Math.max(belowDecimal, near - 8 * Math.ulp(near));
            offer(LogicalKind.DECIMAL, Variant.fromJava(BigDecimal.valueOf(unscaled, scale)));
        }
    }

    void offerString(byte[] bytes, int start, int length) {
        int end = start + Math.min(length, SHOWN_BYTES + 1);
        if (string == null || Utf8.compare(bytes, start, end - start, string, 0, string.length) > 0) {
            string = Arrays.copyOfRange(bytes, start, end);
        }
    }

    /** Any scalar but a string. Its bytes are copied. */
    void offer(LogicalKind kind, Variant value) {
        Variant held = greatest.get(kind);
        if (held == null || isGreater(kind, value, held)) {
            greatest.put(
                    kind,
                    kind == LogicalKind.BINARY
                            ? shortened(value)
                            : Variant.of(VariantMetadata.EMPTY, value.valueBytes(), 0, value.length()));
        }
    }

    private static boolean isGreater(LogicalKind kind, Variant value, Variant held) {
        // The two zeros are equal variants, but need not print alike.
        return kind == LogicalKind.DOUBLE || kind == LogicalKind.FLOAT
                ? Double.compare(value.getDouble(), held.getDouble()) > 0
                : value.compareTo(held) > 0;
    }

    private static Variant shortened(Variant binary) {
        int start = VariantBytes.payloadOffset(binary.bytes(), binary.offset());
        int length = Math.min(VariantBytes.payloadLength(binary.bytes(), binary.offset()), SHOWN_BYTES);
        return Variant.fromJava(Arrays.copyOfRange(binary.bytes(), start, start + length));
    }

    void merge(Examples other) {
        other.greatest.forEach(this::offer);
        if (other.hasInteger) {
            offerInteger(other.integer);
        }
        if (other.string != null) {
            offerString(other.string, 0, other.string.length);
        }
    }

    /** The greatest of some kinds, as JSON without quotes; or null if there is none. */
    @Nullable
    String text(Collection<LogicalKind> kinds) {
        if (string != null && kinds.contains(LogicalKind.STRING)) {
            int end = Math.min(string.length, SHOWN_BYTES);
            while (end > 0 && end < string.length && (string[end] & 0xC0) == 0x80) {
                end--;
            }
            return new String(string, 0, end, StandardCharsets.UTF_8) + (end < string.length ? "…" : "");
        }
        if (hasInteger) {
            offer(LogicalKind.INTEGER, Variant.fromJava(integer));
        }
        return kinds.stream()
                .map(greatest::get)
                .filter(Objects::nonNull)
                .max(Comparator.naturalOrder())
                .map(value -> value.toJson().replace("\"", ""))
                .orElse(null);
    }
}
