package dev.vaterite.runtime.library.variant;

import dev.vaterite.runtime.library.define.Call;
import dev.vaterite.runtime.library.define.Parameter;
import dev.vaterite.runtime.library.define.RowKernels;
import dev.vaterite.runtime.library.define.Section;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.ArrayVector;
import dev.vaterite.runtime.vector.BooleanVector;
import dev.vaterite.runtime.vector.DictionaryVector;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.vector.RowVector;
import dev.vaterite.runtime.vector.ShreddedVector;
import dev.vaterite.runtime.vector.VariantVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.KeyOrder;
import dev.vaterite.variant.Variant;
import dev.vaterite.variant.VariantMetadata;
import dev.vaterite.variant.VateriteException;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Stream;

/** The encoding itself. Unlike all other functions, these depend on who wrote a value. */
final class ByteFunctions {
    /** The name of each order, from best to worst. */
    private static final Vector ORDERS = JavaValues.toVector(
            DataType.VARCHAR,
            Stream.of(KeyOrder.values())
                    .map(order -> order.name().toLowerCase(Locale.ROOT))
                    .toList());

    private ByteFunctions() {}

    static void declare(Section section) {
        section.function(
                        "variant_from_bytes(metadata, value)",
                        "The variant with this Parquet encoding. Only the headers are checked here; is_valid_variant checks the rest.",
                        "variant_from_bytes(x'010000', x'0c07')",
                        "7")
                .takes(Parameter.BINARY, Parameter.BINARY)
                .givesVectors(
                        DataType.VARIANT,
                        context ->
                                RowKernels.ofVariants(context, (call, results) -> results.appendVariant(open(call))));
        section.function(
                        "variant_metadata_bytes(v)",
                        "The encoded dictionary of keys.",
                        "variant_metadata_bytes(parse_json('7')) = x'010000'",
                        "true")
                .takes(Parameter.VARIANT)
                .givesBinary((call, out) -> {
                    VariantMetadata metadata = call.variant(0).metadata();
                    out.append(metadata.bytes(), metadata.offset(), metadata.length());
                });
        section.function(
                        "variant_value_bytes(v)",
                        "The encoded value.",
                        "variant_value_bytes(parse_json('7')) = x'0c07'",
                        "true")
                .takes(Parameter.VARIANT)
                .givesVectors(
                        DataType.VARBINARY,
                        context ->
                                (arguments, size) -> arguments[0].asVariants().values());
        section.function(
                        "is_valid_variant(v)",
                        "Whether every byte is well-formed, whatever the order of keys. It also takes metadata and value as two binaries.",
                        "is_valid_variant(variant_from_bytes(x'010000', x'05ff'))",
                        "false")
                .takes(Parameter.VARIANT)
                .givesVectors(DataType.BOOLEAN, context -> ByteFunctions::validity)
                .takes(Parameter.BINARY, Parameter.BINARY)
                .givesBoolean(call -> succeeds(() -> open(call).validate()));
        section.function(
                        "variant_key_order(v)",
                        "How the worst object in v is stored: utf8, as the specification asks, utf16 or unsorted.",
                        "variant_key_order(variant_from_bytes(x'01020001026261', x'020200010001020408'))",
                        "unsorted")
                .takes(Parameter.VARIANT)
                .givesVectors(
                        DataType.VARCHAR,
                        context -> (arguments, size) -> new DictionaryVector(size, keyOrders(arguments[0]), ORDERS)
                                .nullWhere(arguments[0].nulls()));
    }

    private static Variant open(Call call) {
        return Variant.of(
                VariantMetadata.of(call.data(0), call.start(0), call.length(0)),
                call.data(1),
                call.start(1),
                call.length(1));
    }

    private static Vector validity(Vector[] arguments, int size) {
        Vector variants = arguments[0];
        // Damage in one shredded row stops the whole vector from being put together, so then each goes alone.
        boolean whole = succeeds(variants::flat);
        boolean[] valid = new boolean[size];
        for (int i = 0; i < size; i++) {
            int row = i;
            valid[row] = !variants.isNull(row)
                    && succeeds(() -> (whole
                                    ? variants.asVariants().variant(row)
                                    : variants.slice(row, 1).asVariants().variant(0))
                            .validate());
        }
        return new BooleanVector(size, valid, variants.nulls());
    }

    private static boolean succeeds(Runnable check) {
        try {
            check.run();
            return true;
        } catch (VateriteException e) {
            e.rethrowIfOutOfMemory();
            return false;
        }
    }

    /** The ordinal of each row's worst order. Putting a stored row together would sort it, so each part is looked at. */
    private static int[] keyOrders(Vector source) {
        Vector variants = DictionaryVector.unwrap(source);
        if (!(variants instanceof ShreddedVector shredded) || shredded.isBuilt()) {
            VariantVector encoded = variants.asVariants();
            int[] orders = new int[encoded.size()];
            Arrays.setAll(
                    orders,
                    row -> encoded.isNull(row)
                            ? 0
                            : KeyOrder.of(
                                            encoded.metadata(row),
                                            encoded.data(),
                                            encoded.position(row),
                                            encoded.limit(row))
                                    .ordinal());
            return orders;
        }
        VariantVector residual = shredded.residual();
        int[] worst = residual == null ? new int[shredded.size()] : keyOrders(residual);
        if (shredded.typed().flat() instanceof RowVector objects) {
            for (int member = 0; member < objects.members().size(); member++) {
                int[] orders = keyOrders(objects.member(member));
                Arrays.setAll(worst, row -> Math.max(worst[row], orders[row]));
            }
        } else if (shredded.typed().flat() instanceof ArrayVector loose) {
            ArrayVector arrays = loose.packed();
            int[] orders = keyOrders(arrays.elements());
            for (int row = 0; row < worst.length; row++) {
                for (int i = 0; i < arrays.lengths()[row]; i++) {
                    worst[row] = Math.max(worst[row], orders[arrays.offsets()[row] + i]);
                }
            }
        }
        return worst;
    }
}
