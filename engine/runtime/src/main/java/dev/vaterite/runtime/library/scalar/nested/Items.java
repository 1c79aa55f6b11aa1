package dev.vaterite.runtime.library.scalar.nested;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.function.Arguments;
import dev.vaterite.runtime.function.ScalarFunction;
import dev.vaterite.runtime.library.cast.Casts;
import dev.vaterite.runtime.library.cast.TypeRules;
import dev.vaterite.runtime.library.cast.VariantChildren;
import dev.vaterite.runtime.library.cast.VariantParts;
import dev.vaterite.runtime.library.define.Parameter;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.ArrayVector;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.DoubleVector;
import dev.vaterite.runtime.vector.FlatVector;
import dev.vaterite.runtime.vector.Interleaving;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.RowVector;
import dev.vaterite.runtime.vector.VariantVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.VariantBytes;
import dev.vaterite.variant.VariantKey;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code container[key]}, which is NULL where there is no such item. */
final class Items {
    private Items() {}

    static ScalarFunction.@Nullable Bound bind(Arguments arguments) {
        if (arguments.count() != 2) {
            return null;
        }
        DataType container = arguments.type(0).is(Kind.NULL) ? DataType.VARIANT : arguments.type(0);
        DataType key = arguments.type(1);
        boolean index = Parameter.INTEGER.accept(key) != null;
        if (container.is(Kind.VARIANT) && (index || key.is(Kind.VARCHAR))) {
            DataType step = key.is(Kind.VARIANT)
                    ? key
                    : key.is(Kind.VARCHAR) || key.is(Kind.NULL) ? DataType.VARCHAR : DataType.BIGINT;
            return new ScalarFunction.Bound(
                    List.of(container, step),
                    container,
                    context -> (pair, size) -> ofVariants(pair[0], pair[1], context));
        }
        if (container.is(Kind.ARRAY) && index) {
            return new ScalarFunction.Bound(
                    List.of(container, DataType.BIGINT), container.element(), context -> Items::ofArrays);
        }
        if (!container.is(Kind.MAP)) {
            return null;
        }
        DataType own = container.fields().get(0).type();
        DataType common = key.is(Kind.VARIANT) ? own : TypeRules.find(List.of(own, key));
        DataType value = container.fields().get(1).type();
        return common == null
                ? null
                : new ScalarFunction.Bound(
                        List.of(DataType.map(common, value), common), value, context -> Items::ofMaps);
    }

    private static Vector ofVariants(Vector containers, Vector keys, QueryContext context) {
        if (!keys.type().is(Kind.VARIANT)) {
            return step(containers.nullWhere(keys.nulls()).asVariants(), keys.flat());
        }
        Interleaving results = new Interleaving(DataType.VARIANT, keys.size());
        for (VariantParts.Part part : VariantParts.split(keys)) {
            Vector values = part.values();
            if (values.type().kind().isNumber()) {
                values = wholeNumbers(
                        Casts.cast(values, DataType.DOUBLE, context).asDoubles());
            }
            if (values.type().is(Kind.VARCHAR) || values.type().is(Kind.BIGINT)) {
                results.put(part.rows(), ofVariants(containers.gather(part.rows()), values, context));
            }
        }
        return results.build();
    }

    /** Equal numbers are one value, so 1.0 is an index; 1.5 is not. */
    private static Vector wholeNumbers(DoubleVector numbers) {
        long[] indexes = new long[numbers.size()];
        Arrays.setAll(
                indexes,
                row -> Math.rint(numbers.values()[row]) == numbers.values()[row]
                        ? (long) numbers.values()[row]
                        : Long.MAX_VALUE);
        return new LongVector(DataType.BIGINT, indexes.length, indexes, numbers.nulls());
    }

    private static Vector step(VariantVector containers, FlatVector keys) {
        byte[] data = containers.data();
        if (keys instanceof BytesVector names) {
            return VariantChildren.find(
                    containers,
                    row -> VariantKey.of(names.data(), names.offsets()[row], names.lengths()[row])
                            .find(containers.metadata(row), data, containers.position(row), containers.limit(row)));
        }
        long[] indexes = keys.asLongs().values();
        return VariantChildren.find(
                containers,
                row -> indexes[row] == (int) indexes[row]
                        ? VariantBytes.element(
                                data, containers.position(row), containers.limit(row), (int) indexes[row])
                        : -1);
    }

    private static Vector ofArrays(Vector[] pair, int size) {
        ArrayVector arrays = pair[0].asArrays();
        LongVector indexes = pair[1].asLongs();
        int[] positions = new int[size];
        for (int row = 0; row < size; row++) {
            int length = arrays.isNull(row) || indexes.isNull(row) ? 0 : arrays.lengths()[row];
            long index = indexes.values()[row] < 0 ? length + indexes.values()[row] : indexes.values()[row] - 1;
            positions[row] = index >= 0 && index < length ? arrays.offsets()[row] + (int) index : -1;
        }
        return arrays.elements().gatherOrNull(positions, size);
    }

    private static Vector ofMaps(Vector[] pair, int size) {
        ArrayVector maps = Constructors.compact(pair[0]);
        RowVector entries = maps.elements().asRows();
        Keys keys = new Keys(entries.member(0));
        Keys wanted = new Keys(pair[1]);
        int[] positions = new int[size];
        Arrays.setAll(positions, row -> maps.isNull(row) || pair[1].isNull(row) ? -1 : keys.find(maps, row, wanted));
        return entries.member(1).gatherOrNull(positions, size);
    }
}
