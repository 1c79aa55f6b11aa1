package dev.vaterite.runtime.library.variant;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.ArrayVector;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.DictionaryVector;
import dev.vaterite.runtime.vector.Interleaving;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.RowVector;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.ShreddedVector;
import dev.vaterite.runtime.vector.VariantVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ArrayLengths;
import dev.vaterite.variant.VariantKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Variants whose typed part is objects, which functions can look at and change one member at a time. */
record ShreddedObjects(ShreddedVector variants, RowVector rows) {
    static @Nullable ShreddedObjects of(Vector source) {
        return DictionaryVector.unwrap(source) instanceof ShreddedVector shredded
                        && shredded.typed().type().is(Kind.ROW)
                ? new ShreddedObjects(shredded, shredded.typed().asRows())
                : null;
    }

    /** The index of the member for a key, or -1. */
    int indexOf(String key) {
        return rows.type().fields().indexOf(field(key));
    }

    private static Field field(String key) {
        return new Field(VariantKey.of(key).toString(), DataType.VARIANT);
    }

    /** The same objects with one member replaced or added, beside another residual. */
    Vector with(String key, Vector member, @Nullable VariantVector residual) {
        List<Field> fields = new ArrayList<>(rows.type().fields());
        List<Vector> members = new ArrayList<>(rows.members());
        int index = indexOf(key);
        if (index < 0) {
            fields.add(field(key));
            members.add(member);
        } else {
            members.set(index, member);
        }
        return ShreddedVector.built(new RowVector(DataType.row(fields), rows.size(), members, rows.nulls()), residual);
    }

    /** The same objects with the members for just some keys, beside another residual. */
    Vector only(List<String> keys, @Nullable VariantVector residual) {
        int[] kept = keys.stream()
                .mapToInt(this::indexOf)
                .filter(index -> index >= 0)
                .distinct()
                .toArray();
        DataType type = DataType.row(
                Arrays.stream(kept).mapToObj(rows.type().fields()::get).toList());
        List<Vector> members = Arrays.stream(kept).mapToObj(rows.members()::get).toList();
        return ShreddedVector.built(new RowVector(type, rows.size(), members, rows.nulls()), residual);
    }

    /** Each object's keys in UTF-8 order. Rows that have a residual are left to a function of whole values. */
    Vector keys(UnaryOperator<Vector> ofWholeValues) {
        List<String> names = rows.type().fields().stream().map(Field::name).toList();
        BytesVector keys = JavaValues.toVector(DataType.VARCHAR, names).asBytes();
        int[] order = IntStream.range(0, names.size())
                .boxed()
                .sorted((left, right) -> keys.compare(left, keys, right))
                .mapToInt(i -> i)
                .toArray();
        int size = rows.size();
        int[] lengths = counts();
        int[] offsets = new int[size];
        long total = 0;
        for (int row = 0; row < size; row++) {
            offsets[row] = (int) total;
            total += lengths[row];
        }
        int[] ids = new int[ArrayLengths.checked(total, Integer.BYTES)];
        int[] next = offsets.clone();
        for (int member : order) {
            boolean[] absent = rows.members().get(member).nulls();
            for (int row = 0; row < size; row++) {
                if (absent == null || !absent[row]) {
                    ids[next[row]++] = member;
                }
            }
        }
        Vector elements = new DictionaryVector(ids.length, ids, keys);
        return patch(
                new ArrayVector(DataType.array(DataType.VARCHAR), size, offsets, lengths, elements, rows.nulls()),
                ofWholeValues);
    }

    /** How many keys each object has, as an INTEGER, with the same exception as {@link #keys}. */
    Vector sizes(UnaryOperator<Vector> ofWholeValues) {
        long[] sizes = Arrays.stream(counts()).asLongStream().toArray();
        return patch(new LongVector(DataType.INTEGER, sizes.length, sizes, rows.nulls()), ofWholeValues);
    }

    private int[] counts() {
        int[] counts = new int[rows.size()];
        for (Vector member : rows.members()) {
            boolean[] absent = member.nulls();
            for (int row = 0; row < counts.length; row++) {
                counts[row] += absent != null && absent[row] ? 0 : 1;
            }
        }
        return counts;
    }

    private Vector patch(Vector results, UnaryOperator<Vector> ofWholeValues) {
        VariantVector residual = variants.residual();
        if (residual == null) {
            return results;
        }
        Selection others = Selection.where(residual.nulls(), false, residual.size());
        return Interleaving.replace(
                results, others, ofWholeValues.apply(variants.gather(others).flat()));
    }
}
