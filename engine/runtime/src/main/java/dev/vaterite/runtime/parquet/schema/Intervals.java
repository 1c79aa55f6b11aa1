package dev.vaterite.runtime.parquet.schema;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/**
 * Parquet's INTERVAL has neither a sign nor microseconds, so ours are stored as plain INT64 counts, and a footer entry
 * says which: one letter for each element of the schema. In memory they are INT64 elements marked INTERVAL.
 */
public final class Intervals {
    private static final String KEY = "vaterite.intervals";

    private Intervals() {}

    /** The element for an interval type, which {@link #moveToEntry} makes fit for a file. */
    public static SchemaElement element(DataType type) {
        return mark(new SchemaElement().setType(Type.INT64), type.is(Kind.INTERVAL_MONTHS));
    }

    public static void moveToEntry(FileMetaData footer) {
        StringBuilder letters = new StringBuilder();
        for (SchemaElement element : footer.schema) {
            if (element.converted_type == ConvertedType.INTERVAL) {
                letters.append(type(element).is(Kind.INTERVAL_MONTHS) ? 'm' : 'u');
                element.unsetConverted_type();
                element.unsetScale();
            } else {
                letters.append('-');
            }
        }
        if (letters.chars().anyMatch(letter -> letter != '-')) {
            footer.addToKey_value_metadata(new KeyValue(KEY).setValue(letters.toString()));
        }
    }

    /** Other programs keep entries when they rewrite a file, so one that no longer suits the schema is ignored. */
    static void restoreFromEntry(FileMetaData footer) {
        List<SchemaElement> schema = footer.schema;
        for (KeyValue entry : footer.key_value_metadata == null ? List.<KeyValue>of() : footer.key_value_metadata) {
            if (entry.key.equals(KEY) && entry.value != null && entry.value.length() == schema.size()) {
                for (int i = 0; i < schema.size(); i++) {
                    if (entry.value.charAt(i) != '-' && schema.get(i).type == Type.INT64) {
                        mark(schema.get(i), entry.value.charAt(i) == 'm');
                    }
                }
            }
        }
    }

    static DataType type(SchemaElement marked) {
        return marked.scale == 0 ? DataType.INTERVAL_MONTHS : DataType.INTERVAL_MICROS;
    }

    private static SchemaElement mark(SchemaElement element, boolean months) {
        return element.setConverted_type(ConvertedType.INTERVAL).setScale(months ? 0 : 6);
    }
}
