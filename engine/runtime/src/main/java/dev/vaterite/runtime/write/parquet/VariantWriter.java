package dev.vaterite.runtime.write.parquet;

import static org.apache.parquet.format.FieldRepetitionType.REQUIRED;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.VariantVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.runtime.write.shredding.Shredding;
import dev.vaterite.variant.VariantMetadata;
import java.util.function.Function;
import java.util.function.IntFunction;

/** Writes a shredded VARIANT group: each row's value through the shredding, and then its metadata. */
final class VariantWriter implements ValueWriter {
    private final ColumnWriter metadata;
    private final ShreddedKeys keys = new ShreddedKeys();
    private final Occurrences documents = new Occurrences();
    private final PathWriter root;

    private VariantWriter(
            ColumnWriter metadata, SchemaNode group, Shredding shredding, Function<SchemaNode, ColumnWriter> columns) {
        this.metadata = metadata;
        this.root = PathWriter.of(group, shredding, keys, columns);
    }

    /** Adds the columns of a variant, shredded or not, to its group. */
    static ValueWriter of(SchemaNode group, Shredding shredding, Function<SchemaNode, ColumnWriter> columns) {
        ColumnWriter metadata = columns.apply(group.add("metadata", REQUIRED, SchemaElements.of(DataType.VARBINARY)));
        if (!shredding.equals(Shredding.NONE)) {
            return new VariantWriter(metadata, group, shredding, columns);
        }
        ColumnWriter value = columns.apply(group.add("value", REQUIRED, SchemaElements.of(DataType.VARBINARY)));
        return (levels, slots, values) -> {
            writeMetadata(values.asVariants()::metadata, values.size(), levels, metadata);
            value.write(levels, values.asVariants().values());
        };
    }

    @Override
    public void write(Levels levels, int[] slots, Vector values) {
        VariantVector variants = values.asVariants();
        for (int row = 0; row < variants.size(); row++) {
            documents.add(slots[row], row, variants.position(row), variants.limit(row) - variants.position(row));
        }
        keys.reset(variants);
        root.write(levels, variants.data(), documents);
        documents.clear();
        writeMetadata(keys::stored, variants.size(), levels, metadata);
    }

    private static void writeMetadata(
            IntFunction<VariantMetadata> ofRow, int size, Levels levels, ColumnWriter column) {
        for (int row = 0; row < size; row++) {
            VariantMetadata dictionary = ofRow.apply(row);
            column.values().add(dictionary.bytes(), dictionary.offset(), dictionary.length());
        }
        column.addLevels(levels);
    }
}
