package dev.vaterite.variant;

import org.jspecify.annotations.Nullable;

/**
 * The first byte of a value, and the layout of the container that it may announce.
 *
 * <pre>
 * primitive     type id (6 bits)                                 00
 * short string  length (6)                                       01
 * object        unused, large, id width - 1, offset width - 1    10   count, ids, count + 1 offsets, values
 * array         unused (3), large, offset width - 1              11   count, count + 1 offsets, values
 * </pre>
 */
final class Header {
    static final int SHORT_STRING = 1;
    static final int OBJECT = 2;
    static final int ARRAY = 3;
    static final int LARGE_OBJECT = 0x40;
    static final int LARGE_ARRAY = 0x10;
    static final int MAX_SHORT_STRING = 63;

    static final byte NULL = 0;
    static final byte TRUE = 1 << 2;
    static final byte FALSE = 2 << 2;
    static final byte INT8 = 3 << 2;
    static final byte INT16 = 4 << 2;
    static final byte INT32 = 5 << 2;
    static final byte INT64 = 6 << 2;
    static final byte DOUBLE = 7 << 2;
    static final byte DECIMAL4 = 8 << 2;
    static final byte DECIMAL8 = 9 << 2;
    static final byte DECIMAL16 = 10 << 2;
    static final byte DATE = 11 << 2;
    static final byte TIMESTAMP_TZ = 12 << 2;
    static final byte TIMESTAMP = 13 << 2;
    static final byte FLOAT = 14 << 2;
    static final byte BINARY = 15 << 2;
    static final byte STRING = 16 << 2;
    static final byte TIME = 17 << 2;
    static final byte TIMESTAMP_TZ_NANOS = 18 << 2;
    static final byte TIMESTAMP_NANOS = 19 << 2;
    static final byte UUID = 20 << 2;

    private static final byte[] PRIMITIVE_SIZES = {1, 1, 1, 2, 3, 5, 9, 9, 6, 10, 18, 5, 9, 9, 5, 0, 0, 9, 9, 9, 17};
    private static final byte[] FIXED_SIZES = new byte[256];
    private static final @Nullable VariantType[] TYPES = new VariantType[256];

    static {
        VariantType[] types = VariantType.values();
        for (int upper = 0; upper < 64; upper++) {
            if (upper < PRIMITIVE_SIZES.length) {
                // True and false have an id each, and share a kind.
                TYPES[upper << 2] = types[upper < 2 ? upper : upper - 1];
                FIXED_SIZES[upper << 2] = PRIMITIVE_SIZES[upper];
            }
            TYPES[upper << 2 | SHORT_STRING] = VariantType.STRING;
            FIXED_SIZES[upper << 2 | SHORT_STRING] = (byte) (upper + 1);
            TYPES[upper << 2 | OBJECT] = VariantType.OBJECT;
            TYPES[upper << 2 | ARRAY] = VariantType.ARRAY;
        }
    }

    private Header() {}

    static VariantType type(int header) {
        VariantType type = TYPES[header & 0xFF];
        if (type == null) {
            throw Errors.malformed("unknown primitive type " + ((header & 0xFF) >> 2));
        }
        return type;
    }

    /** The header of a primitive kind; for BOOLEAN, that of false. */
    static byte of(VariantType type) {
        return type == VariantType.NULL ? NULL : (byte) (type.ordinal() + 1 << 2);
    }

    /** The size of the whole value, or 0 if the header alone does not tell. */
    static int fixedSize(int header) {
        return FIXED_SIZES[header & 0xFF];
    }

    static boolean isContainer(int header) {
        return (header & 2) != 0;
    }

    static boolean isObject(int header) {
        return (header & 3) == OBJECT;
    }

    static boolean isArray(int header) {
        return (header & 3) == ARRAY;
    }

    static boolean isShortString(int header) {
        return (header & 3) == SHORT_STRING;
    }

    static int countWidth(int header) {
        return (header & (isObject(header) ? LARGE_OBJECT : LARGE_ARRAY)) == 0 ? 1 : 4;
    }

    /** 0 for an array. */
    static int idWidth(int header) {
        return isObject(header) ? (header >> 4 & 3) + 1 : 0;
    }

    static int offsetWidth(int header) {
        return (header >> 2 & 3) + 1;
    }

    /** The bytes needed for an unsigned number. */
    static int widthOf(int value) {
        return 39 - Integer.numberOfLeadingZeros(value | 1) >> 3;
    }
}
