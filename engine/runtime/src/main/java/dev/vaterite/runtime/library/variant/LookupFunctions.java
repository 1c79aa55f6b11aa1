package dev.vaterite.runtime.library.variant;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.function.Kernel;
import dev.vaterite.runtime.library.define.Parameter;
import dev.vaterite.runtime.library.define.RowKernels;
import dev.vaterite.runtime.library.define.Section;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.ArrayVectorBuilder;
import dev.vaterite.runtime.vector.BooleanVector;
import dev.vaterite.runtime.vector.BytesVectorBuilder;
import dev.vaterite.runtime.vector.ConstantVector;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.PathLookup;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ChildCursor;
import dev.vaterite.variant.Variant;
import dev.vaterite.variant.VariantBuilder;
import dev.vaterite.variant.VariantPath;
import dev.vaterite.variant.VariantType;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Paths, keys and containment. */
final class LookupFunctions {
    private static final DataType KEYS = DataType.array(DataType.VARCHAR);

    private LookupFunctions() {}

    static void declare(Section section) {
        section.function(
                        "variant_get(v, path[, 'type'])",
                        "The value at a path, or NULL, cast to the type if one is given. A path with *, .. or a slice gives an array of its matches.",
                        "variant_get(parse_json('{\"a\":[{\"b\":1},{\"b\":2}]}'), '$.a[*].b')",
                        "[1,2]")
                .takes(Parameter.DOCUMENT, Parameter.TEXT)
                .givesVectors(DataType.VARIANT, LookupFunctions::get);
        section.function(
                        "try_variant_get(v, path[, 'type'])",
                        "As variant_get, but NULL for a value that does not convert to the type.",
                        "try_variant_get(parse_json('{\"a\":\"x\"}'), '$.a', 'int') IS NULL",
                        "true")
                .takes(Parameter.DOCUMENT, Parameter.TEXT)
                .givesVectors(DataType.VARIANT, LookupFunctions::get);
        section.function(
                        "variant_exists(v, path)",
                        "Whether a path matches anything, a variant null included.",
                        "variant_exists(parse_json('{\"a\":null}'), '$.a')",
                        "true")
                .takes(Parameter.DOCUMENT, Parameter.TEXT)
                .givesVectors(DataType.BOOLEAN, LookupFunctions::exists);
        section.function(
                        "variant_keys(v)",
                        "An array of an object's keys in UTF-8 order; NULL for any other value.",
                        "variant_keys(parse_json('{\"b\":1,\"a\":2}'))[1]",
                        "a")
                .takes(Parameter.DOCUMENT)
                .givesVectors(KEYS, LookupFunctions::keys);
        section.function(
                        "variant_length(v)",
                        "The number of elements in an array or fields in an object; NULL for any other value.",
                        "variant_length(parse_json('[1,[2,3]]'))",
                        "2")
                .takes(Parameter.DOCUMENT)
                .givesVectors(DataType.INTEGER, context -> (arguments, size) -> Children.counts(arguments[0]));
        section.function(
                        "variant_contains(v, part)",
                        "Whether v holds a part, as PostgreSQL's @> does: an equal scalar, some of an object's fields, or some of an array's elements.",
                        "variant_contains(parse_json('{\"a\":[1,2],\"b\":3}'), parse_json('{\"a\":[2]}'))",
                        "true")
                .takes(Parameter.DOCUMENT, Parameter.VARIANT)
                .through((eachRow, context) -> new ColumnContainment(eachRow))
                .givesBoolean(call -> call.variant(0).contains(call.variant(1)));
    }

    private static Kernel get(QueryContext context) {
        VariantBuilder builder = new VariantBuilder();
        Kernel eachRow = RowKernels.ofVariants(context, (call, results) -> {
            Variant value = call.variant(0);
            VariantPath path = call.compiled(1, VariantPath::parse);
            if (!path.isSingular()) {
                path.appendMatches(value.metadata(), value.bytes(), value.offset(), value.limit(), builder.reset());
                results.appendBuilt(builder);
                return;
            }
            Variant found = value.get(path);
            if (found != null) {
                results.appendVariant(found);
            }
        });
        return new ConstantPath(eachRow, (variants, found) -> found, matches -> matches);
    }

    private static Kernel exists(QueryContext context) {
        boolean[] matched = new boolean[1];
        Kernel eachRow = RowKernels.ofBooleans(context, call -> {
            Variant value = call.variant(0);
            matched[0] = false;
            call.compiled(1, VariantPath::parse)
                    .forEachMatch(
                            value.metadata(), value.bytes(), value.offset(), value.limit(), match -> matched[0] = true);
            return matched[0];
        });
        return new ConstantPath(
                eachRow,
                (variants, found) -> {
                    boolean[] absent = found.nulls();
                    boolean[] present = new boolean[found.size()];
                    for (int row = 0; row < present.length; row++) {
                        present[row] = absent == null || !absent[row];
                    }
                    return new BooleanVector(present.length, present, variants.nulls());
                },
                LookupFunctions::hasElements);
    }

    private static Vector hasElements(Vector arrays) {
        LongVector counts = Children.counts(arrays);
        boolean[] any = new boolean[counts.size()];
        for (int row = 0; row < any.length; row++) {
            any[row] = counts.values()[row] > 0;
        }
        return new BooleanVector(any.length, any, counts.nulls());
    }

    /** Follows a constant path through whole vectors where it can, and leaves other paths to a kernel for rows. */
    private static final class ConstantPath implements Kernel {
        private final Kernel eachRow;
        private final BinaryOperator<Vector> fromVariantsAndFound;
        private final UnaryOperator<Vector> fromMatches;
        private @Nullable String text;
        private VariantPath path = VariantPath.ROOT;
        private @Nullable PathLookup lookup;

        ConstantPath(Kernel eachRow, BinaryOperator<Vector> fromVariantsAndFound, UnaryOperator<Vector> fromMatches) {
            this.eachRow = eachRow;
            this.fromVariantsAndFound = fromVariantsAndFound;
            this.fromMatches = fromMatches;
        }

        @Override
        public Vector apply(Vector[] arguments, int size) {
            if (!(arguments[1] instanceof ConstantVector constant) || constant.isNull(0)) {
                return eachRow.apply(arguments, size);
            }
            String current = constant.value().asBytes().string(0);
            if (!current.equals(text)) {
                path = VariantPath.parse(current);
                lookup = path.isSingular() ? new PathLookup(path) : null;
                text = current;
            }
            if (lookup != null) {
                return fromVariantsAndFound.apply(arguments[0], lookup.apply(arguments[0]));
            }
            Vector matches = ColumnMatches.find(arguments[0], path);
            return matches == null ? eachRow.apply(arguments, size) : fromMatches.apply(matches);
        }
    }

    private static Kernel keys(QueryContext context) {
        ChildCursor fields = new ChildCursor();
        Kernel eachRow = RowKernels.of(KEYS, context, ArrayVectorBuilder.class, (call, results) -> {
            Variant value = call.variant(0);
            if (value.type() == VariantType.OBJECT) {
                for (fields.open(value.metadata(), value.bytes(), value.offset()); fields.next(); ) {
                    Children.appendKey(value.metadata(), fields.keyId(), (BytesVectorBuilder) results.elements());
                }
                results.endArray();
            }
        });
        UnaryOperator<Vector> ofWholeValues = variants -> eachRow.apply(new Vector[] {variants}, variants.size());
        return (arguments, size) -> {
            ShreddedObjects objects = ShreddedObjects.of(arguments[0]);
            return objects == null ? ofWholeValues.apply(arguments[0]) : objects.keys(ofWholeValues);
        };
    }
}
