package dev.vaterite.runtime.write.parquet;

import static org.apache.parquet.format.FieldRepetitionType.REQUIRED;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.Nulls;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.ShreddedVector;
import dev.vaterite.runtime.vector.VariantVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.runtime.write.shredding.Shredding;
import dev.vaterite.variant.VariantMetadata;
import java.util.function.Function;

/** Writes a shredded VARIANT group: each row's value through the shredding, and then its metadata. */
final class VariantWriter implements ValueWriter {
    private final ColumnWriter metadata;
    private final ShreddedKeys keys = new ShreddedKeys();
    private final Occurrences documents = new Occurrences();
    private final Shredding shredding;
    private final PathWriter root;

    private VariantWriter(
            ColumnWriter metadata, SchemaNode group, Shredding shredding, Function<SchemaNode, ColumnWriter> columns) {
        this.metadata = metadata;
        this.shredding = shredding;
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
            VariantVector variants = values.asVariants();
            for (int row = 0; row < variants.size(); row++) {
                add(variants.metadata(row), metadata.values());
            }
            metadata.addLevels(levels);
            value.write(levels, variants.values());
        };
    }

    @Override
    public void write(Levels levels, int[] slots, Vector values) {
        int size = values.size();
        boolean[] whole = values instanceof ShreddedVector && keys.areRepeated()
                ? WholeRows.of(values, shredding)
                : Nulls.all(size);
        Selection wholeRows = Selection.where(whole, true, size);
        VariantVector variants = values.gather(wholeRows).asVariants();
        int[] wholeSlots = wholeRows.pick(slots);
        for (int row = 0; row < variants.size(); row++) {
            documents.add(wholeSlots[row], row, variants.position(row), variants.limit(row) - variants.position(row));
        }
        keys.reset(variants);
        root.write(
                levels,
                variants.data(),
                documents,
                wholeRows.isAll()
                        ? SlottedValues.NONE
                        : new SlottedValues(values.nullWhere(wholeRows.count() == 0 ? null : whole), slots));
        documents.clear();
        for (int row = 0, document = 0; row < size; row++) {
            add(whole[row] ? keys.stored(document++) : keys.ofShreddedRow(), metadata.values());
        }
        metadata.addLevels(levels);
    }

    private static void add(VariantMetadata dictionary, PageValues column) {
        column.add(dictionary.bytes(), dictionary.offset(), dictionary.length());
    }
}
