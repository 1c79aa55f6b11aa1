package dev.vaterite.runtime.vector;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.variant.ByteSink;
import dev.vaterite.variant.Heap;
import dev.vaterite.variant.Variant;
import dev.vaterite.variant.VariantBuilder;
import dev.vaterite.variant.VariantBytes;
import dev.vaterite.variant.VariantMetadata;
import dev.vaterite.variant.VariantType;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Builds a {@link VariantVector}, keeping one copy of each distinct metadata. */
public final class VariantVectorBuilder extends VectorBuilder {
    private static final int MOST_REMEMBERED = 256;

    private final BytesVectorBuilder values;
    private final List<VariantMetadata> table = new ArrayList<>(List.of(VariantMetadata.EMPTY));
    private final Map<ByteBuffer, Integer> idsByContent = new HashMap<>();
    private final IdentityHashMap<VariantMetadata, Integer> idsByIdentity = new IdentityHashMap<>();
    private final ByteSink scratch = new ByteSink(0);
    private int[] metadataIds;
    private long metadataBytes;

    public VariantVectorBuilder(int capacity) {
        super(DataType.VARIANT, capacity);
        values = new BytesVectorBuilder(DataType.VARBINARY, capacity);
        metadataIds = new int[capacity];
    }

    /** Appends the value that fills {@code length} bytes. */
    public void appendVariant(VariantMetadata metadata, byte[] bytes, int position, int length) {
        int row = extend(1);
        metadataIds[row] = metadataId(metadata, bytes, position);
        values.appendBytes(bytes, position, length);
    }

    public void appendVariant(Variant variant) {
        appendVariant(variant.metadata(), variant.bytes(), variant.offset(), variant.length());
    }

    /** Makes room for about this many more bytes of values at once. */
    public void expectBytes(int count) {
        values.reserve(count);
    }

    /** Appends the value that a builder has finished. */
    public void appendBuilt(VariantBuilder builder) {
        scratch.clear();
        VariantMetadata metadata = builder.buildInto(scratch);
        appendVariant(metadata, scratch.bytes(), 0, scratch.size());
    }

    @Override
    public VariantVector build() {
        return new VariantVector(values.build(), table.toArray(new VariantMetadata[0]), metadataIds);
    }

    @Override
    public long retainedBytes() {
        return values.retainedBytes() + 5L * metadataIds.length + metadataBytes;
    }

    @Override
    void skip() {
        values.appendNull();
    }

    @Override
    void resize(int rows) {
        metadataIds = Arrays.copyOf(metadataIds, rows);
    }

    @Override
    void copy(FlatVector source, int from, int to, int count) {
        VariantVector variants = source.asVariants();
        for (int i = 0; i < count; i++) {
            if (!variants.isNull(from + i)) {
                metadataIds[to + i] =
                        metadataId(variants.metadata(from + i), variants.data(), variants.position(from + i));
            }
        }
        values.appendAll(variants.values().slice(from, count));
    }

    private int metadataId(VariantMetadata metadata, byte[] bytes, int position) {
        VariantType kind = VariantBytes.type(bytes, position);
        if (kind != VariantType.OBJECT && kind != VariantType.ARRAY) {
            return 0;
        }
        Integer id = idsByIdentity.get(metadata);
        if (id == null) {
            id = idsByContent.get(ByteBuffer.wrap(metadata.bytes(), metadata.offset(), metadata.length()));
            if (id == null) {
                id = table.size();
                Heap.require(metadata.length());
                byte[] owned = metadata.toByteArray();
                table.add(VariantMetadata.of(owned));
                idsByContent.put(ByteBuffer.wrap(owned), id);
                metadataBytes += owned.length + 192;
            }
            if (idsByIdentity.size() == MOST_REMEMBERED) {
                idsByIdentity.clear();
            }
            idsByIdentity.put(metadata, id);
        }
        return id;
    }
}
