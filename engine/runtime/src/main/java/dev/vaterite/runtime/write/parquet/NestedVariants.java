package dev.vaterite.runtime.write.parquet;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.ArrayVector;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.RowVector;
import dev.vaterite.runtime.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/** Reaches the variants in a column at any depth, in the order in which the schema lists them. */
final class NestedVariants {
    private NestedVariants() {}

    static int count(DataType type) {
        return type.is(Kind.VARIANT)
                ? 1
                : type.fields().stream().mapToInt(field -> count(field.type())).sum();
    }

    /** The batch with each vector of variants replaced. {@code change} sees only values that belong to some row. */
    static Batch map(Batch batch, UnaryOperator<Vector> change) {
        Vector[] columns = new Vector[batch.width()];
        Arrays.setAll(columns, index -> map(batch.column(index), change));
        return Batch.of(batch.size(), columns);
    }

    private static Vector map(Vector vector, UnaryOperator<Vector> change) {
        DataType type = vector.type();
        if (count(type) == 0) {
            return vector;
        }
        if (type.is(Kind.VARIANT)) {
            return change.apply(vector);
        }
        if (vector.flat() instanceof RowVector rows) {
            List<Vector> members = new ArrayList<>();
            for (int i = 0; i < type.fields().size(); i++) {
                members.add(map(rows.member(i), change));
            }
            return new RowVector(type, rows.size(), members, rows.nulls());
        }
        ArrayVector arrays = vector.asArrays().packed();
        return arrays.withElements(type, map(arrays.elements(), change));
    }
}
