package dev.vaterite.runtime.parquet.io;

/** One reusable array from the pool. */
public final class PageBuffer implements AutoCloseable {
    private static final byte[] NONE = new byte[0];

    private final BufferPool pool;
    private byte[] bytes = NONE;

    PageBuffer(BufferPool pool) {
        this.pool = pool;
    }

    /** A padded array with room for this many bytes. What the buffer held before is lost. */
    public byte[] reserve(int size) {
        if (size > bytes.length - BufferPool.PADDING) {
            close();
            bytes = pool.take(size);
        }
        return bytes;
    }

    byte[] bytes() {
        return bytes;
    }

    @Override
    public void close() {
        if (bytes != NONE) {
            pool.giveBack(bytes);
            bytes = NONE;
        }
    }
}
