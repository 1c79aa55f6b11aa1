package dev.vaterite.runtime.vector;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.variant.VariantBytes;
import dev.vaterite.variant.VariantKey;
import dev.vaterite.variant.VariantMetadata;
import dev.vaterite.variant.VariantPath;
import org.jspecify.annotations.Nullable;

/** Follows a singular path into each variant of a vector, without rebuilding any. One thread uses it at a time. */
public final class PathLookup {
    /** Resolving a key costs a pass over the metadata, which pays only when more rows than this share it. */
    private static final int USES_BEFORE_RESOLVING = 3;

    private final VariantPath path;
    private final @Nullable VariantKey[] keys;
    private final int[] indexes;
    private @Nullable PathLookup rest;
    private VariantMetadata[] table = {};
    private byte[] uses = {};
    private int[] resolved = {};

    public PathLookup(VariantPath path) {
        this.path = path;
        keys = new VariantKey[path.steps().size()];
        indexes = new int[keys.length];
        for (int i = 0; i < keys.length; i++) {
            if (path.steps().get(i) instanceof VariantPath.Field field) {
                keys[i] = VariantKey.of(field.name());
            } else {
                indexes[i] = ((VariantPath.Index) path.steps().get(i)).index();
            }
        }
    }

    /** The value at the path in each row, or NULL where there is none. */
    public Vector apply(Vector variants) {
        if (keys.length == 0) {
            return variants;
        }
        if (variants instanceof DictionaryVector coded) {
            return apply(coded.dictionary().gather(coded.ids(), coded.size));
        }
        if (variants instanceof ConstantVector constant) {
            return new ConstantVector(walk(constant.value().asVariants()), constant.size);
        }
        return variants instanceof ShreddedVector shredded ? step(shredded) : walk(variants.asVariants());
    }

    private Vector step(ShreddedVector shredded) {
        Vector child = typedChild(shredded.typed());
        VariantVector residual = shredded.residual();
        if (child == null) {
            return residual == null ? ConstantVector.ofNull(DataType.VARIANT, shredded.size) : walk(residual);
        }
        if (rest == null) {
            rest = new PathLookup(VariantPath.of(path.steps().subList(1, keys.length)));
        }
        Vector found = rest.apply(child);
        if (residual == null) {
            return found;
        }
        Selection untyped = Selection.where(shredded.typed().nulls(), true, shredded.size);
        VariantVector others = walk(residual.gather(untyped).asVariants());
        Selection hits = Selection.where(others.nulls, false, others.size);
        return hits.count() == 0 ? found : Interleaving.replace(found, untyped.then(hits), others.gather(hits));
    }

    /** Where the first step leads in the typed part, or null if it cannot lead anywhere. */
    private @Nullable Vector typedChild(Vector typed) {
        VariantKey key = keys[0];
        if (key != null) {
            int member = typed.type.is(Kind.ROW)
                    ? typed.type.fields().indexOf(new Field(key.toString(), DataType.VARIANT))
                    : -1;
            return member < 0 ? null : typed.asRows().member(member);
        }
        if (!typed.type.is(Kind.ARRAY)) {
            return null;
        }
        ArrayVector arrays = typed.asArrays();
        int[] elements = new int[arrays.size];
        for (int row = 0; row < arrays.size; row++) {
            int length = arrays.isNull(row) ? 0 : arrays.lengths()[row];
            int index = indexes[0] < 0 ? length + indexes[0] : indexes[0];
            elements[row] = index >= 0 && index < length ? arrays.offsets()[row] + index : -1;
        }
        return ShreddedVector.orVariantNull(arrays.elements()).gatherOrNull(elements, arrays.size);
    }

    private VariantVector walk(VariantVector variants) {
        if (variants.metadataTable() != table) {
            table = variants.metadataTable();
            uses = new byte[table.length];
            resolved = new int[table.length * keys.length];
        }
        int size = variants.size;
        byte[] data = variants.data();
        int[] offsets = new int[size];
        int[] lengths = new int[size];
        boolean[] absent = new boolean[size];
        boolean anyAbsent = false;
        for (int row = 0; row < size; row++) {
            int limit = variants.limit(row);
            int position =
                    variants.isNull(row) ? -1 : find(variants.metadataId(row), data, variants.position(row), limit);
            if (position < 0) {
                absent[row] = true;
                anyAbsent = true;
            } else {
                offsets[row] = position;
                lengths[row] = VariantBytes.size(data, position, limit);
            }
        }
        return variants.withValues(
                new BytesVector(DataType.VARBINARY, size, data, offsets, lengths, anyAbsent ? absent : null));
    }

    private int find(int metadataId, byte[] data, int start, int limit) {
        VariantMetadata metadata = table[metadataId];
        int first = metadataId * keys.length;
        if (uses[metadataId] <= USES_BEFORE_RESOLVING) {
            if (uses[metadataId]++ < USES_BEFORE_RESOLVING) {
                return path.find(metadata, data, start, limit);
            }
            for (int i = 0; i < keys.length; i++) {
                VariantKey key = keys[i];
                resolved[first + i] = key == null ? 0 : key.resolve(metadata);
            }
        }
        int position = start;
        for (int i = 0; i < keys.length && position >= 0; i++) {
            VariantKey key = keys[i];
            position = key == null
                    ? VariantBytes.element(data, position, limit, indexes[i])
                    : key.findResolved(resolved[first + i], metadata, data, position, limit);
        }
        return position;
    }
}
