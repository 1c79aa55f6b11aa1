package dev.vaterite.runtime.parquet.io;

import dev.vaterite.runtime.context.Counter;
import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.format.DataFile;
import dev.vaterite.runtime.format.FileErrors;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/** One thread's view of a file, a range at a time. The file is opened by the first read. */
public final class FileWindow implements AutoCloseable {
    private static final int READ_AHEAD = 8 << 10;

    /** The JDK copies through a native buffer as large as the read, and keeps it for the life of the thread. */
    private static final int LARGEST_READ = 256 << 10;

    private final DataFile file;
    private final QueryContext context;
    private final BufferPool pool;
    private final PageBuffer buffer;
    private @Nullable SeekableByteChannel channel;
    private long start;
    private long end;

    public FileWindow(DataFile file, QueryContext context) {
        this.file = file;
        this.context = context;
        this.pool = BufferPool.of(context);
        this.buffer = new PageBuffer(pool);
    }

    public long fileSize() {
        return file.size();
    }

    BufferPool pool() {
        return pool;
    }

    /** The array that holds the range last moved to. */
    public byte[] bytes() {
        return buffer.bytes();
    }

    /** Makes a range available and returns its place in {@link #bytes()}. It may read on as far as {@code horizon}. */
    public int moveTo(long position, int length, long horizon) {
        if (position < 0 || length < 0 || length > file.size() - position) {
            throw Failures.damaged("it refers to bytes outside the file, which may have been cut short");
        }
        if (position < start || position + length > end) {
            long ahead = Math.min(Math.min(horizon, file.size()) - position - length, READ_AHEAD);
            fill(position, (int) Math.min(length + Math.max(ahead, 0), Integer.MAX_VALUE));
        }
        return (int) (position - start);
    }

    private void fill(long position, int length) {
        start = position;
        end = position;
        ByteBuffer target = ByteBuffer.wrap(buffer.reserve(length), 0, 0);
        try {
            if (channel == null) {
                channel = Files.newByteChannel(file.path());
                file.requireUnchanged();
            }
            while (target.position() < length) {
                context.checkCancelled();
                target.limit(Math.min(length - target.position(), LARGEST_READ) + target.position());
                long from = position + target.position();
                int count = channel instanceof FileChannel direct
                        ? direct.read(target, from)
                        : channel.position(from).read(target);
                if (count < 0) {
                    file.requireUnchanged();
                    throw new EOFException("it ends before its stated size");
                }
            }
        } catch (IOException e) {
            throw FileErrors.of(file.path(), e);
        }
        end = position + length;
        context.count(Counter.BYTES_READ, length);
    }

    /** Throws if the file has changed since it was opened, in which case what was read cannot be trusted. */
    public void vouch() {
        if (channel != null) {
            file.requireUnchanged();
        }
    }

    @Override
    public void close() {
        buffer.close();
        end = start;
        try {
            if (channel != null) {
                channel.close();
            }
        } catch (IOException e) {
            throw FileErrors.of(file.path(), e);
        }
    }
}
