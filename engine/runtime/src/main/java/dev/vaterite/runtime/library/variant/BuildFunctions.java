package dev.vaterite.runtime.library.variant;

import dev.vaterite.runtime.function.Arguments;
import dev.vaterite.runtime.function.ScalarFunction;
import dev.vaterite.runtime.library.define.Parameter;
import dev.vaterite.runtime.library.define.Section;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.vector.ArrayVector;
import dev.vaterite.runtime.vector.ConstantVector;
import dev.vaterite.runtime.vector.RowVector;
import dev.vaterite.runtime.vector.ShreddedVector;
import dev.vaterite.runtime.vector.VariantVectorBuilder;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.runtime.vector.VectorBuilder;
import dev.vaterite.variant.VariantBuilder;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Objects and arrays from SQL values. */
final class BuildFunctions {
    private BuildFunctions() {}

    static void declare(Section section) {
        section.function(
                        "variant_object(key, x, …)",
                        "An object of the keys and values. SQL NULL becomes a variant null; a NULL or duplicate key is an error.",
                        "variant_object('b', 1, 'a', NULL)",
                        "{\"a\":null,\"b\":1}")
                .binds("pairs of a key and a value", BuildFunctions::bindObject);
        section.function(
                        "variant_array(x, …)",
                        "An array of the values. SQL NULL becomes a variant null.",
                        "variant_array(1, 'x', NULL)",
                        "[1,\"x\",null]")
                .takes()
                .optionally(Parameter.VARIANT)
                .andMore()
                .givesVectors(DataType.VARIANT, context -> BuildFunctions::arrays);
        section.function(
                        "to_variant_object(x)",
                        "A ROW or MAP as an object, or an ARRAY as an array, at every depth.",
                        "to_variant_object(CAST(ROW(1) AS ROW(a INT)))",
                        "{\"a\":1}")
                .takes(Parameter.DOCUMENT)
                .givesVectors(DataType.VARIANT, context -> (arguments, size) -> arguments[0]);
    }

    private static ScalarFunction.@Nullable Bound bindObject(Arguments arguments) {
        if (arguments.count() % 2 != 0) {
            return null;
        }
        List<DataType> parameters = IntStream.range(0, arguments.count())
                .mapToObj(i -> i % 2 == 0 ? DataType.VARCHAR : DataType.VARIANT)
                .toList();
        return new ScalarFunction.Bound(parameters, DataType.VARIANT, context -> {
            VariantBuilder builder = new VariantBuilder();
            return (vectors, size) -> {
                Vector shredded = underConstantKeys(vectors, size);
                return shredded == null ? objects(vectors, size, builder) : shredded;
            };
        });
    }

    /** Objects that all have the same distinct keys are already shredded; null for any others. */
    private static @Nullable Vector underConstantKeys(Vector[] arguments, int size) {
        Set<Field> fields = new LinkedHashSet<>();
        List<Vector> members = new ArrayList<>();
        for (int i = 0; i < arguments.length; i += 2) {
            if (!(arguments[i] instanceof ConstantVector key)
                    || key.isNull(0)
                    || !fields.add(new Field(key.value().asBytes().string(0), DataType.VARIANT))) {
                return null;
            }
            members.add(ShreddedVector.orVariantNull(arguments[i + 1]));
        }
        return ShreddedVector.built(new RowVector(DataType.row(List.copyOf(fields)), size, members, null));
    }

    private static Vector objects(Vector[] arguments, int size, VariantBuilder builder) {
        VariantVectorBuilder results = new VariantVectorBuilder(size);
        for (int row = 0; row < size; row++) {
            builder.reset().beginObject();
            for (int i = 0; i < arguments.length; i += 2) {
                Containers.appendField(builder, arguments[i].asBytes(), arguments[i + 1].asVariants(), row);
            }
            results.appendBuilt(builder.endObject());
        }
        return results.build();
    }

    /** The arrays are already shredded: their elements are the arguments' values, taken in turns. */
    private static Vector arrays(Vector[] arguments, int size) {
        int width = arguments.length;
        Vector values = VectorBuilder.concat(DataType.VARIANT, List.of(arguments));
        int[] turns = new int[values.size()];
        int[] offsets = new int[size];
        int[] lengths = new int[size];
        for (int row = 0; row < size; row++) {
            offsets[row] = row * width;
            lengths[row] = width;
            for (int i = 0; i < width; i++) {
                turns[row * width + i] = i * size + row;
            }
        }
        return ShreddedVector.built(new ArrayVector(
                DataType.array(DataType.VARIANT), size, offsets, lengths, values.gather(turns, turns.length), null));
    }
}
