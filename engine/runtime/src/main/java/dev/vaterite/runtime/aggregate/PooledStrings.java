package dev.vaterite.runtime.aggregate;

import dev.vaterite.runtime.context.BlockPool;
import dev.vaterite.runtime.vector.BytesVector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps copies of strings in blocks from the pool, until it is closed. */
final class PooledStrings implements AutoCloseable {
    private final BlockPool pool;
    private final List<byte[]> blocks = new ArrayList<>();
    private int used = BlockPool.BLOCK_BYTES;

    PooledStrings(BlockPool pool) {
        this.pool = pool;
    }

    long bytes() {
        return (long) blocks.size() * BlockPool.BLOCK_BYTES;
    }

    /** The strings at the positions, one after another; or null if one block cannot hold them. */
    @Nullable
    BytesVector copy(BytesVector strings, int[] positions) {
        BytesVector picked = strings.gather(positions, positions.length);
        long total = 0;
        for (int length : picked.lengths()) {
            total += length;
        }
        if (total > BlockPool.BLOCK_BYTES) {
            return null;
        }
        if (total > BlockPool.BLOCK_BYTES - used || blocks.isEmpty()) {
            blocks.add(pool.take());
            used = 0;
        }
        byte[] block = blocks.get(blocks.size() - 1);
        move(strings.data(), picked.offsets(), picked.lengths(), block);
        return new BytesVector(picked.type(), picked.size(), block, picked.offsets(), picked.lengths(), picked.nulls());
    }

    private void move(byte[] source, int[] offsets, int[] lengths, byte[] block) {
        int at = used;
        for (int row = 0; row < offsets.length; row++) {
            System.arraycopy(source, offsets[row], block, at, lengths[row]);
            offsets[row] = at;
            at += lengths[row];
        }
        used = at;
    }

    @Override
    public void close() {
        blocks.forEach(pool::giveBack);
        blocks.clear();
    }
}
