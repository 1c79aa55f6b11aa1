package dev.vaterite.runtime.write.parquet;

import static org.apache.parquet.format.FieldRepetitionType.OPTIONAL;
import static org.apache.parquet.format.FieldRepetitionType.REPEATED;
import static org.apache.parquet.format.FieldRepetitionType.REQUIRED;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.write.shredding.Shredding;
import dev.vaterite.variant.ByteSink;
import dev.vaterite.variant.ChildCursor;
import dev.vaterite.variant.FieldSubset;
import dev.vaterite.variant.VariantBytes;
import java.util.Arrays;
import java.util.SortedMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes the {@code value} and {@code typed_value} of one path, for many rows at a time. Strings and values that stay
 * encoded go to their columns as slices of the documents, which {@link VariantRepair} has checked.
 */
abstract sealed class PathWriter {
    private static final String TYPED = "typed_value";

    private final ColumnWriter encodedColumn;
    final ShreddedKeys keys;

    /** The values that go to the {@code value} column. */
    final Occurrences encoded = new Occurrences();

    /** Adds the {@code value} column, which comes before the typed ones. */
    private PathWriter(SchemaNode group, ShreddedKeys keys, Function<SchemaNode, ColumnWriter> columns) {
        this.encodedColumn = columns.apply(group.add("value", OPTIONAL, SchemaElements.of(DataType.VARBINARY)));
        this.keys = keys;
    }

    /** Adds the columns of a path to its group. */
    static PathWriter of(
            SchemaNode group, Shredding shredding, ShreddedKeys keys, Function<SchemaNode, ColumnWriter> columns) {
        if (shredding instanceof Shredding.Scalar scalar) {
            return new Scalars(group, scalar.type(), keys, columns);
        }
        if (shredding instanceof Shredding.Elements array) {
            return new Lists(group, array.element(), keys, columns);
        }
        if (shredding instanceof Shredding.Fields object) {
            return new Structs(group, object.fields(), keys, columns);
        }
        return new Untyped(group, keys, columns);
    }

    /** Writes the values, which lie in {@code bytes}. In the other slots the path is missing. */
    abstract void write(Levels levels, byte[] bytes, Occurrences values);

    final void writeEncoded(Levels levels, byte[] bytes, Occurrences values) {
        keys.noteEncoded(bytes, values);
        encodedColumn.write(levels.defined(values.slots, values.count), values.slices(bytes));
        encoded.clear();
    }

    private static final class Untyped extends PathWriter {
        Untyped(SchemaNode group, ShreddedKeys keys, Function<SchemaNode, ColumnWriter> columns) {
            super(group, keys, columns);
        }

        @Override
        void write(Levels levels, byte[] bytes, Occurrences values) {
            writeEncoded(levels, bytes, values);
        }
    }

    private static final class Scalars extends PathWriter {
        private final ScalarFit fit;
        private final ColumnWriter typedColumn;

        Scalars(SchemaNode group, DataType type, ShreddedKeys keys, Function<SchemaNode, ColumnWriter> columns) {
            super(group, keys, columns);
            this.fit = new ScalarFit(type);
            this.typedColumn = columns.apply(group.add(TYPED, OPTIONAL, SchemaElements.ofShredded(type)));
        }

        @Override
        void write(Levels levels, byte[] bytes, Occurrences values) {
            int[] slots = new int[values.count];
            int count = fit.addAll(bytes, values, typedColumn.values(), slots, encoded);
            typedColumn.addLevels(levels.defined(slots, count));
            writeEncoded(levels, bytes, encoded);
        }
    }

    private static final class Lists extends PathWriter {
        private final int repetitionLevel;
        private final PathWriter element;
        private final Occurrences elements = new Occurrences();
        private final ChildCursor cursor = new ChildCursor();

        Lists(SchemaNode group, Shredding element, ShreddedKeys keys, Function<SchemaNode, ColumnWriter> columns) {
            super(group, keys, columns);
            SchemaNode list = group.add(TYPED, OPTIONAL, SchemaElements.list()).addGroup("list", REPEATED);
            this.repetitionLevel = list.repetitionLevel();
            this.element = of(list.addGroup("element", REQUIRED), element, keys, columns);
        }

        @Override
        void write(Levels levels, byte[] bytes, Occurrences values) {
            int[] slots = new int[values.count];
            int[] lengths = new int[values.count];
            int count = 0;
            for (int i = 0; i < values.count; i++) {
                if (!VariantBytes.isArray(bytes, values.positions[i])) {
                    encoded.addFrom(values, i);
                    continue;
                }
                for (cursor.openAsStored(bytes, values.positions[i]); cursor.next(); ) {
                    elements.add(0, values.rows[i], cursor.position(), cursor.limit() - cursor.position());
                }
                slots[count] = values.slots[i];
                lengths[count++] = cursor.count();
            }
            writeEncoded(levels, bytes, encoded);
            element.write(
                    levels.defined(slots, count).repeated(repetitionLevel, slots, lengths, count, elements.slots),
                    bytes,
                    elements);
            elements.clear();
        }
    }

    private static final class Structs extends PathWriter {

        private final PathWriter[] fields;
        private final Occurrences[] fieldValues;
        private final @Nullable Occurrences[] valuesByKeyNumber;
        private final ChildCursor cursor = new ChildCursor();
        private final FieldSubset otherFields = new FieldSubset();

        Structs(
                SchemaNode group,
                SortedMap<String, Shredding> fields,
                ShreddedKeys keys,
                Function<SchemaNode, ColumnWriter> columns) {
            super(group, keys, columns);
            SchemaNode typed = group.addGroup(TYPED, OPTIONAL);
            this.fields = fields.entrySet().stream()
                    .map(field -> of(typed.addGroup(field.getKey(), REQUIRED), field.getValue(), keys, columns))
                    .toArray(PathWriter[]::new);
            int[] numbers = fields.keySet().stream().mapToInt(keys::number).toArray();
            this.fieldValues = new Occurrences[numbers.length];
            this.valuesByKeyNumber =
                    new Occurrences[Arrays.stream(numbers).max().orElseThrow() + 1];
            for (int i = 0; i < numbers.length; i++) {
                fieldValues[i] = new Occurrences();
                valuesByKeyNumber[numbers[i]] = fieldValues[i];
            }
        }

        @Override
        void write(Levels levels, byte[] bytes, Occurrences values) {
            ByteSink rest = new ByteSink();
            int[] slots = new int[values.count];
            int count = 0;
            for (int i = 0; i < values.count; i++) {
                int start = rest.size();
                if (VariantBytes.isObject(bytes, values.positions[i])) {
                    slots[count++] = values.slots[i];
                    split(bytes, values.positions[i], values.slots[i], values.rows[i], rest);
                } else {
                    rest.append(bytes, values.positions[i], values.lengths[i]);
                }
                if (rest.size() > start) {
                    encoded.add(values.slots[i], values.rows[i], start, rest.size() - start);
                }
            }
            writeEncoded(levels, rest.bytes(), encoded);
            Levels inside = levels.defined(slots, count);
            for (int i = 0; i < fields.length; i++) {
                fields[i].write(inside, bytes, fieldValues[i]);
                fieldValues[i].clear();
            }
        }

        /** Hands each shredded field to its list, and appends an object of the others, if there are any. */
        private void split(byte[] bytes, int position, int slot, int row, ByteSink rest) {
            int[] numbers = keys.numbers(row);
            for (cursor.openAsStored(bytes, position); cursor.next(); ) {
                int number = numbers[cursor.keyId()];
                Occurrences field = number >= 0 && number < valuesByKeyNumber.length ? valuesByKeyNumber[number] : null;
                if (field == null) {
                    otherFields.add(cursor);
                } else {
                    field.add(slot, row, cursor.position(), cursor.limit() - cursor.position());
                }
            }
            if (!otherFields.isEmpty()) {
                otherFields.moveTo(rest, bytes);
            }
        }
    }
}
