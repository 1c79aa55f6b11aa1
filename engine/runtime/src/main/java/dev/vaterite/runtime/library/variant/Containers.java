package dev.vaterite.runtime.library.variant;

import dev.vaterite.runtime.vector.ArrayVector;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.RowVector;
import dev.vaterite.runtime.vector.VariantVector;
import dev.vaterite.runtime.vector.VariantVectorBuilder;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VariantBuilder;
import dev.vaterite.variant.VateriteException;
import org.jspecify.annotations.Nullable;

/** Builds an array or an object from each of some ranges of rows. A NULL value becomes a variant null. */
public final class Containers {
    private Containers() {}

    /** From arrays of VARIANT. An empty range gives NULL. */
    public static Vector arrays(ArrayVector lists) {
        return build(lists, null, lists.elements().asVariants(), new VariantBuilder());
    }

    /** From arrays of rows of VARCHAR and VARIANT. An empty range gives NULL. */
    public static Vector objects(ArrayVector lists, boolean allowDuplicateKeys) {
        RowVector entries = lists.elements().asRows();
        return build(
                lists,
                entries.member(0).asBytes(),
                entries.member(1).asVariants(),
                new VariantBuilder().allowDuplicateKeys(allowDuplicateKeys));
    }

    private static Vector build(
            ArrayVector lists, @Nullable BytesVector keys, VariantVector values, VariantBuilder builder) {
        VariantVectorBuilder results = new VariantVectorBuilder(lists.size());
        for (int list = 0; list < lists.size(); list++) {
            int first = lists.offsets()[list];
            int end = first + lists.lengths()[list];
            if (first == end) {
                results.appendNull();
            } else if (keys == null) {
                builder.reset().beginArray();
                for (int row = first; row < end; row++) {
                    values.appendTo(builder, row);
                }
                results.appendBuilt(builder.endArray());
            } else {
                builder.reset().beginObject();
                for (int row = first; row < end; row++) {
                    appendField(builder, keys, values, row);
                }
                results.appendBuilt(builder.endObject());
            }
        }
        return results.build();
    }

    static void appendField(VariantBuilder builder, BytesVector keys, VariantVector values, int row) {
        if (keys.isNull(row)) {
            throw new VateriteException(ErrorCode.INVALID_ARGUMENT, "an object's key cannot be NULL");
        }
        values.appendTo(builder.key(keys.data(), keys.offsets()[row], keys.lengths()[row]), row);
    }
}
