package dev.vaterite.runtime.library.table;

import dev.vaterite.runtime.function.Arguments;
import dev.vaterite.runtime.function.Manual;
import dev.vaterite.runtime.function.TableFunction;
import dev.vaterite.runtime.library.cast.TypeRules;
import dev.vaterite.runtime.library.define.Mismatch;
import dev.vaterite.runtime.library.define.Parameter;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.type.Storage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists the table functions. */
public final class TableFunctions {
    private static final String CATEGORY = "Table";

    private TableFunctions() {}

    public static List<TableFunction> all() {
        return List.of(
                explode(
                        false,
                        manual(
                                "variant_explode(v)",
                                "A row of pos, key and value for each element of an array, or each field of an object in key order. pos starts at 0.",
                                "SELECT key FROM variant_explode(parse_json('{\"b\":1,\"a\":2}')) WHERE pos = 0",
                                "a")),
                explode(
                        true,
                        manual(
                                "variant_explode_outer(v)",
                                "As variant_explode, but a value without children gives one row of NULLs.",
                                "SELECT count(*) FROM variant_explode_outer(parse_json('[]'))",
                                "1")),
                new TableFunction(
                        manual(
                                "variant_tree(v)",
                                "A row of path, depth, key, pos and value for every descendant, parents first. The children of v have depth 1.",
                                "SELECT path FROM variant_tree(parse_json('{\"a b\":[{\"c\":1}]}')) WHERE depth = 3",
                                "$[\"a b\"][0].c"),
                        false,
                        arguments -> new TableFunction.Bound(
                                oneVariant("variant_tree", arguments),
                                VariantTree.COLUMNS,
                                -1,
                                context -> (vectors, size) -> new VariantTree(vectors[0].asVariants()))),
                new TableFunction(
                        manual(
                                "unnest(x, …)",
                                "A row for each element of an ARRAY, entry of a MAP or child of a VARIANT. Several arrays go side by side, padded with NULL.",
                                "SELECT sum(n) FROM unnest(ARRAY[1, 2, 4]) AS t (n)",
                                "7"),
                        false,
                        TableFunctions::unnest),
                series(
                        true,
                        manual(
                                "generate_series([start, ]stop[, step])",
                                "The numbers or timestamps from start, which is 0 by default, up to and including stop.",
                                "SELECT sum(n) FROM generate_series(1, 7, 3) AS t (n)",
                                "12")),
                series(
                        false,
                        manual(
                                "range([start, ]stop[, step])",
                                "As generate_series, but without stop itself.",
                                "SELECT sum(n) FROM range(4) AS t (n)",
                                "6")));
    }

    private static Manual manual(String usage, String description, String example, String result) {
        return new Manual(
                usage.substring(0, usage.indexOf('(')), List.of(), CATEGORY, usage, description, example, result);
    }

    private static TableFunction explode(boolean outer, Manual manual) {
        return new TableFunction(
                manual,
                outer,
                arguments -> new TableFunction.Bound(
                        oneVariant(manual.name(), arguments),
                        VariantExplosion.COLUMNS,
                        VariantExplosion.VALUE,
                        context -> new VariantExplosion(0)));
    }

    private static List<DataType> oneVariant(String name, Arguments arguments) {
        if (arguments.count() != 1 || Parameter.DOCUMENT.accept(arguments.type(0)) == null) {
            throw Mismatch.of(name, arguments, "one VARIANT, which parse_json makes of text");
        }
        return List.of(DataType.VARIANT);
    }

    private static TableFunction.Bound unnest(Arguments arguments) {
        Mismatch.checkCount("unnest", arguments, 1, Integer.MAX_VALUE);
        if (arguments.count() == 1 && arguments.type(0).is(Kind.VARIANT)) {
            return new TableFunction.Bound(
                    arguments.types(),
                    List.of(VariantExplosion.COLUMNS.get(VariantExplosion.VALUE)),
                    0,
                    context -> new VariantExplosion(VariantExplosion.VALUE));
        }
        List<DataType> parameters = new ArrayList<>();
        List<Field> columns = new ArrayList<>();
        for (DataType type : arguments.types()) {
            DataType parameter = type.is(Kind.VARIANT) || type.is(Kind.NULL) ? DataType.array(DataType.VARIANT) : type;
            if (parameter.storage() != Storage.ARRAY) {
                throw Mismatch.of("unnest", arguments, "arrays, maps or variants");
            }
            parameters.add(parameter);
            String suffix = parameters.size() == 1 ? "" : "_" + parameters.size();
            if (parameter.is(Kind.MAP)) {
                columns.add(new Field("key" + suffix, parameter.fields().get(0).type()));
            }
            columns.add(new Field(
                    "value" + suffix,
                    parameter.fields().get(parameter.fields().size() - 1).type()));
        }
        return new TableFunction.Bound(List.copyOf(parameters), List.copyOf(columns), -1, context -> Unnesting::expand);
    }

    private static TableFunction series(boolean inclusive, Manual manual) {
        return new TableFunction(manual, false, arguments -> {
            Mismatch.checkCount(manual.name(), arguments, 1, 3);
            boolean timed = arguments.count() == 3 && TypeRules.isInterval(arguments.type(2));
            DataType type = timed ? timestampType(arguments) : numberType(arguments);
            if (type == null) {
                throw Mismatch.of(
                        manual.name(),
                        arguments,
                        "exact numbers of up to 18 digits, or two timestamps and an interval");
            }
            DataType step = timed ? arguments.type(2) : type;
            return new TableFunction.Bound(
                    List.of(type, type, step).subList(0, arguments.count()),
                    List.of(new Field(manual.name(), type)),
                    -1,
                    context -> new Series(type, step, inclusive, context.zone()));
        });
    }

    private static @Nullable DataType timestampType(Arguments arguments) {
        DataType start = Parameter.MOMENT.accept(arguments.type(0));
        DataType stop = Parameter.MOMENT.accept(arguments.type(1));
        return start == null || stop == null ? null : TypeRules.common(List.of(start, stop));
    }

    private static @Nullable DataType numberType(Arguments arguments) {
        if (!arguments.types().stream()
                .allMatch(type -> type.is(Kind.DECIMAL) || Parameter.INTEGER.accept(type) != null)) {
            return null;
        }
        int scale = arguments.types().stream().mapToInt(DataType::scale).max().orElse(0);
        if (scale > DataType.MAX_LONG_DIGITS) {
            return null;
        }
        return scale == 0 ? DataType.BIGINT : DataType.decimal(DataType.MAX_LONG_DIGITS, scale);
    }
}
