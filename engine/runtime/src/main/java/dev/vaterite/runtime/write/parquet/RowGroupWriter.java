package dev.vaterite.runtime.write.parquet;

import static org.apache.parquet.format.FieldRepetitionType.OPTIONAL;
import static org.apache.parquet.format.FieldRepetitionType.REPEATED;
import static org.apache.parquet.format.FieldRepetitionType.REQUIRED;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.vector.ArrayVector;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.RowVector;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.ShreddedVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.runtime.write.format.Compression;
import dev.vaterite.runtime.write.format.Compressor;
import dev.vaterite.runtime.write.format.PieceEncoder;
import dev.vaterite.runtime.write.shredding.Shredding;
import dev.vaterite.runtime.write.staging.OutputFile;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.apache.parquet.format.SchemaElement;

/** Takes rows apart into the columns of one row group, in memory. */
final class RowGroupWriter implements PieceEncoder {
    private final SchemaNode root = SchemaNode.root();
    private final List<ColumnWriter> leaves = new ArrayList<>();
    private final Iterator<Shredding> shreddings;
    private final PageEncoder pages;
    private final ValueWriter columns;
    private final Compressor compressor;
    private final Footer footer;
    private final QueryContext context;
    private long rowCount;

    /** There is one shredding for each VARIANT in the columns' types, depth first. */
    RowGroupWriter(
            List<Field> fields,
            List<Shredding> shreddings,
            Compression compression,
            Footer footer,
            QueryContext context) {
        this.shreddings = shreddings.iterator();
        this.compressor = new Compressor(compression);
        this.pages = new PageEncoder(compressor);
        this.footer = footer;
        this.context = context;
        this.columns = members(root, fields);
    }

    List<SchemaElement> schema() {
        return root.allElements();
    }

    @Override
    public void add(Batch batch) {
        context.checkCancelled();
        RowVector rows = new RowVector(DataType.row(List.of()), batch.size(), List.of(batch.columns()), null);
        columns.write(Levels.ofRows(batch.size()), Selection.run(0, batch.size()), rows);
        leaves.forEach(ColumnWriter::finishPageIfFull);
        rowCount += batch.size();
    }

    @Override
    public Consumer<OutputFile> finish() {
        return footer.rowGroup(leaves.stream().map(ColumnWriter::finish).toList(), rowCount);
    }

    @Override
    public void close() {
        compressor.close();
    }

    private ColumnWriter leaf(SchemaNode node) {
        ColumnWriter column = new ColumnWriter(node, pages);
        leaves.add(column);
        return column;
    }

    private ValueWriter optional(SchemaNode parent, Field field) {
        ValueWriter writer = nonNull(parent.add(field.name(), OPTIONAL, SchemaElements.of(field.type())), field.type());
        return (levels, slots, values) -> {
            SlottedValues present =
                    new SlottedValues(values instanceof ShreddedVector ? values : values.flat(), slots).present();
            writer.write(levels.defined(present.slots(), present.count()), present.slots(), present.values());
        };
    }

    private ValueWriter nonNull(SchemaNode node, DataType type) {
        return switch (type.kind()) {
            case VARIANT -> VariantWriter.of(node, shreddings.next(), this::leaf);
            case ROW -> members(node, type.fields());
            case ARRAY -> {
                SchemaNode list = node.addGroup("list", REPEATED);
                yield repeated(list, optional(list, new Field("element", type.element())));
            }
            case MAP -> {
                SchemaNode entry = node.addGroup("key_value", REPEATED);
                ValueWriter keys = mapKeys(entry, type.fields().get(0).type());
                yield repeated(
                        entry,
                        together(List.of(
                                keys,
                                optional(
                                        entry,
                                        new Field("value", type.fields().get(1).type())))));
            }
            default -> {
                ColumnWriter column = leaf(node);
                yield (levels, slots, values) -> column.write(levels, values.flat());
            }
        };
    }

    private ValueWriter members(SchemaNode node, List<Field> fields) {
        if (fields.isEmpty()) {
            throw new VateriteException(ErrorCode.UNSUPPORTED, "Parquet cannot hold a ROW without members");
        }
        return together(fields.stream().map(field -> optional(node, field)).toList());
    }

    private static ValueWriter together(List<ValueWriter> members) {
        return (levels, slots, values) -> {
            List<Vector> vectors = values.asRows().members();
            for (int i = 0; i < members.size(); i++) {
                members.get(i).write(levels, slots, vectors.get(i));
            }
        };
    }

    private ValueWriter mapKeys(SchemaNode entry, DataType type) {
        ValueWriter writer = nonNull(entry.add("key", REQUIRED, SchemaElements.of(type)), type);
        return (levels, slots, keys) -> {
            if (Selection.where(keys.nulls(), true, keys.size()).count() > 0) {
                throw new VateriteException(
                        ErrorCode.INVALID_ARGUMENT,
                        "column " + entry.path().get(0) + " has a NULL map key, which Parquet cannot hold");
            }
            writer.write(levels, slots, keys);
        };
    }

    private static ValueWriter repeated(SchemaNode node, ValueWriter elements) {
        return (levels, slots, values) -> {
            ArrayVector arrays = values.asArrays().packed();
            int[] elementSlots = new int[arrays.elements().size()];
            Levels deeper =
                    levels.repeated(node.repetitionLevel(), slots, arrays.lengths(), arrays.size(), elementSlots);
            elements.write(deeper, elementSlots, arrays.elements());
        };
    }
}
