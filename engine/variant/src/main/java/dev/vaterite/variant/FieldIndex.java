package dev.vaterite.variant;

import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A hash table of one object's fields, for a value that is asked often. Safe to share without synchronising. */
final class FieldIndex {
    private static final class Field {
        final int index;

        /** Opened when first asked for, and kept so that its own index lasts too. */
        @Nullable
        Variant value;

        Field(int index) {
            this.index = index;
        }
    }

    private final Variant object;
    private final Map<String, Field> fields;
    private final boolean hasQuestionMark;

    FieldIndex(Variant object) {
        this.object = object;
        fields = new HashMap<>(2 * object.size());
        VariantMetadata metadata = object.metadata();
        boolean questionMark = false;
        for (int index = 0; index < object.size(); index++) {
            int id = VariantBytes.fieldId(object.bytes(), object.offset(), index);
            // No String encodes to bytes that are not UTF-8, so none may find them.
            if (Utf8.firstInvalid(metadata.bytes(), metadata.keyOffset(id), metadata.keyLength(id)) < 0) {
                String name = metadata.key(id);
                if (fields.put(name, new Field(index)) != null) {
                    throw Errors.storedDuplicate(name);
                }
                questionMark |= name.indexOf('?') >= 0;
            }
        }
        hasQuestionMark = questionMark;
    }

    @Nullable
    Variant get(String name) {
        Field field = fields.get(name);
        if (field == null && hasQuestionMark && Utf8.hasUnpairedSurrogate(name)) {
            field = fields.get(new String(name.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8));
        }
        if (field == null) {
            return null;
        }
        Variant value = field.value;
        if (value == null) {
            value = object.child(field.index);
            field.value = value;
        }
        return value;
    }
}
