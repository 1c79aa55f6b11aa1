package dev.vaterite.runtime.json;

import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Has another thread read the next block of a stream, and so decompress it, while the one before is being parsed. */
final class PrefetchedStream extends InputStream {
    private static final int BLOCK_BYTES = 1 << 20;

    /** A block that is not full is the last, and is followed by its failure, if it has one. */
    private static final class Block {
        final byte[] bytes = new byte[BLOCK_BYTES];
        int length;

        @Nullable
        IOException failure;
    }

    private final InputStream source;
    private final Executor threads;
    private Block current = new Block();
    private int position;
    private @Nullable CompletableFuture<Block> next;

    PrefetchedStream(InputStream source, Executor threads) {
        this.source = source;
        this.threads = threads;
        this.next = fetch(new Block());
    }

    private CompletableFuture<Block> fetch(Block block) {
        return CompletableFuture.supplyAsync(() -> fill(block), threads);
    }

    private Block fill(Block block) {
        block.length = 0;
        try {
            for (int count = 0; count >= 0 && block.length < BLOCK_BYTES; block.length += Math.max(count, 0)) {
                count = source.read(block.bytes, block.length, BLOCK_BYTES - block.length);
            }
        } catch (IOException e) {
            block.failure = e;
        }
        return block;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (position == current.length && next != null) {
            Block used = current;
            current = next.join();
            position = 0;
            next = current.length == BLOCK_BYTES ? fetch(used) : null;
        }
        if (position == current.length) {
            if (current.failure != null) {
                throw current.failure;
            }
            return -1;
        }
        int count = Math.min(length, current.length - position);
        System.arraycopy(current.bytes, position, target, offset, count);
        position += count;
        return count;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public void close() throws IOException {
        try (source) {
            if (next != null) {
                next.join();
            }
        }
    }
}
