package dev.vaterite.runtime.vector;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.variant.VariantBytes;
import dev.vaterite.variant.VariantKey;
import dev.vaterite.variant.VariantPath;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Follows a singular path into each variant of a vector, without rebuilding any. One thread uses it at a time. */
public final class PathLookup {
    private final KeyIds keyIds;

    /** Null for a step into an array. */
    private final @Nullable VariantKey[] keys;

    /** For each step, its index in the array or its key's place in {@link #keyIds}. */
    private final int[] places;

    private int[] rows = {};

    public PathLookup(VariantPath path) {
        this(path, new KeyIds());
    }

    public PathLookup(VariantPath path, KeyIds keyIds) {
        this.keyIds = keyIds;
        keys = new VariantKey[path.steps().size()];
        places = new int[keys.length];
        for (int step = 0; step < keys.length; step++) {
            if (path.steps().get(step) instanceof VariantPath.Field field) {
                VariantKey key = VariantKey.of(field.name());
                keys[step] = key;
                places[step] = keyIds.add(key);
            } else {
                places[step] = ((VariantPath.Index) path.steps().get(step)).index();
            }
        }
    }

    /** The value at the path in each row, or NULL where there is none. */
    public Vector apply(Vector variants) {
        return follow(variants, 0);
    }

    private Vector follow(Vector variants, int step) {
        if (step == keys.length) {
            return variants;
        }
        if (variants instanceof DictionaryVector coded) {
            return follow(coded.dictionary().gather(coded.ids(), coded.size), step);
        }
        if (variants instanceof ConstantVector constant) {
            return new ConstantVector(walk(constant.value().asVariants(), step), constant.size);
        }
        return variants instanceof ShreddedVector shredded
                ? followShredded(shredded, step)
                : walk(variants.asVariants(), step);
    }

    private Vector followShredded(ShreddedVector shredded, int step) {
        Vector child = typedChild(shredded.typed(), step);
        VariantVector residual = shredded.residual();
        if (child == null) {
            return residual == null ? ConstantVector.ofNull(DataType.VARIANT, shredded.size) : walk(residual, step);
        }
        Vector found = follow(child, step + 1);
        if (residual == null) {
            return found;
        }
        Selection untyped = Selection.where(shredded.typed().nulls(), true, shredded.size);
        VariantVector others = walk(residual.gather(untyped).asVariants(), step);
        Selection hits = Selection.where(others.nulls, false, others.size);
        return hits.count() == 0 ? found : Interleaving.replace(found, untyped.then(hits), others.gather(hits));
    }

    /** Where a step leads in the typed part, or null if it cannot lead anywhere. */
    private @Nullable Vector typedChild(Vector typed, int step) {
        VariantKey key = keys[step];
        if (key == null) {
            return typed.type.is(Kind.ARRAY) ? element(typed.asArrays(), places[step]) : null;
        }
        int member =
                typed.type.is(Kind.ROW) ? typed.type.fields().indexOf(new Field(key.toString(), DataType.VARIANT)) : -1;
        return member < 0 ? null : typed.asRows().member(member);
    }

    private static Vector element(ArrayVector arrays, int wanted) {
        int[] elements = new int[arrays.size];
        for (int row = 0; row < arrays.size; row++) {
            int length = arrays.isNull(row) ? 0 : arrays.lengths()[row];
            int index = wanted < 0 ? length + wanted : wanted;
            elements[row] = index >= 0 && index < length ? arrays.offsets()[row] + index : -1;
        }
        return ShreddedVector.orVariantNull(arrays.elements()).gatherOrNull(elements, arrays.size);
    }

    /** Takes all rows one step at a time, so that the processor can overlap them, and drops those that lead nowhere. */
    private VariantVector walk(VariantVector variants, int firstStep) {
        keyIds.use(variants.metadataTable());
        int count = keepPresent(variants);
        if (keys[keys.length - 1] != null && keys.length - firstStep > 1) {
            count = keepWithKey(variants, places[keys.length - 1], count);
        }
        int[] positions = Arrays.copyOf(variants.values().offsets(), variants.size);
        for (int step = firstStep; step < keys.length; step++) {
            VariantKey key = keys[step];
            count = key == null
                    ? intoArrays(variants, places[step], positions, count)
                    : intoObjects(variants, key, places[step], positions, count);
        }
        return variants.withValues(slices(variants, positions, count));
    }

    private int keepPresent(VariantVector variants) {
        if (rows.length < variants.size) {
            rows = new int[variants.size];
        }
        int count = 0;
        for (int row = 0; row < variants.size; row++) {
            rows[count] = row;
            count += variants.isNull(row) ? 0 : 1;
        }
        return count;
    }

    /** A row whose metadata lacks the last key need not be entered at all. */
    private int keepWithKey(VariantVector variants, int place, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            rows[kept] = rows[i];
            int difference = keyIds.in(variants.metadataId(rows[i]), place) ^ VariantKey.ABSENT;
            kept += (difference | -difference) >>> 31;
        }
        return kept;
    }

    private int intoObjects(VariantVector variants, VariantKey key, int place, int[] positions, int count) {
        byte[] data = variants.data();
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            int id = keyIds.in(variants.metadataId(row), place);
            int found = key.findResolved(id, variants.metadata(row), data, positions[row], variants.limit(row));
            positions[row] = Math.max(found, 0);
            rows[kept] = row;
            kept += ~found >>> 31;
        }
        return kept;
    }

    private int intoArrays(VariantVector variants, int index, int[] positions, int count) {
        byte[] data = variants.data();
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            int found = VariantBytes.element(data, positions[row], variants.limit(row), index);
            positions[row] = Math.max(found, 0);
            rows[kept] = row;
            kept += ~found >>> 31;
        }
        return kept;
    }

    private BytesVector slices(VariantVector variants, int[] positions, int count) {
        byte[] data = variants.data();
        int[] lengths = new int[variants.size];
        boolean[] absent = count == variants.size ? null : Nulls.all(variants.size);
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            lengths[row] = VariantBytes.size(data, positions[row], variants.limit(row));
            if (absent != null) {
                absent[row] = false;
            }
        }
        return new BytesVector(DataType.VARBINARY, variants.size, data, positions, lengths, absent);
    }
}
