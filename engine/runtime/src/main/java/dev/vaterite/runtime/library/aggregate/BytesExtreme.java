package dev.vaterite.runtime.library.aggregate;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.BytesVectorBuilder;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.Utf8;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The least or greatest of some byte strings. A state is the result so far. */
final class BytesExtreme extends GrowingAccumulator {
    private static final int ARRAY_OVERHEAD = 20;

    private final DataType type;
    private final int direction;
    private byte[] @Nullable [] best = {};
    private long bestBytes;

    BytesExtreme(DataType type, boolean greatest) {
        this.type = type;
        this.direction = greatest ? 1 : -1;
    }

    @Override
    void resize(int capacity) {
        best = Arrays.copyOf(best, capacity);
    }

    /** Keeps a row if it is strictly better than the group's best, and says whether it was. */
    boolean offer(int group, BytesVector candidates, int row) {
        if (candidates.isNull(row)) {
            return false;
        }
        byte[] kept = best[group];
        int offset = candidates.offsets()[row];
        int length = candidates.lengths()[row];
        if (kept != null && direction * Utf8.compare(candidates.data(), offset, length, kept, 0, kept.length) <= 0) {
            return false;
        }
        if (kept == null || kept.length != length) {
            bestBytes += length + (kept == null ? ARRAY_OVERHEAD : -kept.length);
            kept = new byte[length];
            best[group] = kept;
        }
        System.arraycopy(candidates.data(), offset, kept, 0, length);
        return true;
    }

    @Override
    public void add(int[] groups, Vector[] arguments, int size) {
        merge(groups, arguments[0], size);
    }

    @Override
    public void merge(int[] groups, Vector states, int size) {
        BytesVector candidates = states.asBytes();
        for (int row = 0; row < size; row++) {
            offer(groups[row], candidates, row);
        }
    }

    @Override
    public Vector states(int[] groups, int count) {
        return results(groups, count);
    }

    @Override
    public Vector results(int[] groups, int count) {
        BytesVectorBuilder results = new BytesVectorBuilder(type, count);
        for (int i = 0; i < count; i++) {
            byte[] kept = best[groups[i]];
            if (kept == null) {
                results.appendNull();
            } else {
                results.appendBytes(kept, 0, kept.length);
            }
        }
        return results.build();
    }

    @Override
    public long retainedBytes() {
        return 4L * best.length + bestBytes;
    }
}
