package dev.vaterite.runtime.write.parquet;

import static org.apache.parquet.format.FieldRepetitionType.OPTIONAL;
import static org.apache.parquet.format.FieldRepetitionType.REPEATED;
import static org.apache.parquet.format.FieldRepetitionType.REQUIRED;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.ArrayVector;
import dev.vaterite.runtime.vector.DictionaryVector;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.vector.ShreddedVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.runtime.write.shredding.Shredding;
import dev.vaterite.variant.ByteSink;
import dev.vaterite.variant.ChildCursor;
import dev.vaterite.variant.FieldSubset;
import dev.vaterite.variant.VariantBytes;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes the {@code value} and {@code typed_value} of one path, for many rows at a time. Strings and values that stay
 * encoded go to their columns as slices of the documents, which {@link VariantRepair} has checked. Beside the documents come the
 * rows that were shredded already and are not {@link WholeRows}, whose leaves go to the columns as they are.
 */
abstract sealed class PathWriter {
    private static final String TYPED = "typed_value";

    private final ColumnWriter encodedColumn;
    final ShreddedKeys keys;

    /** The values that go to the {@code value} column. */
    final Occurrences encoded = new Occurrences();

    private final Occurrences joined = new Occurrences();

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

    /** Writes the values that lie in {@code bytes}, and the {@code variants}. In the other slots the path is missing. */
    final void write(Levels levels, byte[] bytes, Occurrences values, SlottedValues variants) {
        Vector source = DictionaryVector.unwrap(variants.values());
        SlottedValues typed = SlottedValues.NONE;
        Vector scalars = source;
        if (source instanceof ShreddedVector shredded) {
            DataType type = shredded.typed().type();
            typed = takes(type) ? variants.with(shredded.typed()) : typed;
            scalars = takes(type) || type.kind().isNested() ? shredded.residual() : source;
        }
        SlottedValues loose =
                scalars == null ? SlottedValues.NONE : variants.with(scalars).present();
        if (loose.count() == 0) {
            writeParts(levels, bytes, values, typed);
        } else {
            writeParts(levels, joined.join(bytes, values, loose), joined, typed);
            joined.clear();
        }
    }

    /** Whether the typed part of shredded variants can be written as it is. */
    abstract boolean takes(DataType typed);

    abstract void writeParts(Levels levels, byte[] bytes, Occurrences values, SlottedValues typed);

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
        boolean takes(DataType typed) {
            return false;
        }

        @Override
        void writeParts(Levels levels, byte[] bytes, Occurrences values, SlottedValues typed) {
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
        boolean takes(DataType typed) {
            return fit.takesAll(typed);
        }

        @Override
        void writeParts(Levels levels, byte[] bytes, Occurrences values, SlottedValues typed) {
            SlottedValues ready = typed.present();
            PageValues column = typedColumn.values();
            int[] slots = new int[values.count];
            int count = 0;
            int added = 0;
            for (int i = 0; i < values.count; i++) {
                if (added < ready.count() && ready.slots()[added] < values.slots[i]) {
                    int next = ready.before(values.slots[i], added);
                    column.addRange(ready.values().flat(), added, next);
                    added = next;
                }
                if (fit.tryAdd(bytes, values.positions[i], column)) {
                    slots[count++] = values.slots[i];
                } else {
                    encoded.addFrom(values, i);
                }
            }
            if (added < ready.count()) {
                column.addRange(ready.values().flat(), added, ready.count());
            }
            typedColumn.addLevels(ready.definedIn(levels.defined(slots, count)));
            writeEncoded(levels, bytes, encoded);
        }
    }

    private static final class Lists extends PathWriter {
        private static final ArrayVector NO_ARRAYS =
                JavaValues.toVector(DataType.array(DataType.VARIANT), List.of()).asArrays();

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
        boolean takes(DataType typed) {
            return typed.is(Kind.ARRAY);
        }

        @Override
        void writeParts(Levels levels, byte[] bytes, Occurrences values, SlottedValues typed) {
            SlottedValues ready = typed.present();
            ArrayVector arrays =
                    ready.count() == 0 ? NO_ARRAYS : ready.values().asArrays().packed();
            int[] slots = new int[values.count + ready.count()];
            int[] lengths = new int[slots.length];
            int count = 0;
            int added = 0;
            for (int i = 0; i <= values.count; i++) {
                for (;
                        added < ready.count() && (i == values.count || ready.slots()[added] < values.slots[i]);
                        added++) {
                    slots[count] = ready.slots()[added];
                    lengths[count++] = arrays.lengths()[added];
                }
                if (i < values.count && VariantBytes.isArray(bytes, values.positions[i])) {
                    int readyBefore = added < ready.count()
                            ? arrays.offsets()[added]
                            : arrays.elements().size();
                    slots[count] = values.slots[i];
                    lengths[count++] = addElements(bytes, values.positions[i], values.rows[i], readyBefore);
                } else if (i < values.count) {
                    encoded.addFrom(values, i);
                }
            }
            writeEncoded(levels, bytes, encoded);
            int[] elementSlots = new int[elements.count + arrays.elements().size()];
            Levels inside = levels.defined(slots, count).repeated(repetitionLevel, slots, lengths, count, elementSlots);
            takeSlots(elementSlots);
            element.write(
                    inside,
                    bytes,
                    elements,
                    new SlottedValues(ShreddedVector.orVariantNull(arrays.elements()), elementSlots));
            elements.clear();
        }

        /** Lists an array's elements, each with its place among all elements for a slot, and returns their number. */
        private int addElements(byte[] bytes, int position, int row, int readyBefore) {
            for (cursor.openAsStored(bytes, position); cursor.next(); ) {
                elements.add(readyBefore + elements.count, row, cursor.position(), cursor.limit() - cursor.position());
            }
            return cursor.count();
        }

        /** Gives the listed elements their slots, and moves the slots of the others to the front. */
        private void takeSlots(int[] all) {
            for (int place = 0, taken = 0; place < all.length; place++) {
                if (taken < elements.count && elements.slots[taken] == place) {
                    elements.slots[taken++] = all[place];
                } else {
                    all[place - taken] = all[place];
                }
            }
        }
    }

    private static final class Structs extends PathWriter {

        private final PathWriter[] fields;
        private final List<Field> members;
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
            this.members = fields.keySet().stream()
                    .map(key -> new Field(key, DataType.VARIANT))
                    .toList();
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
        boolean takes(DataType typed) {
            return typed.is(Kind.ROW);
        }

        @Override
        void writeParts(Levels levels, byte[] bytes, Occurrences values, SlottedValues typed) {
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
            Levels inside = typed.definedIn(levels.defined(slots, count));
            for (int i = 0; i < fields.length; i++) {
                int member = typed.values().type().fields().indexOf(members.get(i));
                SlottedValues ready = member < 0
                        ? SlottedValues.NONE
                        : typed.with(typed.values().asRows().member(member));
                fields[i].write(inside, bytes, fieldValues[i], ready);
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
