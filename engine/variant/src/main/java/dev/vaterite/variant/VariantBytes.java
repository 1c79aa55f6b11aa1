package dev.vaterite.variant;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.UUID;

/**
 * Reads and writes values in place, as an array and a position, without allocating.
 *
 * <p>Whoever hands over a position has checked it with {@link #size}; {@link #child} and the lookups return only
 * positions that are checked. A reader given the wrong kind of value throws {@link ErrorCode#TYPE_MISMATCH}. Writers
 * need room in the array, and return the position after what they wrote.
 */
public final class VariantBytes {
    /** The most that a writer of anything but a string or binary needs. */
    public static final int MAX_SCALAR_SIZE = 18;

    /** The most that a string or binary needs beyond its own bytes. */
    public static final int MAX_STRING_OVERHEAD = 5;

    /** The most digits in a decimal, and its greatest scale. */
    public static final int MAX_PRECISION = 38;

    private VariantBytes() {}

    /** The kind of the value. */
    public static VariantType type(byte[] bytes, int position) {
        return Header.type(bytes[position]);
    }

    /** Whether the value is a variant null. */
    public static boolean isNull(byte[] bytes, int position) {
        return bytes[position] == Header.NULL;
    }

    /** Whether the value is an object. */
    public static boolean isObject(byte[] bytes, int position) {
        return Header.isObject(bytes[position]);
    }

    /** Whether the value is an array. */
    public static boolean isArray(byte[] bytes, int position) {
        return Header.isArray(bytes[position]);
    }

    /** Whether the value is a string, short or long. */
    public static boolean isString(byte[] bytes, int position) {
        return Header.isShortString(bytes[position]) || bytes[position] == Header.STRING;
    }

    /** The bytes that the value takes, in constant time. Throws unless it ends at or before {@code limit}. */
    public static int size(byte[] bytes, int position, int limit) {
        if (position < limit) {
            int size = Header.fixedSize(bytes[position]);
            if (size == 0) {
                return variableSize(bytes, position, limit - position);
            }
            if (size <= limit - position) {
                return size;
            }
        }
        throw truncated();
    }

    private static int variableSize(byte[] bytes, int position, int available) {
        int header = bytes[position];
        long size = Long.MAX_VALUE;
        if (Header.isContainer(header)) {
            int countWidth = Header.countWidth(header);
            if (countWidth < available) {
                long count = LittleEndian.getUnsigned(bytes, position + 1, countWidth) & 0xFFFFFFFFL;
                int width = Header.offsetWidth(header);
                size = 1 + countWidth + count * (Header.idWidth(header) + width) + width;
                if (size <= available) {
                    size += LittleEndian.getUnsigned(bytes, position + (int) size - width, width) & 0xFFFFFFFFL;
                }
            }
        } else if (Header.type(header) != VariantType.NULL && available >= MAX_STRING_OVERHEAD) {
            size = MAX_STRING_OVERHEAD + (LittleEndian.getInt(bytes, position + 1) & 0xFFFFFFFFL);
        }
        if (size > available) {
            throw truncated();
        }
        return (int) size;
    }

    private static VateriteException truncated() {
        return Errors.malformed("a value runs past the end of the bytes that hold it");
    }

    /** A BOOLEAN. */
    public static boolean getBoolean(byte[] bytes, int position) {
        int header = bytes[position];
        if (header != Header.TRUE && header != Header.FALSE) {
            throw Errors.wrongType(header, "a boolean");
        }
        return header == Header.TRUE;
    }

    /** An integer; a date, time or timestamp in its own unit; or the unscaled value of a DECIMAL4 or DECIMAL8. */
    public static long getLong(byte[] bytes, int position) {
        return switch (bytes[position]) {
            case Header.INT8 -> bytes[position + 1];
            case Header.INT16 -> LittleEndian.getShort(bytes, position + 1);
            case Header.INT32, Header.DATE -> LittleEndian.getInt(bytes, position + 1);
            case Header.INT64,
                    Header.TIME,
                    Header.TIMESTAMP,
                    Header.TIMESTAMP_TZ,
                    Header.TIMESTAMP_NANOS,
                    Header.TIMESTAMP_TZ_NANOS -> LittleEndian.getLong(bytes, position + 1);
            case Header.DECIMAL4 -> LittleEndian.getInt(bytes, position + 2);
            case Header.DECIMAL8 -> LittleEndian.getLong(bytes, position + 2);
            default -> throw Errors.wrongType(bytes[position], "an integer");
        };
    }

    /** A DOUBLE, or a FLOAT widened bit for bit; {@link ShortestDecimal#widen} widens by its decimal instead. */
    public static double getDouble(byte[] bytes, int position) {
        return bytes[position] == Header.DOUBLE
                ? Double.longBitsToDouble(LittleEndian.getLong(bytes, position + 1))
                : getFloat(bytes, position);
    }

    /** A FLOAT. */
    public static float getFloat(byte[] bytes, int position) {
        if (bytes[position] != Header.FLOAT) {
            throw Errors.wrongType(bytes[position], "a floating-point number");
        }
        return Float.intBitsToFloat(LittleEndian.getInt(bytes, position + 1));
    }

    /** The scale of a decimal, from 0 to 38; 0 for an integer. */
    public static int scale(byte[] bytes, int position) {
        VariantType type = type(bytes, position);
        if (type.isInteger()) {
            return 0;
        }
        if (!type.isDecimal()) {
            throw Errors.wrongType(bytes[position], "an exact number");
        }
        int scale = bytes[position + 1] & 0xFF;
        if (scale > MAX_PRECISION) {
            throw Errors.malformed("a decimal has scale " + scale);
        }
        return scale;
    }

    /** The high half of the 128-bit unscaled value of any decimal or integer. */
    public static long decimalHigh(byte[] bytes, int position) {
        return bytes[position] == Header.DECIMAL16
                ? LittleEndian.getLong(bytes, position + 10)
                : getLong(bytes, position) >> 63;
    }

    /** The low half of the 128-bit unscaled value of any decimal or integer. */
    public static long decimalLow(byte[] bytes, int position) {
        return bytes[position] == Header.DECIMAL16
                ? LittleEndian.getLong(bytes, position + 2)
                : getLong(bytes, position);
    }

    /** Any finite number: a decimal with its stored scale, a float or double as its shortest round-trip decimal. */
    public static BigDecimal getDecimal(byte[] bytes, int position) {
        if (bytes[position] == Header.DOUBLE) {
            return ShortestDecimal.of(getDouble(bytes, position));
        }
        if (bytes[position] == Header.FLOAT) {
            return ShortestDecimal.of(getFloat(bytes, position));
        }
        int scale = scale(bytes, position);
        long high = decimalHigh(bytes, position);
        long low = decimalLow(bytes, position);
        if (high == low >> 63) {
            return BigDecimal.valueOf(low, scale);
        }
        return new BigDecimal(
                new BigInteger(
                        ByteBuffer.allocate(16).putLong(high).putLong(low).array()),
                scale);
    }

    /** Where the bytes of a string, binary or UUID start. */
    public static int payloadOffset(byte[] bytes, int position) {
        int header = bytes[position];
        return position + (header == Header.STRING || header == Header.BINARY ? MAX_STRING_OVERHEAD : 1);
    }

    /** The number of bytes in a string, binary or UUID. */
    public static int payloadLength(byte[] bytes, int position) {
        int header = bytes[position];
        if (Header.isShortString(header)) {
            return header >> 2 & Header.MAX_SHORT_STRING;
        }
        if (header == Header.STRING || header == Header.BINARY) {
            return LittleEndian.getInt(bytes, position + 1);
        }
        if (header != Header.UUID) {
            throw Errors.wrongType(header, "a string, binary or UUID");
        }
        return 16;
    }

    /** A STRING. */
    public static String getString(byte[] bytes, int position) {
        if (!isString(bytes, position)) {
            throw Errors.wrongType(bytes[position], "a string");
        }
        return Utf8.decode(bytes, payloadOffset(bytes, position), payloadLength(bytes, position));
    }

    /** A UUID. */
    public static UUID getUuid(byte[] bytes, int position) {
        if (bytes[position] != Header.UUID) {
            throw Errors.wrongType(bytes[position], "a UUID");
        }
        return new UUID(
                Long.reverseBytes(LittleEndian.getLong(bytes, position + 1)),
                Long.reverseBytes(LittleEndian.getLong(bytes, position + 9)));
    }

    /** The number of fields in an object or elements in an array. */
    public static int count(byte[] bytes, int position) {
        int header = bytes[position];
        if (!Header.isContainer(header)) {
            throw Errors.wrongType(header, "an object or array");
        }
        return Header.countWidth(header) == 1 ? bytes[position + 1] & 0xFF : LittleEndian.getInt(bytes, position + 1);
    }

    /** The dictionary id of an object's field, by its stored index, which must be below {@link #count}. */
    public static int fieldId(byte[] bytes, int position, int index) {
        int header = bytes[position];
        int width = Header.idWidth(header);
        return LittleEndian.getUnsigned(bytes, position + 1 + Header.countWidth(header) + index * width, width);
    }

    /** The stored index of the object's field that has a dictionary id, or -1. Compares several ids at a time. */
    public static int indexOfFieldId(byte[] bytes, int position, int id) {
        int header = bytes[position];
        int width = Header.idWidth(header);
        int count = count(bytes, position);
        if (width > 2) {
            for (int index = 0; index < count; index++) {
                if (fieldId(bytes, position, index) == id) {
                    return index;
                }
            }
            return -1;
        }
        if (id >>> 8 * width != 0) {
            return -1;
        }
        long ones = width == 1 ? Utf8.LOW_BITS : 0x0001000100010001L;
        long signs = ones << 8 * width - 1;
        long pattern = ones * id;
        int ids = position + 1 + Header.countWidth(header);
        int length = count * width;
        for (int done = 0; done < length; done += Long.BYTES) {
            long difference = LittleEndian.getPadded(bytes, ids + done, length - done) ^ pattern;
            // The lowest sign bit that is set marks the first lane that is zero.
            long matches = difference - ones & ~difference & signs;
            if (matches != 0) {
                int index = done + (Long.numberOfTrailingZeros(matches) >> 3) >> width - 1;
                return index < count ? index : -1;
            }
        }
        return -1;
    }

    /** The checked position of an element or a field's value, by its stored index, which must be below the count. */
    public static int child(byte[] bytes, int position, int limit, int index) {
        int header = bytes[position];
        int count = count(bytes, position);
        int width = Header.offsetWidth(header);
        int offsets = position + 1 + Header.countWidth(header) + count * Header.idWidth(header);
        int values = offsets + (count + 1) * width;
        int length = LittleEndian.getUnsigned(bytes, values - width, width);
        int child = childAt(values, LittleEndian.getUnsigned(bytes, offsets + index * width, width), length);
        size(bytes, child, Math.min(limit, values + length));
        return child;
    }

    static int childAt(int values, int offset, int valuesLength) {
        if (offset < 0 || offset >= valuesLength) {
            throw Errors.malformed("an offset points outside its object or array");
        }
        return values + offset;
    }

    /** The position of an array's element, counted from the end if negative; -1 if there is none or no array. */
    public static int element(byte[] bytes, int position, int limit, int index) {
        if (!isArray(bytes, position)) {
            return -1;
        }
        int count = count(bytes, position);
        int fromStart = index < 0 ? index + count : index;
        return fromStart < 0 || fromStart >= count ? -1 : child(bytes, position, limit, fromStart);
    }

    /** Writes a variant null. */
    public static int writeNull(byte[] bytes, int position) {
        bytes[position] = Header.NULL;
        return position + 1;
    }

    /** Writes a BOOLEAN. */
    public static int writeBoolean(byte[] bytes, int position, boolean value) {
        bytes[position] = value ? Header.TRUE : Header.FALSE;
        return position + 1;
    }

    /** Writes an integer at the narrowest width. */
    public static int writeLong(byte[] bytes, int position, long value) {
        byte header = value == (short) value
                ? (value == (byte) value ? Header.INT8 : Header.INT16)
                : (value == (int) value ? Header.INT32 : Header.INT64);
        bytes[position] = header;
        return writeNumber(bytes, position + 1, Header.fixedSize(header) - 1, value);
    }

    /** Writes an integer, date, time or timestamp of exactly this kind, which the value must fit. */
    public static int writeLong(byte[] bytes, int position, VariantType type, long value) {
        if (!type.isInteger() && !type.isTimestamp() && type != VariantType.DATE && type != VariantType.TIME) {
            throw new VateriteException(ErrorCode.INVALID_ARGUMENT, type + " is not stored as one integer");
        }
        bytes[position] = Header.of(type);
        return writeFitting(bytes, position + 1, Header.fixedSize(bytes[position]) - 1, type, value);
    }

    private static int writeFitting(byte[] bytes, int position, int width, VariantType type, long value) {
        int spare = Long.SIZE - 8 * width;
        if (value << spare >> spare != value) {
            throw new VateriteException(ErrorCode.NUMERIC_OVERFLOW, value + " overflows " + type);
        }
        return writeNumber(bytes, position, width, value);
    }

    private static int writeNumber(byte[] bytes, int position, int width, long value) {
        switch (width) {
            case 1 -> bytes[position] = (byte) value;
            case 2 -> LittleEndian.putShort(bytes, position, (short) value);
            case 4 -> LittleEndian.putInt(bytes, position, (int) value);
            default -> LittleEndian.putLong(bytes, position, value);
        }
        return position + width;
    }

    /** Writes a DOUBLE. */
    public static int writeDouble(byte[] bytes, int position, double value) {
        bytes[position] = Header.DOUBLE;
        return writeNumber(bytes, position + 1, 8, Double.doubleToRawLongBits(value));
    }

    /** Writes a FLOAT. */
    public static int writeFloat(byte[] bytes, int position, float value) {
        bytes[position] = Header.FLOAT;
        return writeNumber(bytes, position + 1, 4, Float.floatToRawIntBits(value));
    }

    /** Writes a decimal as the narrowest kind whose precision covers both its digits and its scale. */
    public static int writeDecimal(byte[] bytes, int position, long unscaled, int scale) {
        int precision = Math.max(scale, ShortestDecimal.digitCount(unscaled));
        VariantType type =
                precision <= 9 ? VariantType.DECIMAL4 : precision <= 18 ? VariantType.DECIMAL8 : VariantType.DECIMAL16;
        return writeDecimal(bytes, position, type, unscaled, scale);
    }

    /** Writes a decimal of exactly this kind, which the value must fit. */
    public static int writeDecimal(byte[] bytes, int position, VariantType type, long unscaled, int scale) {
        if (type == VariantType.DECIMAL16) {
            return writeDecimal16(bytes, position, unscaled >> 63, unscaled, scale);
        }
        if (!type.isDecimal()) {
            throw new VateriteException(ErrorCode.INVALID_ARGUMENT, type + " is not a decimal");
        }
        bytes[position] = Header.of(type);
        bytes[position + 1] = checkedScale(scale);
        return writeFitting(bytes, position + 2, type == VariantType.DECIMAL4 ? 4 : 8, type, unscaled);
    }

    /** Writes a DECIMAL16 from the halves of its unscaled value. */
    public static int writeDecimal16(byte[] bytes, int position, long high, long low, int scale) {
        bytes[position] = Header.DECIMAL16;
        bytes[position + 1] = checkedScale(scale);
        LittleEndian.putLong(bytes, position + 2, low);
        return writeNumber(bytes, position + 10, 8, high);
    }

    /** Writes a decimal as the narrowest kind. Throws if it needs more than 38 digits. */
    public static int writeDecimal(byte[] bytes, int position, BigDecimal value) {
        BigDecimal exact = fitsDecimal(value) ? value : value.stripTrailingZeros();
        if (!fitsDecimal(exact)) {
            throw new VateriteException(ErrorCode.NUMERIC_OVERFLOW, value + " overflows the 38 digits of a decimal");
        }
        int scale = Math.max(exact.scale(), 0);
        BigInteger unscaled = exact.setScale(scale).unscaledValue();
        return unscaled.bitLength() < Long.SIZE
                ? writeDecimal(bytes, position, unscaled.longValue(), scale)
                : writeDecimal16(
                        bytes, position, unscaled.shiftRight(Long.SIZE).longValue(), unscaled.longValue(), scale);
    }

    static boolean fitsDecimal(BigDecimal value) {
        return value.scale() <= MAX_PRECISION && value.precision() - Math.min(value.scale(), 0L) <= MAX_PRECISION;
    }

    private static byte checkedScale(int scale) {
        if (scale < 0 || scale > MAX_PRECISION) {
            throw new VateriteException(ErrorCode.INVALID_ARGUMENT, "a decimal's scale is from 0 to 38, not " + scale);
        }
        return (byte) scale;
    }

    /** Writes a STRING from bytes that the caller knows to be UTF-8. */
    public static int writeUtf8(byte[] bytes, int position, byte[] source, int offset, int length) {
        if (length > Header.MAX_SHORT_STRING) {
            return writeWithLength(bytes, position, Header.STRING, source, offset, length);
        }
        bytes[position] = (byte) (length << 2 | Header.SHORT_STRING);
        System.arraycopy(source, offset, bytes, position + 1, length);
        return position + 1 + length;
    }

    /** Writes a BINARY. */
    public static int writeBinary(byte[] bytes, int position, byte[] source, int offset, int length) {
        return writeWithLength(bytes, position, Header.BINARY, source, offset, length);
    }

    private static int writeWithLength(byte[] bytes, int position, byte header, byte[] source, int offset, int length) {
        bytes[position] = header;
        LittleEndian.putInt(bytes, position + 1, length);
        System.arraycopy(source, offset, bytes, position + MAX_STRING_OVERHEAD, length);
        return position + MAX_STRING_OVERHEAD + length;
    }

    /** Writes a UUID from its most and least significant halves. */
    public static int writeUuid(byte[] bytes, int position, long high, long low) {
        bytes[position] = Header.UUID;
        LittleEndian.putLong(bytes, position + 1, Long.reverseBytes(high));
        return writeNumber(bytes, position + 9, 8, Long.reverseBytes(low));
    }
}
