package dev.vaterite.runtime.library.variant;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.function.Kernel;
import dev.vaterite.runtime.library.cast.Casts;
import dev.vaterite.runtime.library.define.Parameter;
import dev.vaterite.runtime.library.define.RowKernels;
import dev.vaterite.runtime.library.define.Section;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.variant.VariantBuilder;
import dev.vaterite.variant.VariantJsonReader;
import dev.vaterite.variant.VateriteException;

/** From JSON text and back. */
final class TextFunctions {
    private TextFunctions() {}

    static void declare(Section section) {
        section.function(
                        "parse_json(s[, allow_duplicates])",
                        "The variant that JSON text stands for. Duplicate keys are an error unless allowed, and then the last wins.",
                        "parse_json('{\"b\": 1.50, \"a\": [true]}')",
                        "{\"a\":[true],\"b\":1.5}")
                .takes(Parameter.TEXT)
                .optionally(Parameter.FLAG)
                .givesVectors(DataType.VARIANT, context -> parser(context, false));
        section.function(
                        "try_parse_json(s[, allow_duplicates])",
                        "As parse_json, but NULL for text that it refuses.",
                        "try_parse_json('[1,') IS NULL",
                        "true")
                .takes(Parameter.TEXT)
                .optionally(Parameter.FLAG)
                .givesVectors(DataType.VARIANT, context -> parser(context, true));
        section.function(
                        "to_json(v)",
                        "Compact JSON text, with keys in UTF-8 order. A value of another type is first cast to VARIANT.",
                        "to_json(variant_array(1, 'é'))",
                        "[1,\"é\"]")
                .takes(Parameter.VARIANT)
                .givesVectors(DataType.VARCHAR, context -> {
                    JsonPrinter printer = new JsonPrinter();
                    return (arguments, size) -> printer.print(arguments[0]);
                });
    }

    private static Kernel parser(QueryContext context, boolean lenient) {
        VariantJsonReader strict = new VariantJsonReader(false);
        VariantJsonReader lastWins = new VariantJsonReader(true);
        VariantBuilder builder = new VariantBuilder();
        return RowKernels.ofVariants(context, (call, results) -> {
            VariantJsonReader reader = call.count() > 1 && call.getBoolean(1) ? lastWins : strict;
            try {
                reader.read(call.data(0), call.start(0), call.length(0), builder.reset());
            } catch (VateriteException e) {
                e.rethrowIfOutOfMemory();
                if (lenient) {
                    return;
                }
                throw e.at("parse_json of " + Casts.describe(call.vector(0), call.position(0), context));
            }
            results.appendBuilt(builder);
        });
    }
}
