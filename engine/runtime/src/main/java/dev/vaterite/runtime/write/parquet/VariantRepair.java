package dev.vaterite.runtime.write.parquet;

import dev.vaterite.runtime.vector.VariantVector;
import dev.vaterite.runtime.vector.VariantVectorBuilder;
import dev.vaterite.variant.ChildCursor;
import dev.vaterite.variant.VariantBuilder;
import dev.vaterite.variant.VariantBytes;
import dev.vaterite.variant.VariantMetadata;
import java.util.function.UnaryOperator;

/**
 * Checks the structure of variants, and rebuilds those that are not fit for a file: with fields out of order, a
 * dictionary that falsely claims to be sorted, or keys that the value does not use. The last would give away the names
 * in whatever a query left out.
 */
final class VariantRepair implements UnaryOperator<VariantVector> {
    private final ChildCursor cursor = new ChildCursor();
    private final VariantBuilder builder = new VariantBuilder();

    /** By key id: the last row that used it. */
    private long[] lastUse = {};

    private long rowNumber;
    private int keysUsed;

    @Override
    public VariantVector apply(VariantVector variants) {
        if (variants.isFresh()) {
            return variants;
        }
        VariantVectorBuilder repaired = null;
        for (int row = 0; row < variants.size(); row++) {
            if (variants.isNull(row) || isSound(variants.metadata(row), variants.data(), variants.position(row))) {
                if (repaired != null) {
                    repaired.append(variants, row);
                }
                continue;
            }
            if (repaired == null) {
                repaired = new VariantVectorBuilder(variants.size());
                repaired.appendAll(variants.slice(0, row));
            }
            repaired.appendBuilt(builder.reset()
                    .appendInKeyOrder(
                            variants.metadata(row), variants.data(), variants.position(row), variants.limit(row)));
        }
        return repaired == null ? variants : repaired.build();
    }

    private boolean isSound(VariantMetadata metadata, byte[] bytes, int position) {
        if (lastUse.length < metadata.size()) {
            lastUse = new long[2 * metadata.size()];
        }
        rowNumber++;
        keysUsed = 0;
        return (!VariantBytes.type(bytes, position).isContainer() || isInOrder(metadata, bytes, position, cursor))
                && keysUsed == metadata.size()
                && !metadata.falselyClaimsOrder();
    }

    private boolean isInOrder(VariantMetadata metadata, byte[] bytes, int position, ChildCursor children) {
        children.openAsStored(bytes, position);
        boolean object = VariantBytes.isObject(bytes, position);
        if (object && !children.isInKeyOrder(metadata)) {
            return false;
        }
        while (children.next()) {
            if (object && lastUse[children.keyId()] != rowNumber) {
                lastUse[children.keyId()] = rowNumber;
                keysUsed++;
            }
            if (VariantBytes.type(bytes, children.position()).isContainer()
                    && !isInOrder(metadata, bytes, children.position(), children.deeper())) {
                return false;
            }
        }
        return true;
    }
}
