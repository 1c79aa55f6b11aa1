package dev.vaterite.runtime.context;

import java.lang.ref.SoftReference;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Arrays of one size that queries have finished with, up to a bound. Bytes that wait in these cost the collector nothing,
 * whereas new arrays would be copied by each collection that they survive, and make it enlarge the heap. Thread-safe.
 */
public final class BlockPool {
    public static final int BLOCK_BYTES = 480 << 10;

    private static final long MOST_BLOCKS = Math.min(Runtime.getRuntime().maxMemory() / 16, 1L << 30) / BLOCK_BYTES;

    /** Soft, so that the host has the memory back if it needs it. */
    private final Deque<SoftReference<byte[]>> blocks = new ArrayDeque<>();

    private BlockPool() {}

    public static BlockPool of(QueryContext context) {
        return context.runtime().service(BlockPool.class, BlockPool::new);
    }

    /** A block with arbitrary contents. */
    public synchronized byte[] take() {
        byte[] block = blocks.isEmpty() ? null : blocks.pop().get();
        return block == null ? new byte[BLOCK_BYTES] : block;
    }

    public synchronized void giveBack(byte[] block) {
        if (blocks.size() < MOST_BLOCKS) {
            blocks.push(new SoftReference<>(block));
        }
    }
}
