package dev.vaterite.runtime.vector;

import dev.vaterite.variant.ChildCursor;
import dev.vaterite.variant.Utf8;
import dev.vaterite.variant.VariantBuilder;
import dev.vaterite.variant.VariantKey;
import dev.vaterite.variant.VariantMetadata;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts shredded variants together again. One instance stands for one level of the shredding. */
final class VariantAssembler {
    private final @Nullable VariantVector encoded;
    private @Nullable RowVector objects;
    private @Nullable ArrayVector arrays;
    private List<VariantAssembler> children = List.of();
    private List<VariantKey> keys = List.of();
    private byte[][] sortedKeys = {};
    private final ChildCursor fields = new ChildCursor();

    private VariantAssembler(Vector variants) {
        if (!(variants instanceof ShreddedVector shredded)
                || !shredded.typed().type.kind().isNested()) {
            encoded = variants.asVariants();
            return;
        }
        encoded = shredded.residual();
        if (shredded.typed().flat() instanceof RowVector rows) {
            objects = rows;
            children = rows.members().stream().map(VariantAssembler::new).toList();
            keys = rows.type.fields().stream()
                    .map(field -> VariantKey.of(field.name()))
                    .toList();
            sortedKeys = keys.stream()
                    .map(VariantKey::bytes)
                    .sorted(Arrays::compareUnsigned)
                    .toArray(byte[][]::new);
        } else {
            arrays = shredded.typed().asArrays().packed();
            children = List.of(new VariantAssembler(arrays.elements()));
        }
    }

    static VariantVector assemble(ShreddedVector shredded) {
        if (!shredded.typed().type.kind().isNested()) {
            return assembleScalars(shredded.typed().flat(), shredded.residual());
        }
        VariantAssembler root = new VariantAssembler(shredded);
        VariantVectorBuilder result = new VariantVectorBuilder(shredded.size);
        VariantBuilder builder = new VariantBuilder();
        for (int row = 0; row < shredded.size; row++) {
            if (root.isPresent(row)) {
                root.append(row, builder.reset());
                result.appendBuilt(builder);
            } else {
                result.appendNull();
            }
        }
        return result.build();
    }

    private static VariantVector assembleScalars(FlatVector typed, @Nullable VariantVector residual) {
        if (residual == null || typed.nulls == null) {
            return ScalarVariants.encode(typed);
        }
        Selection typedRows = Selection.where(typed.nulls, false, typed.size);
        return Interleaving.replace(
                        residual,
                        typedRows,
                        ScalarVariants.encode(typed.gather(typedRows).flat()))
                .asVariants();
    }

    private boolean isPresent(int row) {
        return (encoded != null && !encoded.isNull(row))
                || (objects != null && !objects.isNull(row))
                || (arrays != null && !arrays.isNull(row));
    }

    private void append(int row, VariantBuilder builder) {
        if (objects != null && !objects.isNull(row)) {
            appendObject(row, builder);
        } else if (arrays != null && !arrays.isNull(row)) {
            builder.beginArray();
            for (int i = 0; i < arrays.lengths()[row]; i++) {
                children.get(0).append(arrays.offsets()[row] + i, builder);
            }
            builder.endArray();
        } else if (encoded != null && !encoded.isNull(row)) {
            builder.append(encoded.metadata(row), encoded.data(), encoded.position(row), encoded.limit(row));
        } else {
            builder.appendNull();
        }
    }

    private void appendObject(int row, VariantBuilder builder) {
        builder.beginObject();
        for (int i = 0; i < children.size(); i++) {
            if (children.get(i).isPresent(row)) {
                children.get(i).append(row, builder.key(keys.get(i)));
            }
        }
        if (encoded != null && !encoded.isNull(row)) {
            ShreddedVector.requireObject(encoded, row);
            VariantMetadata metadata = encoded.metadata(row);
            for (fields.openAsStored(encoded.data(), encoded.position(row)); fields.next(); ) {
                // A path reads a shredded field from its own columns alone, so the whole must agree with that.
                if (!isShredded(metadata, fields.keyId())) {
                    builder.key(metadata, fields.keyId())
                            .append(metadata, encoded.data(), fields.position(), fields.limit());
                }
            }
        }
        builder.endObject();
    }

    private boolean isShredded(VariantMetadata metadata, int id) {
        int offset = metadata.keyOffset(id);
        int length = metadata.keyLength(id);
        int low = 0;
        int high = sortedKeys.length - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            int order =
                    Utf8.compare(sortedKeys[middle], 0, sortedKeys[middle].length, metadata.bytes(), offset, length);
            if (order == 0) {
                return true;
            }
            if (order < 0) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return false;
    }
}
