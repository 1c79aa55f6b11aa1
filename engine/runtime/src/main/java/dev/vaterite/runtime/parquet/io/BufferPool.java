package dev.vaterite.runtime.parquet.io;

import com.github.luben.zstd.ZstdDecompressCtx;
import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.context.SharedRuntime;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.Heap;
import dev.vaterite.variant.VateriteException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Page buffers and zstd contexts that scans have finished with, up to a bound. Thread-safe. */
public final class BufferPool implements SharedRuntime.Closing {
    /** Every buffer has this much room after its contents, so that decoders can load whole words at its end. */
    public static final int PADDING = 32;

    /** The padding and an array's header. A few bytes past a round size would cost a whole region of the heap. */
    private static final int OVERHEAD = 2 * PADDING;

    private static final int MOST_CONTEXTS = 2 * Runtime.getRuntime().availableProcessors();
    private static final long MOST_BYTES = Math.min(Runtime.getRuntime().maxMemory() / 16, 256L << 20);
    private static final long LARGEST_BUFFER = Math.min(Runtime.getRuntime().maxMemory() / 2, 3L << 29);

    private static final long MOST_LENT_BYTES = Runtime.getRuntime().maxMemory() / 5 * 3;

    private final TreeMap<Integer, Deque<byte[]>> buffersByLength = new TreeMap<>();
    private final Deque<ZstdDecompressCtx> contexts = new ArrayDeque<>();
    private long bytes;
    private long lentBytes;
    private boolean closed;

    private BufferPool() {}

    static BufferPool of(QueryContext context) {
        return context.runtime().service(BufferPool.class, BufferPool::new);
    }

    /** A padded buffer that belongs to no pool. */
    public static byte[] allocate(int size) {
        if (size > LARGEST_BUFFER) {
            throw tooLarge(size);
        }
        return Heap.allocate(size, () -> new byte[size + PADDING]);
    }

    private static VateriteException tooLarge(int size) {
        return new VateriteException(
                ErrorCode.OUT_OF_MEMORY, "the heap has no room for a page of " + (size >> 10) + " KB");
    }

    /** A padded buffer with arbitrary contents. */
    byte[] take(int size) {
        lend(size, size > 1 << 20);
        try {
            byte[] spare = spare(size);
            byte[] buffer = spare == null ? allocate(rounded(size)) : spare;
            lend(buffer.length - size, false);
            return buffer;
        } catch (VateriteException e) {
            lend(-size, false);
            throw e;
        }
    }

    private static int rounded(int size) {
        // Rounding up lets the buffer serve the next page too, which is seldom of exactly this size.
        int step = Math.min(Math.max(256, Integer.highestOneBit(size) >> 2), 1 << 20);
        return size > LARGEST_BUFFER - step ? size : ((size + OVERHEAD) / step + 1) * step - OVERHEAD;
    }

    /** Many threads with a huge page each would otherwise fill the heap to the brim. */
    private synchronized void lend(long change, boolean refusable) {
        if (refusable && lentBytes + change > MOST_LENT_BYTES) {
            throw tooLarge((int) change);
        }
        lentBytes += change;
    }

    private synchronized byte @Nullable [] spare(int size) {
        Integer length = buffersByLength.higherKey(Math.min(size, Integer.MAX_VALUE - PADDING) + PADDING - 1);
        return length == null || length > 2L * size + 4096 ? null : remove(length);
    }

    private byte[] remove(Integer length) {
        Deque<byte[]> buffers = Objects.requireNonNull(buffersByLength.get(length));
        byte[] buffer = buffers.pop();
        if (buffers.isEmpty()) {
            buffersByLength.remove(length);
        }
        bytes -= buffer.length;
        return buffer;
    }

    synchronized void giveBack(byte[] buffer) {
        lentBytes -= buffer.length;
        if (buffer.length == 0 || buffer.length > MOST_BYTES) {
            return;
        }
        while (bytes + buffer.length > MOST_BYTES) {
            remove(buffersByLength.lastKey());
        }
        buffersByLength
                .computeIfAbsent(buffer.length, unused -> new ArrayDeque<>())
                .push(buffer);
        bytes += buffer.length;
    }

    synchronized ZstdDecompressCtx takeZstd() {
        return contexts.isEmpty() ? new ZstdDecompressCtx() : contexts.pop();
    }

    synchronized void giveBack(ZstdDecompressCtx context) {
        if (closed || contexts.size() == MOST_CONTEXTS) {
            context.close();
        } else {
            contexts.push(context);
        }
    }

    /** Frees the contexts, whose memory is outside the heap. */
    @Override
    public synchronized void close() {
        closed = true;
        contexts.forEach(ZstdDecompressCtx::close);
        contexts.clear();
    }
}
