package dev.vaterite.variant;

/** Checks every byte of a value and its dictionary. Fields in another order than the specification's are allowed. */
final class VariantValidator {
    private VariantValidator() {}

    static void validate(Variant value) {
        VariantMetadata metadata = value.metadata();
        if (value.length() > Variant.MAX_SIZE || metadata.length() > Variant.MAX_SIZE) {
            throw Errors.tooLarge(Variant.MAX_SIZE);
        }
        for (int id = 0; id < metadata.size(); id++) {
            if (Utf8.firstInvalid(metadata.bytes(), metadata.keyOffset(id), metadata.keyLength(id)) >= 0) {
                throw Errors.malformed("key " + id + " of the dictionary is not UTF-8");
            }
        }
        validate(metadata, value.bytes(), value.offset(), new ChildCursor());
    }

    private static void validate(VariantMetadata metadata, byte[] bytes, int position, ChildCursor children) {
        VariantType type = VariantBytes.type(bytes, position);
        if (type.isContainer()) {
            children.open(metadata, bytes, position);
            while (children.next()) {
                if (type == VariantType.OBJECT) {
                    metadata.span(children.keyId());
                }
                validate(metadata, bytes, children.position(), children.deeper());
            }
        } else if (type == VariantType.STRING) {
            int offset = VariantBytes.payloadOffset(bytes, position);
            if (Utf8.firstInvalid(bytes, offset, VariantBytes.payloadLength(bytes, position)) >= 0) {
                throw Errors.malformed("a string is not UTF-8");
            }
        } else if (type.isDecimal() && !VariantBytes.fitsDecimal(VariantBytes.getDecimal(bytes, position))) {
            throw Errors.malformed("a decimal has more than 38 digits");
        } else if (type == VariantType.TIME) {
            ScalarText.checkTime(VariantBytes.getLong(bytes, position));
        }
    }
}
