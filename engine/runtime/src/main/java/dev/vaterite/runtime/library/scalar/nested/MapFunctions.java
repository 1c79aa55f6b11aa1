package dev.vaterite.runtime.library.scalar.nested;

import dev.vaterite.runtime.function.Arguments;
import dev.vaterite.runtime.function.Kernel;
import dev.vaterite.runtime.function.ScalarFunction;
import dev.vaterite.runtime.library.cast.MapKeys;
import dev.vaterite.runtime.library.define.Section;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.ArrayVector;
import dev.vaterite.runtime.vector.Nulls;
import dev.vaterite.runtime.vector.RowVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Declares the functions of maps. */
public final class MapFunctions {
    private static final String MAP = "map('a', 1, 'b', 2)";

    private MapFunctions() {}

    public static Section section() {
        Section section = new Section(Constructors.CATEGORY);
        section.function(
                        "map_keys(map)",
                        "A map's keys. Every map function also takes a variant object.",
                        "map_keys(" + MAP + ")",
                        "[\"a\",\"b\"]")
                .binds(
                        "(map)",
                        arguments -> bind(
                                arguments,
                                map -> DataType.array(map.fields().get(0).type()),
                                (maps, size) -> side(maps[0], 0)));
        section.function("map_values(map)", "A map's values.", "map_values(" + MAP + ")", "[1,2]")
                .binds(
                        "(map)",
                        arguments -> bind(
                                arguments,
                                map -> DataType.array(map.fields().get(1).type()),
                                (maps, size) -> side(maps[0], 1)));
        section.function(
                        "map_entries(map)",
                        "A map's entries, as rows.",
                        "map_entries(map('a', 1))",
                        "[{\"key\":\"a\",\"value\":1}]")
                .binds(
                        "(map)",
                        arguments -> bind(
                                arguments,
                                map -> DataType.array(map.element()),
                                (maps, size) -> over(
                                        maps[0].asArrays(), maps[0].asArrays().elements())));
        section.function(
                        "map_contains_key(map, key)",
                        "Whether a map has a key.",
                        "map_contains_key(" + MAP + ", 'b')",
                        "true")
                .binds("a map and a key", MapFunctions::bindContains);
        section.function(
                        "map_from_arrays(keys, values)",
                        "A map from two arrays of one length.",
                        "map_from_arrays(ARRAY['a'], ARRAY[1])",
                        "{\"a\":1}")
                .binds("two arrays", MapFunctions::bindFromArrays);
        return section;
    }

    private static @Nullable DataType asMap(DataType type) {
        return type.is(Kind.MAP)
                ? type
                : type.is(Kind.VARIANT) || type.is(Kind.NULL) ? DataType.map(DataType.VARCHAR, DataType.VARIANT) : null;
    }

    static ScalarFunction.@Nullable Bound bind(Arguments arguments, UnaryOperator<DataType> result, Kernel kernel) {
        DataType map = arguments.count() == 1 ? asMap(arguments.type(0)) : null;
        return map == null ? null : new ScalarFunction.Bound(List.of(map), result.apply(map), context -> kernel);
    }

    private static Vector side(Vector maps, int index) {
        return over(maps.asArrays(), maps.asArrays().elements().asRows().member(index));
    }

    /** Arrays with the same ranges, over other elements. */
    private static Vector over(ArrayVector ranges, Vector elements) {
        return ranges.withElements(DataType.array(elements.type()), elements);
    }

    private static ScalarFunction.@Nullable Bound bindContains(Arguments arguments) {
        DataType map = arguments.count() == 2 ? asMap(arguments.type(0)) : null;
        ScalarFunction.Bound item = map == null ? null : Items.bind(Arguments.of(List.of(map, arguments.type(1))));
        return item == null
                ? null
                : new ScalarFunction.Bound(
                        item.parameters(),
                        DataType.BOOLEAN,
                        context ->
                                (pair, size) -> ArrayKernels.contains(new Vector[] {side(pair[0], 0), pair[1]}, size));
    }

    private static ScalarFunction.@Nullable Bound bindFromArrays(Arguments arguments) {
        DataType key = arguments.count() == 2 ? ArrayOverload.elementOf(arguments.type(0)) : null;
        DataType value = key == null ? null : ArrayOverload.elementOf(arguments.type(1));
        if (key == null || value == null) {
            return null;
        }
        DataType type = DataType.map(key, value);
        return new ScalarFunction.Bound(
                List.of(DataType.array(key), DataType.array(value)), type, context -> (pair, size) -> {
                    boolean[] nulls = Nulls.any(pair, size);
                    ArrayVector keys = pair[0].nullWhere(nulls).asArrays().packed();
                    ArrayVector values = pair[1].nullWhere(nulls).asArrays().packed();
                    if (!Arrays.equals(keys.lengths(), 0, size, values.lengths(), 0, size)) {
                        throw new VateriteException(ErrorCode.INVALID_ARGUMENT, "a map needs as many values as keys");
                    }
                    Vector entries = new RowVector(
                            type.element(), keys.elements().size(), List.of(keys.elements(), values.elements()), null);
                    return MapKeys.check(
                            new ArrayVector(type, size, keys.offsets(), keys.lengths(), entries, nulls),
                            false,
                            context);
                });
    }
}
