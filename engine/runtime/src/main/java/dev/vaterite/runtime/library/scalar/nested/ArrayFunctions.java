package dev.vaterite.runtime.library.scalar.nested;

import static dev.vaterite.runtime.library.define.Parameter.INTEGER;
import static dev.vaterite.runtime.library.scalar.nested.ArrayOverload.Role.ARRAY;
import static dev.vaterite.runtime.library.scalar.nested.ArrayOverload.Role.ELEMENT;

import dev.vaterite.runtime.function.Arguments;
import dev.vaterite.runtime.function.ScalarFunction;
import dev.vaterite.runtime.library.define.Declaration;
import dev.vaterite.runtime.library.define.Parameter;
import dev.vaterite.runtime.library.define.RowKernels;
import dev.vaterite.runtime.library.define.Section;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.ArrayVectorBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Declares the functions of arrays. */
public final class ArrayFunctions {
    private static final ArrayOverload.Result SAME = array -> array;
    private static final DataType INTEGERS = DataType.array(DataType.BIGINT);

    private ArrayFunctions() {}

    public static Section section() {
        Section section = new Section(Constructors.CATEGORY);
        declareQuestions(section);
        declareChanges(section);
        declareNew(section);
        declareSets(section);
        return section;
    }

    /** Adds the overload of {@code reverse} for arrays. */
    public static void addReverse(Declaration reverse) {
        ArrayOverload.add(reverse, SAME, ArrayKernels::reverse, ARRAY);
    }

    private static void declareQuestions(Section section) {
        Declaration size = section.function(
                        "cardinality(array)",
                        "The number of elements, or of a map's entries. Every array function also takes a variant array.",
                        "cardinality(ARRAY[5, 6])",
                        "2")
                .aliases("size", "array_size", "array_length");
        ArrayOverload.add(size, array -> DataType.BIGINT, ArrayKernels::lengths, ARRAY)
                .binds(
                        "(map)",
                        arguments -> MapFunctions.bind(arguments, map -> DataType.BIGINT, ArrayKernels::lengths));
        ArrayOverload.add(
                section.function(
                                "array_contains(array, x)",
                                "Whether x is an element.",
                                "array_contains(parse_json('[1, 2]'), 2)",
                                "true")
                        .aliases("list_contains"),
                array -> DataType.BOOLEAN,
                ArrayKernels::contains,
                ARRAY,
                ELEMENT);
        ArrayOverload.add(
                section.function(
                        "array_position(array, x)",
                        "Where x first is, from 1; or 0.",
                        "array_position(ARRAY[5, 6], 6)",
                        "2"),
                array -> DataType.BIGINT,
                ArrayKernels::position,
                ARRAY,
                ELEMENT);
        ArrayOverload.add(
                section.function(
                        "array_min(array)", "The least element that is not NULL.", "array_min(ARRAY[6, NULL, 5])", "5"),
                DataType::element,
                (arguments, count) -> ArrayKernels.extreme(arguments[0], -1),
                ARRAY);
        ArrayOverload.add(
                section.function(
                        "array_max(array)",
                        "The greatest element that is not NULL.",
                        "array_max(ARRAY[6, NULL, 5])",
                        "6"),
                DataType::element,
                (arguments, count) -> ArrayKernels.extreme(arguments[0], 1),
                ARRAY);
        section.function(
                        "array_join(array, separator[, if_null])",
                        "The elements' text, joined. NULLs are left out unless they have a text.",
                        "array_join(ARRAY[1, NULL, 2], '-')",
                        "1-2")
                .aliases("array_to_string")
                .binds("an array and one or two strings", ArrayFunctions::bindJoin);
    }

    private static ScalarFunction.@Nullable Bound bindJoin(Arguments arguments) {
        int count = arguments.count();
        if (count < 2
                || count > 3
                || ArrayOverload.elementOf(arguments.type(0)) == null
                || arguments.types().stream().skip(1).anyMatch(type -> Parameter.TEXT.accept(type) == null)) {
            return null;
        }
        return new ScalarFunction.Bound(
                List.of(DataType.array(DataType.VARCHAR), DataType.VARCHAR, DataType.VARCHAR)
                        .subList(0, count),
                DataType.VARCHAR,
                context -> RowKernels.ofBytes(DataType.VARCHAR, context, ArrayKernels::join));
    }

    private static void declareChanges(Section section) {
        ArrayOverload.add(
                section.function(
                        "array_append(array, x)", "The array with x at its end.", "array_append(ARRAY[1], 2)", "[1,2]"),
                SAME,
                (arguments, size) -> ArrayKernels.extend(arguments[0], arguments[1], false),
                ARRAY,
                ELEMENT);
        ArrayOverload.add(
                section.function(
                        "array_prepend(array, x)",
                        "The array with x at its start.",
                        "array_prepend(ARRAY[1], 2)",
                        "[2,1]"),
                SAME,
                (arguments, size) -> ArrayKernels.extend(arguments[0], arguments[1], true),
                ARRAY,
                ELEMENT);
        ArrayOverload.add(
                section.function(
                                "array_concat(a, b)",
                                "The elements of one array and then of another.",
                                "array_concat(ARRAY[1], ARRAY[2])",
                                "[1,2]")
                        .aliases("array_cat"),
                SAME,
                Constructors::concatenate,
                ARRAY,
                ARRAY);
        ArrayOverload.add(
                section.function(
                        "array_remove(array, x)",
                        "The elements that are not x.",
                        "array_remove(ARRAY[1, 2, 1], 1)",
                        "[2]"),
                SAME,
                ArrayKernels::remove,
                ARRAY,
                ELEMENT);
        ArrayOverload.add(
                section.function(
                        "array_compact(array)",
                        "The elements that are not NULL.",
                        "array_compact(ARRAY[1, NULL])",
                        "[1]"),
                SAME,
                ArrayKernels::compact,
                ARRAY);
        ArrayOverload.add(
                section.function(
                                "array_sort(array[, ascending])",
                                "The elements in order, NULLs last.",
                                "array_sort(ARRAY[2, NULL, 1])",
                                "[1,2,null]")
                        .aliases("sort_array", "list_sort"),
                SAME,
                ArrayKernels::sort,
                ARRAY,
                ArrayOverload.Role.FLAG);
        ArrayOverload.add(
                section.function(
                        "slice(array, start, length)",
                        "Some elements, from 1. A negative start counts from the end.",
                        "slice(ARRAY[1, 2, 3], 2, 5)",
                        "[2,3]"),
                SAME,
                ArrayKernels::slice,
                ARRAY,
                ArrayOverload.Role.INTEGER,
                ArrayOverload.Role.INTEGER);
    }

    private static void declareNew(Section section) {
        ArrayOverload.add(
                section.function(
                        "array_repeat(x, count)", "An array of x, count times.", "array_repeat(7, 2)", "[7,7]"),
                SAME,
                ArrayKernels::repeat,
                ELEMENT,
                ArrayOverload.Role.INTEGER);
        section.function(
                        "flatten(arrays)",
                        "The elements of an array's arrays.",
                        "flatten(ARRAY[ARRAY[1], ARRAY[2, 3]])",
                        "[1,2,3]")
                .binds("an array of arrays", ArrayFunctions::bindFlatten);
        section.function(
                        "sequence(first, last[, step])",
                        "The integers from first to last.",
                        "sequence(1, 5, 2)",
                        "[1,3,5]")
                .takes(INTEGER, INTEGER)
                .optionally(INTEGER)
                .givesVectors(
                        INTEGERS,
                        context -> RowKernels.of(INTEGERS, context, ArrayVectorBuilder.class, ArrayKernels::sequence));
    }

    private static ScalarFunction.@Nullable Bound bindFlatten(Arguments arguments) {
        DataType inner = arguments.count() == 1 ? ArrayOverload.elementOf(arguments.type(0)) : null;
        DataType element = inner == null ? null : ArrayOverload.elementOf(inner);
        return element == null
                ? null
                : new ScalarFunction.Bound(
                        List.of(DataType.array(DataType.array(element))),
                        DataType.array(element),
                        context -> ArrayKernels::flatten);
    }

    private static void declareSets(Section section) {
        ArrayOverload.add(
                section.function(
                        "array_distinct(array)", "The first of each value.", "array_distinct(ARRAY[2, 1, 2])", "[2,1]"),
                SAME,
                (arguments, size) -> ArrayKernels.distinct(arguments[0]),
                ARRAY);
        ArrayOverload.add(
                section.function(
                        "array_union(a, b)",
                        "The distinct elements of either.",
                        "array_union(ARRAY[1, 2], ARRAY[2, 3])",
                        "[1,2,3]"),
                SAME,
                (arguments, size) -> ArrayKernels.distinct(Constructors.concatenate(arguments, size)),
                ARRAY,
                ARRAY);
        ArrayOverload.add(
                section.function(
                        "array_intersect(a, b)",
                        "The distinct elements that are in both.",
                        "array_intersect(ARRAY[1, 2], ARRAY[2, 3])",
                        "[2]"),
                SAME,
                (arguments, size) -> ArrayKernels.intersect(arguments, true),
                ARRAY,
                ARRAY);
        ArrayOverload.add(
                section.function(
                        "array_except(a, b)",
                        "The distinct elements of a that are not in b.",
                        "array_except(ARRAY[1, 2], ARRAY[2, 3])",
                        "[1]"),
                SAME,
                (arguments, size) -> ArrayKernels.intersect(arguments, false),
                ARRAY,
                ARRAY);
        ArrayOverload.add(
                section.function(
                        "arrays_overlap(a, b)",
                        "Whether they share an element that is not NULL.",
                        "arrays_overlap(ARRAY[1, 2], ARRAY[2, 3])",
                        "true"),
                array -> DataType.BOOLEAN,
                ArrayKernels::overlap,
                ARRAY,
                ARRAY);
    }
}
