package dev.vaterite.runtime.parquet.column;

import dev.vaterite.runtime.parquet.page.LeafReader;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.ConstantVector;
import dev.vaterite.runtime.vector.DictionaryVector;
import dev.vaterite.runtime.vector.Gather;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.ShreddedVector;
import dev.vaterite.runtime.vector.VariantVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.LittleEndian;
import dev.vaterite.variant.VariantBytes;
import org.jspecify.annotations.Nullable;

/** Reads a {@code value} leaf as variants whose sizes have been checked. Paths into the same leaf share one of these. */
final class ResidualReader implements ColumnReader {
    private static final int INT64_HEADER = 6 << 2;
    private static final int INT64_SIZE = 1 + Long.BYTES;

    /** Slices that each hold exactly one value. */
    private record Checked(BytesVector values, boolean hasContainers) {}

    private final LeafReader leaf;
    private final MetadataReader metadata;
    private @Nullable Vector checkedDictionary;
    private @Nullable VariantVector scalarDictionary;
    private @Nullable Vector lastBatch;
    private @Nullable Selection lastChosen;
    private @Nullable Vector lastResult;

    ResidualReader(LeafReader leaf, MetadataReader metadata) {
        this.leaf = leaf;
        this.metadata = metadata;
    }

    /** The values in whichever encoding of vector suits them. Where the batch has none, that is a constant NULL. */
    @Override
    public Vector read(Selection chosen, int slots) {
        Vector batch = leaf.values();
        Slots.check(batch.size(), slots, leaf);
        if (batch == lastBatch
                && lastResult != null
                && lastChosen != null
                && (chosen == lastChosen || lastChosen.isAll())) {
            return chosen == lastChosen ? lastResult : lastResult.gather(chosen);
        }
        lastResult = variants(batch.gather(chosen), chosen, slots);
        lastBatch = batch;
        lastChosen = chosen;
        return lastResult;
    }

    private Vector variants(Vector stored, Selection chosen, int slots) {
        if (stored instanceof ConstantVector) {
            return ConstantVector.ofNull(DataType.VARIANT, stored.size());
        }
        if (stored instanceof DictionaryVector coded) {
            if (coded.dictionary() != checkedDictionary) {
                Checked entries = check(coded.dictionary().asBytes());
                scalarDictionary = entries.hasContainers ? null : VariantVector.ofScalars(entries.values);
                checkedDictionary = coded.dictionary();
            }
            if (scalarDictionary != null) {
                return new DictionaryVector(coded.size(), coded.ids(), scalarDictionary);
            }
        }
        Checked checked = check(stored.asBytes());
        return checked.hasContainers
                ? metadata.attach(checked.values, leaf, chosen, slots)
                : VariantVector.ofScalars(checked.values);
    }

    /** Like {@link #read}, for a leaf with no typed value beside it. Values that are all INT64 come out as if shredded. */
    Vector readAlone(Selection chosen, int slots) {
        if (leaf.values() instanceof BytesVector stored && stored.size() == slots) {
            LongVector integers = asIntegers(stored, chosen);
            if (integers != null) {
                return new ShreddedVector(integers, null);
            }
        }
        return read(chosen, slots);
    }

    private static @Nullable LongVector asIntegers(BytesVector stored, Selection chosen) {
        byte[] data = stored.data();
        int[] offsets = stored.offsets();
        int[] lengths = stored.lengths();
        boolean[] nulls = stored.nulls();
        int first = 0;
        while (first < stored.size() && stored.isNull(first)) {
            first++;
        }
        if (first == stored.size() || lengths[first] != INT64_SIZE) {
            return null;
        }
        int count = chosen.count();
        int[] rows = chosen.isAll() ? null : chosen.positions();
        long[] values = new long[count];
        for (int i = 0; i < count; i++) {
            int row = rows == null ? i : rows[i];
            if (lengths[row] == INT64_SIZE && data[offsets[row]] == INT64_HEADER) {
                values[i] = LittleEndian.getLong(data, offsets[row] + 1);
            } else if (nulls == null || !nulls[row]) {
                return null;
            }
        }
        return new LongVector(
                DataType.BIGINT,
                count,
                values,
                nulls == null || rows == null ? nulls : Gather.booleans(nulls, rows, count));
    }

    private static Checked check(BytesVector stored) {
        byte[] data = stored.data();
        int[] offsets = stored.offsets();
        int[] lengths = stored.lengths();
        boolean[] nulls = stored.nulls();
        int[] sizes = lengths;
        boolean containers = false;
        for (int row = 0; row < stored.size(); row++) {
            if (nulls == null || !nulls[row]) {
                int position = offsets[row];
                int size = VariantBytes.size(data, position, position + lengths[row]);
                containers |= VariantBytes.isObject(data, position) || VariantBytes.isArray(data, position);
                if (size != lengths[row]) {
                    sizes = sizes == lengths ? lengths.clone() : sizes;
                    sizes[row] = size;
                }
            }
        }
        return new Checked(
                sizes == lengths ? stored : new BytesVector(stored.type(), stored.size(), data, offsets, sizes, nulls),
                containers);
    }
}
