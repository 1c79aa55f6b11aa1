package dev.vaterite.runtime.library.scalar.nested;

import dev.vaterite.runtime.function.Arguments;
import dev.vaterite.runtime.function.ScalarFunction;
import dev.vaterite.runtime.library.cast.MapKeys;
import dev.vaterite.runtime.library.cast.TypeRules;
import dev.vaterite.runtime.library.define.Section;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.ArrayVector;
import dev.vaterite.runtime.vector.ConstantVector;
import dev.vaterite.runtime.vector.Nulls;
import dev.vaterite.runtime.vector.RowVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.runtime.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Declares what builds arrays, maps and rows, and what picks one item from them. */
public final class Constructors {
    static final String CATEGORY = "Arrays, maps and rows";

    private Constructors() {}

    public static Section section() {
        Section section = new Section(CATEGORY);
        section.operator(
                        "item",
                        "container[key]",
                        "An array's element, from 1; a map's value; or a variant's field or element, from 0. A negative index counts from the end."
                                + " NULL if there is none. Also written `element_at(container, key)`.",
                        "ARRAY['a', 'b'][2]",
                        "b")
                .aliases("element_at", "try_element_at")
                .binds("an array, map or variant, and an index or key", Items::bind);
        section.operator(
                        "array", "ARRAY[a, b, ...]", "An array of the values' common type.", "ARRAY[1, 2.5]", "[1,2.5]")
                .aliases("list_value")
                .binds("values of one kind", Constructors::bindArray);
        section.function(
                        "map(key, value, ...)",
                        "A map. Its keys must differ, and none may be NULL.",
                        "map('a', 1, 'b', 2)",
                        "{\"a\":1,\"b\":2}")
                .binds("pairs of a key and a value", Constructors::bindMap);
        section.operator(
                        "row",
                        "ROW(a, b, ...)",
                        "A row, whose members a cast can name.",
                        "CAST(ROW(1, 'x') AS ROW(n INT, s VARCHAR))",
                        "{\"n\":1,\"s\":\"x\"}")
                .binds("any values", Constructors::bindRow);
        section.function(
                        "named_struct(name, value, ...)",
                        "A row with named members.",
                        "named_struct('n', 1, 's', 'x')",
                        "{\"n\":1,\"s\":\"x\"}")
                .binds("pairs of a string literal and a value", Constructors::bindNamedRow);
        return section;
    }

    /** Arrays with no more elements than their own, except that a constant keeps its one copy of them. */
    static ArrayVector compact(Vector arrays) {
        return arrays instanceof ConstantVector constant
                ? constant.value().asArrays().packed().gather(new int[arrays.size()], arrays.size())
                : arrays.asArrays().packed();
    }

    private static ScalarFunction.@Nullable Bound bindArray(Arguments arguments) {
        DataType element = TypeRules.find(arguments.types());
        if (element == null) {
            return null;
        }
        DataType type = DataType.array(element);
        return new ScalarFunction.Bound(
                Collections.nCopies(arguments.count(), element),
                type,
                context -> (values, size) ->
                        acrossColumns(type, VectorBuilder.concat(element, List.of(values)), values.length, size));
    }

    /** For each row, the array of its values in {@code width} columns that lie one after another. */
    private static ArrayVector acrossColumns(DataType type, Vector columns, int width, int size) {
        return Picks.build(type, columns, size, null, (row, picks) -> {
            for (int column = 0; column < width; column++) {
                picks.add(column * size + row);
            }
        });
    }

    private static <T> List<T> everyOther(List<T> values, int first) {
        return IntStream.range(0, values.size() / 2)
                .mapToObj(i -> values.get(2 * i + first))
                .toList();
    }

    private static ScalarFunction.@Nullable Bound bindMap(Arguments arguments) {
        DataType key = TypeRules.find(everyOther(arguments.types(), 0));
        DataType value = TypeRules.find(everyOther(arguments.types(), 1));
        if (key == null || value == null || arguments.count() % 2 != 0) {
            return null;
        }
        DataType type = DataType.map(key, value);
        List<DataType> parameters = IntStream.range(0, arguments.count())
                .mapToObj(i -> i % 2 == 0 ? key : value)
                .toList();
        return new ScalarFunction.Bound(parameters, type, context -> (values, size) -> {
            Vector keys = VectorBuilder.concat(key, everyOther(List.of(values), 0));
            Vector entries = new RowVector(
                    type.element(),
                    keys.size(),
                    List.of(keys, VectorBuilder.concat(value, everyOther(List.of(values), 1))),
                    null);
            return MapKeys.check(acrossColumns(type, entries, values.length / 2, size), false, context);
        });
    }

    private static ScalarFunction.Bound bindRow(Arguments arguments) {
        DataType type = DataType.row(IntStream.range(0, arguments.count())
                .mapToObj(i -> new Field("EXPR$" + i, arguments.type(i)))
                .toList());
        return new ScalarFunction.Bound(
                arguments.types(), type, context -> (values, size) -> new RowVector(type, size, List.of(values), null));
    }

    private static ScalarFunction.@Nullable Bound bindNamedRow(Arguments arguments) {
        List<Field> members = new ArrayList<>();
        for (int i = 0; i < arguments.count(); i += 2) {
            if (i + 1 == arguments.count() || !(arguments.constant(i) instanceof String name)) {
                return null;
            }
            members.add(new Field(name, arguments.type(i + 1)));
        }
        DataType type = DataType.row(members);
        return new ScalarFunction.Bound(
                arguments.types(),
                type,
                context -> (values, size) -> new RowVector(type, size, everyOther(List.of(values), 1), null));
    }

    /** Joins arrays end to end. */
    public static ScalarFunction.@Nullable Bound bindConcatenation(Arguments arguments) {
        DataType type = TypeRules.find(arguments.types());
        return type == null || !type.is(Kind.ARRAY)
                ? null
                : new ScalarFunction.Bound(
                        Collections.nCopies(arguments.count(), type), type, context -> Constructors::concatenate);
    }

    static ArrayVector concatenate(Vector[] arguments, int size) {
        DataType type = arguments[0].type();
        List<ArrayVector> parts =
                Arrays.stream(arguments).map(Constructors::compact).toList();
        Vector elements = VectorBuilder.concat(
                type.element(), parts.stream().map(ArrayVector::elements).toList());
        return Picks.build(type, elements, size, Nulls.any(arguments, size), (row, picks) -> {
            int base = 0;
            for (ArrayVector part : parts) {
                picks.addRange(base + part.offsets()[row], part.lengths()[row]);
                base += part.elements().size();
            }
        });
    }
}
