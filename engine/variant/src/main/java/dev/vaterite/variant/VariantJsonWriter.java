package dev.vaterite.variant;

import com.fasterxml.jackson.core.io.CharTypes;
import java.nio.ByteBuffer;
import java.util.Base64;

/**
 * Writes values as compact UTF-8 JSON: keys in byte order whatever their stored order, non-ASCII unescaped, binary as
 * base64, NaN and the infinities quoted, dates and times as ISO 8601. Reusable; not thread-safe.
 */
public final class VariantJsonWriter {
    /** For each ASCII character: 0 if it stands for itself, its letter after a backslash, or negative for hex. */
    private static final int[] ESCAPES = CharTypes.get7BitOutputEscapes();

    private static final String HEX = "0123456789abcdef";

    private static final Spares<VariantJsonWriter> SPARES = new Spares<>(VariantJsonWriter::new);

    private final ChildCursor cursor = new ChildCursor();
    private final ByteSink text = new ByteSink();

    /** A writer. */
    public VariantJsonWriter() {}

    static String toText(Variant value) {
        VariantJsonWriter writer = SPARES.take();
        writer.text.clear();
        writer.write(value, writer.text);
        String json = writer.text.toString();
        SPARES.give(writer);
        return json;
    }

    /** Appends a value's JSON to {@code out}. */
    public void write(Variant value, ByteSink out) {
        write(value.metadata(), value.bytes(), value.offset(), value.limit(), out);
    }

    /** Appends the JSON of the value at a position to {@code out}. */
    public void write(VariantMetadata metadata, byte[] bytes, int position, int limit, ByteSink out) {
        write(metadata, bytes, position, limit, cursor, out);
    }

    /** Appends the JSON of a value that lies inside others, as deep as the cursor that walks its children. */
    public static void write(
            VariantMetadata metadata, byte[] bytes, int position, int limit, ChildCursor children, ByteSink out) {
        VariantBytes.size(bytes, position, limit);
        if (Header.isContainer(bytes[position])) {
            writeContainer(metadata, bytes, position, children, out);
        } else {
            writeScalar(bytes, position, out);
        }
    }

    private static void writeContainer(
            VariantMetadata metadata, byte[] bytes, int position, ChildCursor children, ByteSink out) {
        boolean object = Header.isObject(bytes[position]);
        int start = out.size();
        out.append(object ? '{' : '[');
        children.open(metadata, bytes, position);
        while (children.next()) {
            if (children.index() > 0) {
                out.append(',');
            }
            if (object) {
                long span = metadata.span(children.keyId());
                writeString(metadata.bytes(), VariantMetadata.start(span), (int) span, out);
                out.append(':');
            }
            if (Header.isContainer(bytes[children.position()])) {
                writeContainer(metadata, bytes, children.position(), children.deeper(), out);
            } else {
                writeScalar(bytes, children.position(), out);
            }
            Errors.checkSpelledOut(out.size() - start);
        }
        out.append(object ? '}' : ']');
    }

    private static void writeScalar(byte[] bytes, int position, ByteSink out) {
        switch (VariantBytes.type(bytes, position)) {
            case STRING ->
                writeString(
                        bytes,
                        VariantBytes.payloadOffset(bytes, position),
                        VariantBytes.payloadLength(bytes, position),
                        out);
            case NULL -> out.append("null");
            case BOOLEAN -> out.append(bytes[position] == Header.TRUE ? "true" : "false");
            case INT8, INT16, INT32, INT64 -> ScalarText.appendLong(out, VariantBytes.getLong(bytes, position));
            case DECIMAL4, DECIMAL8 ->
                ScalarText.appendDecimal(
                        out, VariantBytes.getLong(bytes, position), VariantBytes.scale(bytes, position));
            case DECIMAL16 -> ScalarText.appendDecimal(out, VariantBytes.getDecimal(bytes, position));
            case DOUBLE -> writeDouble(VariantBytes.getDouble(bytes, position), out);
            case FLOAT -> writeDouble(ShortestDecimal.widen(VariantBytes.getFloat(bytes, position)), out);
            default -> {
                out.append('"');
                writeAsText(bytes, position, out);
                out.append('"');
            }
        }
    }

    private static void writeDouble(double value, ByteSink out) {
        if (Double.isFinite(value)) {
            ScalarText.appendDouble(out, value);
        } else {
            out.append("\"" + value + '"');
        }
    }

    /** The text of a kind that JSON lacks. */
    static void writeAsText(byte[] bytes, int position, ByteSink out) {
        VariantType type = VariantBytes.type(bytes, position);
        switch (type) {
            case BINARY -> {
                ByteBuffer encoded = Base64.getEncoder()
                        .encode(ByteBuffer.wrap(
                                bytes,
                                VariantBytes.payloadOffset(bytes, position),
                                VariantBytes.payloadLength(bytes, position)));
                int length = encoded.remaining();
                encoded.get(out.reserve(length), out.size(), length);
                out.setSize(out.size() + length);
            }
            case UUID -> out.append(VariantBytes.getUuid(bytes, position).toString());
            case DATE -> ScalarText.appendDate(out, (int) VariantBytes.getLong(bytes, position));
            case TIME -> ScalarText.appendTime(out, VariantBytes.getLong(bytes, position));
            case TIMESTAMP, TIMESTAMP_TZ -> ScalarText.appendTimestamp(out, VariantBytes.getLong(bytes, position), 'T');
            default -> ScalarText.appendTimestampNanos(out, VariantBytes.getLong(bytes, position), 'T');
        }
        if (type == VariantType.TIMESTAMP_TZ || type == VariantType.TIMESTAMP_TZ_NANOS) {
            out.append('Z');
        }
    }

    /** Appends UTF-8 text as a quoted JSON string. Throws if it is not UTF-8. */
    public static void writeString(byte[] bytes, int offset, int length, ByteSink out) {
        int end = offset + length;
        byte[] target = out.reserve(length + 2L + Long.BYTES);
        int written = out.size();
        target[written++] = '"';
        int position = offset;
        while (position < end) {
            // Copies eight bytes, and then counts those of them that needed no care. Padding counts as special.
            long word = LittleEndian.getPadded(bytes, position, end - position);
            LittleEndian.putLong(target, written, word);
            int plain = Long.numberOfTrailingZeros(specialBytes(word)) >> 3;
            position += plain;
            written += plain;
            if (plain < Long.BYTES && position < end) {
                out.setSize(written);
                position = writeSpecial(bytes, position, end, out);
                target = out.reserve(end - position + 1L + Long.BYTES);
                written = out.size();
            }
        }
        target[written] = '"';
        out.setSize(written + 1);
    }

    /** The lowest bit set marks the first control character, quote, backslash or non-ASCII byte. */
    static long specialBytes(long word) {
        long quotes = word ^ '"' * Utf8.LOW_BITS;
        long backslashes = word ^ '\\' * Utf8.LOW_BITS;
        return (word | word - ' ' * Utf8.LOW_BITS | quotes - Utf8.LOW_BITS | backslashes - Utf8.LOW_BITS)
                & Utf8.HIGH_BITS;
    }

    /** Writes one escape or a run of non-ASCII characters, and returns the position after it. */
    private static int writeSpecial(byte[] bytes, int start, int end, ByteSink out) {
        int character = bytes[start];
        if (character >= 0) {
            out.append('\\');
            if (ESCAPES[character] > 0) {
                out.append(ESCAPES[character]);
            } else {
                out.append("u00");
                out.append(HEX.charAt(character >> 4));
                out.append(HEX.charAt(character & 15));
            }
            return start + 1;
        }
        int position = start;
        while (position < end && bytes[position] < 0) {
            int length = Utf8.sequenceLength(bytes, position, end);
            if (length < 0) {
                throw Errors.malformed("a string or key is not UTF-8");
            }
            position += length;
        }
        out.append(bytes, start, position - start);
        return position;
    }
}
