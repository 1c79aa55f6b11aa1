package dev.vaterite.runtime.vector;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.variant.Variant;
import dev.vaterite.variant.VariantBuilder;
import dev.vaterite.variant.VariantMetadata;
import org.jspecify.annotations.Nullable;

/**
 * Variants in the Parquet encoding. Each slice of {@link #values()} is exactly one value, whose size has been checked.
 * Rows share their metadata through a table, so that a key is resolved once for each entry and not for each row;
 * batches that have the same table hand over the same array.
 */
public final class VariantVector extends FlatVector {
    private static final VariantMetadata[] NO_KEYS = {VariantMetadata.EMPTY};

    private final BytesVector values;
    private final VariantMetadata[] metadataTable;
    private final int @Nullable [] metadataIds;
    private boolean fresh;

    /** Without {@code metadataIds}, every row has the table's first entry. */
    public VariantVector(BytesVector values, VariantMetadata[] metadataTable, int @Nullable [] metadataIds) {
        super(DataType.VARIANT, values.size, values.nulls);
        this.values = values;
        this.metadataTable = metadataTable;
        this.metadataIds = metadataIds;
    }

    /** Values that hold no object, and so need no keys. */
    public static VariantVector ofScalars(BytesVector values) {
        return new VariantVector(values, NO_KEYS, null);
    }

    /**
     * The same values, on the word of their maker that a builder made each from nothing: so they own their bytes, their
     * fields are in order, and each dictionary has its own value's keys alone.
     */
    public VariantVector asFresh() {
        VariantVector marked = withValues(values);
        marked.fresh = true;
        return marked;
    }

    /** See {@link #asFresh}. Vectors derived from a fresh one are not. */
    public boolean isFresh() {
        return fresh;
    }

    @Override
    public Vector copy() {
        return fresh ? this : super.copy();
    }

    public BytesVector values() {
        return values;
    }

    public VariantMetadata[] metadataTable() {
        return metadataTable;
    }

    public int metadataId(int row) {
        return metadataIds == null ? 0 : metadataIds[row];
    }

    public VariantMetadata metadata(int row) {
        return metadataTable[metadataId(row)];
    }

    public byte[] data() {
        return values.data();
    }

    public int position(int row) {
        return values.offsets()[row];
    }

    public int limit(int row) {
        return values.offsets()[row] + values.lengths()[row];
    }

    /** A view of one row, which lives no longer than this vector's bytes do. */
    public Variant variant(int row) {
        return Variant.of(metadata(row), values.data(), position(row), values.lengths()[row]);
    }

    /** Appends one row to a builder, and a variant null for NULL. */
    public void appendTo(VariantBuilder builder, int row) {
        if (isNull(row)) {
            builder.appendNull();
        } else {
            builder.append(metadata(row), data(), position(row), limit(row));
        }
    }

    /** Other values under each row's metadata, such as its fields. */
    public VariantVector withValues(BytesVector replacement) {
        return new VariantVector(replacement, metadataTable, metadataIds);
    }

    @Override
    public VariantVector gather(int[] positions, int count) {
        return new VariantVector(
                values.gather(positions, count),
                metadataTable,
                metadataIds == null ? null : Gather.ints(metadataIds, positions, count));
    }

    @Override
    VariantVector withNulls(boolean @Nullable [] replacement) {
        return withValues(values.withNulls(replacement));
    }

    @Override
    public long retainedBytes() {
        long bytes = values.retainedBytes() + 4L * size;
        for (VariantMetadata metadata : metadataTable) {
            bytes += 64 + metadata.length();
        }
        return bytes;
    }
}
