package dev.vaterite.runtime.write.parquet;

import static org.apache.parquet.format.FieldRepetitionType.REQUIRED;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.VariantVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.runtime.write.shredding.Shredding;
import dev.vaterite.variant.VariantMetadata;
import java.util.function.Function;

/** Writes a VARIANT group: each row's metadata as it is, and its value through the shredding. */
final class VariantWriter implements ValueWriter {
    private final ColumnWriter metadata;
    private final ShreddedKeys keys = new ShreddedKeys();
    private final Occurrences documents = new Occurrences();
    private final PathWriter root;

    VariantWriter(SchemaNode group, Shredding shredding, Function<SchemaNode, ColumnWriter> columns) {
        this.metadata = columns.apply(group.add("metadata", REQUIRED, SchemaElements.of(DataType.VARBINARY)));
        this.root = PathWriter.ofRoot(group, shredding, keys, columns);
    }

    @Override
    public void write(Levels levels, int[] slots, Vector values) {
        VariantVector variants = values.asVariants();
        for (int row = 0; row < variants.size(); row++) {
            VariantMetadata dictionary = variants.metadata(row);
            metadata.values().add(dictionary.bytes(), dictionary.offset(), dictionary.length());
            documents.add(slots[row], row, variants.position(row), variants.limit(row) - variants.position(row));
        }
        metadata.addLevels(levels);
        keys.reset(variants);
        root.write(levels, variants.data(), documents);
        documents.cleared();
    }
}
