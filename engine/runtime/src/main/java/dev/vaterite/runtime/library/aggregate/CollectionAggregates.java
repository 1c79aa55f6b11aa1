package dev.vaterite.runtime.library.aggregate;

import static dev.vaterite.runtime.library.aggregate.Definition.bound;

import dev.vaterite.runtime.function.AggregateFunction;
import dev.vaterite.runtime.function.Arguments;
import dev.vaterite.runtime.library.variant.Containers;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.ArrayVector;
import dev.vaterite.runtime.vector.Vector;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The aggregates that gather a group into one string, array or variant. */
final class CollectionAggregates {
    private CollectionAggregates() {}

    static List<AggregateFunction> all() {
        return Stream.concat(stringsAndArrays().stream(), variants().stream()).toList();
    }

    private static List<AggregateFunction> stringsAndArrays() {
        return List.of(
                Definition.of(
                                "string_agg group_concat",
                                "s[, separator]",
                                "The strings joined, by default with commas.",
                                "string_agg(x, '-' ORDER BY x)",
                                "'b', 'a'",
                                "a-b")
                        .inOrder()
                        .taking(1, 2, arguments -> join(arguments, ",")),
                Definition.of(
                                "listagg",
                                "s[, separator]",
                                "The strings joined, by default with nothing between.",
                                "listagg(x)",
                                "'a', 'b'",
                                "ab")
                        .inOrder()
                        .taking(1, 2, arguments -> join(arguments, "")),
                Definition.of(
                                "array_agg list",
                                "x",
                                "An array of the values, NULLs included; NULL if there is no row.",
                                "array_agg(x ORDER BY x)",
                                "2, 1",
                                "[1,2]")
                        .inOrder()
                        .taking(1, 1, arguments -> array(arguments.type(0), false, Collector::nullIfEmpty)),
                Definition.of(
                                "collect_list",
                                "x",
                                "An array of the values that are not NULL, which may be empty.",
                                "collect_list(x)",
                                "2, NULL, 1",
                                "[2,1]")
                        .inOrder()
                        .taking(1, 1, arguments -> array(arguments.type(0), true, lists -> lists)),
                Definition.of(
                                "collect_set",
                                "x",
                                "An array of the distinct values that are not NULL, in the order that they first appear.",
                                "collect_set(x)",
                                "2, 1, 2",
                                "[2,1]")
                        .inOrder()
                        .taking(
                                1,
                                1,
                                arguments -> bound(
                                        arguments.types(),
                                        DataType.array(arguments.type(0)),
                                        Tally.stateType(arguments.type(0)),
                                        () -> new Tally(arguments.type(0), false))));
    }

    private static List<AggregateFunction> variants() {
        return List.of(
                Definition.of(
                                "variant_array_agg",
                                "x",
                                "A variant array of the values, in which SQL NULL becomes a variant null; NULL if there is no row.",
                                "variant_array_agg(x ORDER BY x)",
                                "2, NULL, 1",
                                "[1,2,null]")
                        .inOrder()
                        .taking(
                                1,
                                1,
                                arguments -> variant(List.of(DataType.VARIANT), DataType.VARIANT, Containers::arrays)),
                Definition.of(
                                "variant_object_agg",
                                "key, x[, allow_duplicates]",
                                "A variant object with a field for each row; NULL if there is no row. Where duplicate keys are allowed, the last wins.",
                                "variant_object_agg(x, y)",
                                "('b', 1), ('a', 2)",
                                "{\"a\":2,\"b\":1}")
                        .inOrder()
                        .taking(2, 3, CollectionAggregates::object),
                Definition.of(
                                "schema_of_variant_agg",
                                "v",
                                "The narrowest type that covers all the variants, written as by schema_of_variant.",
                                "schema_of_variant_agg(parse_json(x))",
                                "'{\"a\":1}', '{\"b\":[true]}'",
                                "OBJECT<a: BIGINT, b: ARRAY<BOOLEAN>>")
                        .taking(
                                1,
                                1,
                                arguments -> bound(
                                        List.of(DataType.VARIANT),
                                        DataType.VARCHAR,
                                        DataType.VARBINARY,
                                        SchemaUnion::new)));
    }

    private static AggregateFunction.Bound join(Arguments arguments, String defaultSeparator) {
        return bound(
                Collections.nCopies(arguments.count(), DataType.VARCHAR),
                DataType.VARCHAR,
                StringJoin.STATE,
                () -> new StringJoin(defaultSeparator));
    }

    private static AggregateFunction.Bound array(
            DataType element, boolean skipNulls, Function<ArrayVector, Vector> finish) {
        return bound(
                List.of(element),
                DataType.array(element),
                DataType.array(element),
                () -> new Collector(element, skipNulls, finish));
    }

    private static AggregateFunction.Bound object(Arguments arguments) {
        boolean allowDuplicates = Definition.flag(arguments, 2, "allow_duplicates");
        return variant(
                List.of(DataType.VARCHAR, DataType.VARIANT, DataType.BOOLEAN).subList(0, arguments.count()),
                States.type(DataType.VARCHAR, DataType.VARIANT),
                lists -> Containers.objects(lists, allowDuplicates));
    }

    private static AggregateFunction.Bound variant(
            List<DataType> parameters, DataType element, Function<ArrayVector, Vector> finish) {
        return bound(
                parameters, DataType.VARIANT, DataType.array(element), () -> new Collector(element, false, finish));
    }
}
