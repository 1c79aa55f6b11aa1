package dev.vaterite.variant;

import java.util.Arrays;

/** The order in which a writer stored the fields of objects, from best to worst. */
public enum KeyOrder {
    /** By unsigned UTF-8 bytes, as the specification requires. */
    UTF8,
    /** By UTF-16 code units, as {@link String#compareTo} sorts, where that differs from the specification. */
    UTF16,
    /** In neither order. */
    UNSORTED;

    /** The order of the worst object in the value at a position; {@link #UTF8} if it has no object. */
    public static KeyOrder of(VariantMetadata metadata, byte[] bytes, int position, int limit) {
        VariantBytes.size(bytes, position, limit);
        return Header.isContainer(bytes[position]) ? worst(metadata, bytes, position, new ChildCursor()) : UTF8;
    }

    private static KeyOrder worst(VariantMetadata metadata, byte[] bytes, int position, ChildCursor children) {
        children.openAsStored(bytes, position);
        KeyOrder worst = UTF8;
        if (Header.isObject(bytes[position]) && !children.isInKeyOrder(metadata)) {
            worst = isInUtf16Order(metadata, bytes, position) ? UTF16 : UNSORTED;
        }
        while (worst != UNSORTED && children.next()) {
            if (Header.isContainer(bytes[children.position()])) {
                KeyOrder inner = worst(metadata, bytes, children.position(), children.deeper());
                worst = inner == UTF8 ? worst : inner;
            }
        }
        return worst;
    }

    private static boolean isInUtf16Order(VariantMetadata metadata, byte[] bytes, int position) {
        for (int index = 1; index < VariantBytes.count(bytes, position); index++) {
            long left = metadata.span(VariantBytes.fieldId(bytes, position, index - 1));
            long right = metadata.span(VariantBytes.fieldId(bytes, position, index));
            if (!precedesInUtf16(metadata.bytes(), left, right)) {
                return false;
            }
        }
        return true;
    }

    private static boolean precedesInUtf16(byte[] keys, long left, long right) {
        int leftStart = VariantMetadata.start(left);
        int rightStart = VariantMetadata.start(right);
        int common = Math.min((int) left, (int) right);
        int at = Arrays.mismatch(keys, leftStart, leftStart + common, keys, rightStart, rightStart + common);
        return at < 0 ? (int) left < (int) right : utf16Rank(keys[leftStart + at]) < utf16Rank(keys[rightStart + at]);
    }

    /** EE and EF lead U+E000 to U+FFFF, which UTF-16 puts after the surrogates of all that F0 to F4 lead. */
    private static int utf16Rank(byte value) {
        return (value & 0xFE) == 0xEE ? (value & 0xFF) + 0x10 : value & 0xFF;
    }
}
