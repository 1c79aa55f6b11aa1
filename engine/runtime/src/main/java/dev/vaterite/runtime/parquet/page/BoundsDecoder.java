package dev.vaterite.runtime.parquet.page;

import dev.vaterite.runtime.parquet.schema.Node;
import dev.vaterite.runtime.vector.BooleanVector;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.BytesVectorBuilder;
import dev.vaterite.runtime.vector.ConstantVector;
import dev.vaterite.runtime.vector.FlatVector;
import dev.vaterite.variant.VateriteException;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Decodes the minimums or maximums of statistics, which are PLAIN values without a length before them. */
public final class BoundsDecoder {
    private BoundsDecoder() {}

    /** A vector of the leaf's type, with NULL for each bound that is absent or is not a value of that type. */
    public static FlatVector decode(Node.Leaf leaf, List<@Nullable ByteBuffer> bounds) {
        BytesVectorBuilder builder = new BytesVectorBuilder(leaf.storedType(), bounds.size());
        int width = leaf.physical() == Type.BOOLEAN ? 1 : leaf.width();
        for (ByteBuffer bound : bounds) {
            if (bound == null || width > 0 && bound.remaining() != width) {
                builder.appendNull();
            } else {
                bound.get(bound.position(), builder.reserve(bound.remaining()), builder.position(), bound.remaining());
                builder.commit(bound.remaining());
            }
        }
        BytesVector bytes = builder.build();
        int size = bytes.size();
        FlatVector stored = switch (leaf.physical()) {
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY, INT96 -> bytes;
            case BOOLEAN -> {
                boolean[] values = new boolean[size];
                for (int i = 0; i < size; i++) {
                    values[i] = !bytes.isNull(i) && bytes.data()[bytes.offsets()[i]] != 0;
                }
                yield new BooleanVector(size, values, bytes.nulls());
            }
            default -> {
                // The bounds that are there lie side by side, as in a page.
                PageBytes page = new PageBytes(bytes.data(), 0, builder.position());
                yield new FixedWidthDecoder(leaf, page)
                        .read(Presence.ofRows(bytes), new IntArrays())
                        .flat();
            }
        };
        try {
            return leaf.conversion().apply(stored, leaf.type()).flat();
        } catch (VateriteException outOfRange) {
            return ConstantVector.ofNull(leaf.type(), size).flat();
        }
    }
}
