package dev.vaterite.runtime.library.variant;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.function.Kernel;
import dev.vaterite.runtime.library.define.Parameter;
import dev.vaterite.runtime.library.define.RowKernels;
import dev.vaterite.runtime.library.define.Section;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.type.Storage;
import dev.vaterite.runtime.vector.BooleanVector;
import dev.vaterite.runtime.vector.DictionaryVector;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.vector.ShreddedVector;
import dev.vaterite.runtime.vector.VariantVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ChildCursor;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What kind of value a variant holds. */
final class InspectFunctions {
    private static final int SQL_NULL = LogicalKind.values().length;
    /** The name of each kind, and then NULL. */
    private static final Vector NAMES = JavaValues.toVector(
            DataType.VARCHAR,
            Arrays.asList(Arrays.copyOf(
                    Stream.of(LogicalKind.values()).map(LogicalKind::name).toArray(), SQL_NULL + 1)));

    private InspectFunctions() {}

    static void declare(Section section) {
        section.function(
                        "variant_typeof(v)",
                        "NULL, BOOLEAN, INTEGER (any whole exact number), DECIMAL, FLOAT, DOUBLE, STRING, BINARY, DATE, TIME, TIMESTAMP, TIMESTAMP_TZ, UUID, ARRAY or OBJECT.",
                        "variant_typeof(parse_json('2.00'))",
                        "INTEGER")
                .takes(Parameter.VARIANT)
                .givesVectors(
                        DataType.VARCHAR,
                        context -> (arguments, size) -> new DictionaryVector(size, kinds(arguments[0]), NAMES));
        section.function(
                        "is_variant_null(v)",
                        "Whether v is a variant null. It is false for SQL NULL.",
                        "is_variant_null(parse_json('null'))",
                        "true")
                .takes(Parameter.VARIANT)
                .givesVectors(DataType.BOOLEAN, context -> InspectFunctions::isVariantNull);
        section.function(
                        "schema_of_variant(v)",
                        "The narrowest type that covers v. Whole numbers are BIGINT, mixed numbers widen, a null is VOID, and other mixes are VARIANT.",
                        "schema_of_variant(parse_json('{\"b\":[1,2.5e0],\"a\":0.250}'))",
                        "OBJECT<a: DECIMAL(2,2), b: ARRAY<DOUBLE>>")
                .takes(Parameter.VARIANT)
                .givesVectors(DataType.VARCHAR, InspectFunctions::schemas);
    }

    /** The ordinal of each row's kind, or {@link #SQL_NULL}. */
    private static int[] kinds(Vector source) {
        Vector variants = DictionaryVector.unwrap(source);
        int[] kinds = new int[variants.size()];
        if (!(variants instanceof ShreddedVector shredded)
                || shredded.typed().type().storage() == Storage.INT128) {
            VariantVector encoded = variants.asVariants();
            Arrays.setAll(kinds, row -> kind(encoded, row));
            return kinds;
        }
        DataType type = shredded.typed().type();
        boolean[] untyped = shredded.typed().nulls();
        long[] decimals = type.is(Kind.DECIMAL) ? shredded.typed().asLongs().values() : null;
        int typedKind = LogicalKind.ofShredded(type).ordinal();
        for (int row = 0; row < kinds.length; row++) {
            if (untyped != null && untyped[row]) {
                kinds[row] = kind(shredded.residual(), row);
            } else {
                kinds[row] = decimals == null
                        ? typedKind
                        : LogicalKind.ofDecimal(decimals[row], type.scale()).ordinal();
            }
        }
        return kinds;
    }

    private static int kind(@Nullable VariantVector encoded, int row) {
        return encoded == null || encoded.isNull(row)
                ? SQL_NULL
                : LogicalKind.of(encoded.data(), encoded.position(row)).ordinal();
    }

    private static Vector isVariantNull(Vector[] arguments, int size) {
        return new BooleanVector(size, are(LogicalKind.NULL, arguments[0]), null);
    }

    /** The rows that are of one kind. */
    static boolean[] are(LogicalKind kind, Vector variants) {
        int[] kinds = kinds(variants);
        int wanted = kind.ordinal();
        boolean[] results = new boolean[kinds.length];
        for (int row = 0; row < results.length; row++) {
            results[row] = kinds[row] == wanted;
        }
        return results;
    }

    private static Kernel schemas(QueryContext context) {
        ChildCursor cursor = new ChildCursor();
        return RowKernels.ofValues(DataType.VARCHAR, context, call -> {
            VariantSchema schema = new VariantSchema();
            schema.add(call.vector(0).asVariants(), call.position(0), cursor);
            return schema.toString();
        });
    }
}
