package dev.vaterite.runtime.library.variant;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.function.Kernel;
import dev.vaterite.runtime.library.define.Call;
import dev.vaterite.runtime.library.define.Parameter;
import dev.vaterite.runtime.library.define.RowKernels;
import dev.vaterite.runtime.library.define.Section;
import dev.vaterite.runtime.library.define.Signature;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.ShreddedVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.VariantBuilder;
import dev.vaterite.variant.VariantEditor;
import dev.vaterite.variant.VariantPath;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Changed copies of variants. Each gets a dictionary of its own, so a deleted key leaves no trace. */
final class EditFunctions {
    private static final String SAMPLE = "parse_json('{\"a\":[1],\"b\":null}')";

    private EditFunctions() {}

    private interface Edit extends Serializable {
        void apply(VariantEditor editor, Call call);
    }

    static void declare(Section section) {
        section.function(
                        "variant_set(v, path, x[, create_if_missing])",
                        "Replaces or adds the value at a path, by default creating what is missing along it. SQL NULL becomes a variant null.",
                        "variant_set(" + SAMPLE + ", '$.c.d', 2)",
                        "{\"a\":[1],\"b\":null,\"c\":{\"d\":2}}")
                .takes(Parameter.DOCUMENT, Parameter.TEXT, Parameter.VARIANT)
                .optionally(Parameter.FLAG)
                .through((eachRow, context) -> orElse(memberEdits(context)::set, eachRow))
                .givesVectors(
                        DataType.VARIANT,
                        placing((editor, call) -> editor.set(
                                call.variant(0),
                                path(call, 1),
                                call.variant(2),
                                call.count() < 4 || call.getBoolean(3))));
        section.function(
                        "variant_insert(v, path, x)",
                        "As variant_set, but an existing element moves right, and an existing field is an error.",
                        "variant_insert(" + SAMPLE + ", '$.a[0]', 0)",
                        "{\"a\":[0,1],\"b\":null}")
                .takes(Parameter.DOCUMENT, Parameter.TEXT, Parameter.VARIANT)
                .givesVectors(
                        DataType.VARIANT,
                        placing((editor, call) -> editor.insert(call.variant(0), path(call, 1), call.variant(2))));
        section.function(
                        "variant_array_append(v, path, x)",
                        "Adds a last element to the array at a path. A path that leads nowhere changes nothing.",
                        "variant_array_append(" + SAMPLE + ", '$.a', 2)",
                        "{\"a\":[1,2],\"b\":null}")
                .takes(Parameter.DOCUMENT, Parameter.TEXT, Parameter.VARIANT)
                .givesVectors(
                        DataType.VARIANT,
                        placing((editor, call) -> editor.arrayAppend(call.variant(0), path(call, 1), call.variant(2))));
        section.function(
                        "variant_delete(v, path, …)",
                        "Removes what each path matches, one path after another.",
                        "variant_delete(" + SAMPLE + ", '$.a')",
                        "{\"b\":null}")
                .takes(Parameter.DOCUMENT, Parameter.TEXT)
                .andMore()
                .givesVectors(DataType.VARIANT, context -> memberEdits(context)::delete);
        section.function(
                        "variant_pick(v, path, …)",
                        "Keeps only what the paths match, and the arrays and objects around it.",
                        "variant_pick(" + SAMPLE + ", '$.a')",
                        "{\"a\":[1]}")
                .takes(Parameter.DOCUMENT, Parameter.TEXT)
                .andMore()
                .through((eachRow, context) -> (arguments, size) -> MemberEdits.pick(eachRow, arguments, size))
                .givesVectors(DataType.VARIANT, editing((editor, call) -> editor.pick(call.variant(0), paths(call))));
        section.function(
                        "variant_merge(v, patch)",
                        "Applies a JSON Merge Patch (RFC 7396): objects merge, a null removes a field, and anything else replaces.",
                        "variant_merge(" + SAMPLE + ", parse_json('{\"a\":null,\"c\":3}'))",
                        "{\"b\":null,\"c\":3}")
                .takes(Parameter.DOCUMENT, Parameter.DOCUMENT)
                .through((eachRow, context) -> orElse(memberEdits(context)::merge, eachRow))
                .givesVectors(
                        DataType.VARIANT, editing((editor, call) -> editor.merge(call.variant(0), call.variant(1))));
        section.function(
                        "variant_strip_nulls(v[, include_arrays])",
                        "Removes null fields at every depth, and null elements too unless include_arrays is false.",
                        "variant_strip_nulls(" + SAMPLE + ")",
                        "{\"a\":[1]}")
                .takes(Parameter.DOCUMENT)
                .optionally(Parameter.FLAG)
                .givesVectors(
                        DataType.VARIANT,
                        editing((editor, call) ->
                                editor.stripNulls(call.variant(0), call.count() < 2 || call.getBoolean(1))));
        section.function(
                        "variant_normalize(v)",
                        "An equal variant, with keys in the specification's order and in the smallest encoding.",
                        "variant_key_order(variant_normalize(variant_from_bytes(x'01020001026261', x'020200010001020408')))",
                        "utf8")
                .takes(Parameter.VARIANT)
                .givesVectors(DataType.VARIANT, editing((editor, call) -> editor.normalize(call.variant(0))));
    }

    private static MemberEdits memberEdits(QueryContext context) {
        return new MemberEdits(editing((editor, call) -> editor.delete(call.variant(0), paths(call)))
                .create(context));
    }

    private static Kernel orElse(Function<Vector[], @Nullable Vector> attempt, Kernel eachRow) {
        return (arguments, size) -> {
            Vector result = attempt.apply(arguments);
            return result == null ? eachRow.apply(arguments, size) : result;
        };
    }

    private static VariantPath path(Call call, int index) {
        return call.compiled(index, VariantPath::parse);
    }

    private static List<VariantPath> paths(Call call) {
        List<VariantPath> paths = new ArrayList<>(call.count());
        for (int index = 1; index < call.count(); index++) {
            paths.add(path(call, index));
        }
        return paths;
    }

    private static Signature.KernelBody editing(Edit edit) {
        return context -> {
            VariantBuilder builder = new VariantBuilder();
            VariantEditor editor = new VariantEditor(builder);
            return RowKernels.ofVariants(context, (call, results) -> {
                builder.reset();
                edit.apply(editor, call);
                results.appendBuilt(builder);
            });
        };
    }

    /** An edit whose third argument is a value to place, which may be NULL. */
    private static Signature.KernelBody placing(Edit edit) {
        return context -> {
            Kernel kernel = editing(edit).create(context);
            return (arguments, size) -> {
                Vector[] present = arguments.clone();
                present[2] = ShreddedVector.orVariantNull(arguments[2]);
                return kernel.apply(present, size);
            };
        };
    }
}
