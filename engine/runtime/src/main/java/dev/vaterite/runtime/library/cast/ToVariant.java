package dev.vaterite.runtime.library.cast;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.ArrayVector;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.FlatVector;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.RowVector;
import dev.vaterite.runtime.vector.ShreddedVector;
import dev.vaterite.runtime.vector.VariantVectorBuilder;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VariantBuilder;
import dev.vaterite.variant.VariantKey;
import dev.vaterite.variant.VateriteException;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/** Casts to VARIANT. Scalars, arrays and rows are wrapped as they are, as if they had been shredded. */
final class ToVariant {
    private ToVariant() {}

    static UnaryOperator<Vector> conversion(DataType from, Target target) {
        if (from.is(Kind.TIME)) {
            return input -> new ShreddedVector(wholeMicros(input.asLongs()), null);
        }
        if (!from.kind().isNested()) {
            return input -> new ShreddedVector(input, null);
        }

        UnaryOperator<Vector> children = Casts.conversion(from, target.withType(NestedCasts.withVariantChildren(from)));
        if (from.is(Kind.ROW)
                && from.fields().stream().map(Field::name).distinct().count()
                        == from.fields().size()) {
            return input -> shreddedObjects(children.apply(input).asRows());
        }
        VariantBuilder builder = new VariantBuilder();
        return input -> from.is(Kind.ARRAY)
                ? ShreddedVector.built(children.apply(input))
                : objects(children.apply(input).flat(), builder);
    }

    private static Vector shreddedObjects(RowVector rows) {
        List<Vector> members =
                rows.members().stream().map(ShreddedVector::orVariantNull).toList();
        return ShreddedVector.built(new RowVector(rows.type(), rows.size(), members, rows.nulls()));
    }

    /** A variant's time has no nanoseconds. */
    private static LongVector wholeMicros(LongVector times) {
        long[] results = new long[times.size()];
        Arrays.setAll(results, row -> times.values()[row] / 1000 * 1000);
        return new LongVector(DataType.TIME, results.length, results, times.nulls());
    }

    private static Vector objects(FlatVector source, VariantBuilder builder) {
        FlatVector input = source instanceof ArrayVector maps ? maps.packed() : source;
        List<Vector> members = input instanceof ArrayVector maps
                ? maps.elements().asRows().members()
                : input.asRows().members();
        List<VariantKey> names = input.type().fields().stream()
                .map(field -> VariantKey.of(field.name()))
                .toList();
        VariantVectorBuilder results = new VariantVectorBuilder(input.size());

        for (int row = 0; row < input.size(); row++) {
            if (input.isNull(row)) {
                results.appendNull();
                continue;
            }
            builder.reset().beginObject();
            if (input instanceof ArrayVector maps) {
                appendEntries(
                        members.get(0).asBytes(), members.get(1), maps.offsets()[row], maps.lengths()[row], builder);
            } else {
                for (int i = 0; i < members.size(); i++) {
                    members.get(i).asVariants().appendTo(builder.key(names.get(i)), row);
                }
            }
            results.appendBuilt(builder.endObject());
        }
        return results.build();
    }

    private static void appendEntries(BytesVector keys, Vector values, int first, int count, VariantBuilder builder) {
        for (int entry = first; entry < first + count; entry++) {
            if (keys.isNull(entry)) {
                throw new VateriteException(ErrorCode.INVALID_CAST, "a map with a NULL key cannot become a variant");
            }
            values.asVariants().appendTo(builder.key(keys.data(), keys.offsets()[entry], keys.lengths()[entry]), entry);
        }
    }
}
