package dev.vaterite.variant;

import static dev.vaterite.variant.ShortestDecimal.POWERS_OF_TEN;

import java.math.BigDecimal;

/** The one definition of equality and order: an encoding whose bytes compare as the values do. A tag comes first. */
final class SortKey {
    private static final int END = 0;
    private static final int NULL = 1;
    private static final int FALSE = 2;
    private static final int TRUE = 3;
    private static final int NEGATIVE_INFINITY = 4;
    private static final int NEGATIVE = 5;
    private static final int ZERO = 6;
    private static final int POSITIVE = 7;
    private static final int INFINITY = 8;
    private static final int NAN = 9;
    private static final int STRING = 10;
    private static final int BINARY = 11;
    private static final int DATE = 12;
    private static final int TIME = 13;
    private static final int TIMESTAMP = 14;
    private static final int UUID = 15;
    private static final int ARRAY = 16;
    private static final int OBJECT = 17;

    /** As many digits as an unsigned long always holds. */
    private static final int LEADING_DIGITS = 19;

    private static final int EXPONENT_BIAS = 1024;

    private SortKey() {}

    static void append(VariantMetadata metadata, byte[] bytes, int position, ChildCursor children, ByteSink out) {
        if (!Header.isContainer(bytes[position])) {
            appendScalar(bytes, position, out);
            return;
        }
        boolean object = Header.isObject(bytes[position]);
        int start = out.size();
        out.append(object ? OBJECT : ARRAY);
        children.open(metadata, bytes, position);
        while (children.next()) {
            if (object) {
                long span = metadata.span(children.keyId());
                appendBytes(STRING, metadata.bytes(), VariantMetadata.start(span), (int) span, out);
            }
            append(metadata, bytes, children.position(), children.deeper(), out);
            Errors.checkSpelledOut(out.size() - start);
        }
        out.append(END);
    }

    static void appendScalar(byte[] bytes, int position, ByteSink out) {
        VariantType type = VariantBytes.type(bytes, position);
        switch (type) {
            case NULL -> out.append(NULL);
            case BOOLEAN -> out.append(bytes[position] == Header.TRUE ? TRUE : FALSE);
            case INT8, INT16, INT32, INT64, DECIMAL4, DECIMAL8 ->
                appendDecimal(VariantBytes.getLong(bytes, position), VariantBytes.scale(bytes, position), out);
            case DECIMAL16 -> appendDecimal(VariantBytes.getDecimal(bytes, position), out);
            case DOUBLE -> appendDouble(VariantBytes.getDouble(bytes, position), out);
            case FLOAT -> appendDouble(ShortestDecimal.widen(VariantBytes.getFloat(bytes, position)), out);
            case STRING, BINARY, UUID ->
                appendBytes(
                        type == VariantType.STRING ? STRING : type == VariantType.BINARY ? BINARY : UUID,
                        bytes,
                        VariantBytes.payloadOffset(bytes, position),
                        VariantBytes.payloadLength(bytes, position),
                        out);
            case DATE -> appendTemporal(DATE, VariantBytes.getLong(bytes, position), 0, out);
            case TIME -> appendTemporal(TIME, VariantBytes.getLong(bytes, position), 0, out);
            case TIMESTAMP -> appendTemporal(TIMESTAMP, VariantBytes.getLong(bytes, position), 0, out);
            case TIMESTAMP_TZ -> appendTemporal(TIMESTAMP, VariantBytes.getLong(bytes, position), 1, out);
            default -> {
                long nanos = VariantBytes.getLong(bytes, position);
                int zoned = type == VariantType.TIMESTAMP_TZ_NANOS ? 1 : 0;
                appendTemporal(TIMESTAMP, Math.floorDiv(nanos, 1000), 2 * Math.floorMod(nanos, 1000) + zoned, out);
            }
        }
    }

    private static void appendTemporal(int tag, long count, int tieBreaker, ByteSink out) {
        byte[] target = out.reserve(11);
        int start = out.size();
        target[start] = (byte) tag;
        LittleEndian.putLong(target, start + 1, Long.reverseBytes(count ^ Long.MIN_VALUE));
        LittleEndian.putShort(target, start + 9, Short.reverseBytes((short) tieBreaker));
        out.setSize(start + 11);
    }

    /** Bytes 0 and 1 become 1 1 and 1 2, which leaves 0 to end the text. */
    static void appendBytes(int tag, byte[] bytes, int offset, int length, ByteSink out) {
        out.append(tag);
        int end = offset + length;
        int copied = offset;
        for (int position = offset; position < end; position++) {
            if ((bytes[position] & 0xFE) == 0) {
                out.append(bytes, copied, position - copied);
                out.append(1);
                out.append(bytes[position] + 1);
                copied = position + 1;
            }
        }
        out.append(bytes, copied, end - copied);
        out.append(END);
    }

    private static void appendDouble(double value, ByteSink out) {
        int scale = ShortestDecimal.quickScale(value);
        if (scale >= 0) {
            appendDecimal(ShortestDecimal.unscaled(value, scale), scale, out);
        } else if (Double.isFinite(value)) {
            appendDecimal(ShortestDecimal.of(value), out);
        } else {
            out.append(Double.isNaN(value) ? NAN : value > 0 ? INFINITY : NEGATIVE_INFINITY);
        }
    }

    private static void appendDecimal(long unscaled, int scale, ByteSink out) {
        if (unscaled == 0) {
            out.append(ZERO);
            return;
        }
        int digits = ShortestDecimal.digitCount(unscaled);
        long leading = (unscaled < 0 ? -unscaled : unscaled) * POWERS_OF_TEN[LEADING_DIGITS - digits];
        appendNumber(unscaled < 0, digits - scale, leading, "", out);
    }

    private static void appendDecimal(BigDecimal value, ByteSink out) {
        BigDecimal stripped = value.stripTrailingZeros();
        if (stripped.precision() < LEADING_DIGITS) {
            appendDecimal(stripped.unscaledValue().longValue(), stripped.scale(), out);
            return;
        }
        String digits = stripped.unscaledValue().abs().toString();
        long leading = Long.parseUnsignedLong(digits, 0, LEADING_DIGITS, 10);
        appendNumber(
                value.signum() < 0, digits.length() - stripped.scale(), leading, digits.substring(LEADING_DIGITS), out);
    }

    /** The exponent, the first 19 digits padded with zeros, any further digits, and an end; inverted if negative. */
    private static void appendNumber(boolean negative, int exponent, long leading, String further, ByteSink out) {
        int flip = negative ? -1 : 0;
        byte[] target = out.reserve(12L + further.length());
        int position = out.size();
        target[position] = (byte) (negative ? NEGATIVE : POSITIVE);
        LittleEndian.putShort(target, position + 1, Short.reverseBytes((short) (exponent + EXPONENT_BIAS ^ flip)));
        LittleEndian.putLong(target, position + 3, Long.reverseBytes(leading ^ flip));
        position += 11;
        for (int i = 0; i < further.length(); i++) {
            target[position++] = (byte) (further.charAt(i) ^ flip);
        }
        target[position] = (byte) flip;
        out.setSize(position + 1);
    }
}
