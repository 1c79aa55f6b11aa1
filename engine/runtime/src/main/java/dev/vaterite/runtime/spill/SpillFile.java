package dev.vaterite.runtime.spill;

import dev.vaterite.runtime.context.Counter;
import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BatchCursor;
import dev.vaterite.variant.ByteSink;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Batches in a temporary file that only its owner can read. The file is made at the first write, is open only during a
 * call, and is deleted on {@link #close()} or at the latest when the query ends. Thread-safe.
 */
public final class SpillFile implements AutoCloseable {
    private final List<DataType> types;
    private final QueryContext context;
    private @Nullable Path path;
    /** Where each batch starts, and then where the last ends. */
    private long[] offsets = new long[2];

    private int batches;
    private long rows;
    private boolean closed;

    public SpillFile(List<DataType> types, QueryContext context) {
        this.types = List.copyOf(types);
        this.context = context;
        context.onClose(this::close);
    }

    /**
     * Appends a batch, which may be borrowed, and gives its number; or -1 for an empty one, which is left out. Each batch
     * is one write, so they should not be tiny.
     */
    public int write(Batch batch) {
        if (batch.size() == 0) {
            return -1;
        }
        ByteSink encoded = new ByteSink();
        encoded.reserve(8L * batch.size() * batch.width());
        BatchEncoder.encode(batch, encoded);
        context.count(Counter.BYTES_SPILLED, encoded.size());
        return append(encoded, batch.size());
    }

    /** The batches written so far, in order. They are owned, not borrowed. */
    public BatchCursor read() {
        Iterator<Integer> remaining = IntStream.range(0, batches()).iterator();
        return () -> remaining.hasNext() ? read(remaining.next()) : null;
    }

    /** One batch, by its number. */
    public Batch read(int index) {
        context.checkCancelled();
        Path file;
        long offset;
        byte[] encoded;
        synchronized (this) {
            checkOpen();
            file = Objects.requireNonNull(path);
            offset = offsets[index];
            encoded = new byte[(int) (offsets[index + 1] - offset)];
        }
        try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
            in.seek(offset);
            in.readFully(encoded);
        } catch (IOException e) {
            throw failure("read back", e);
        }
        return BatchDecoder.decode(types, encoded);
    }

    /** The batches written so far, as one split. */
    public Pipeline pipeline() {
        return Pipeline.of(this::read);
    }

    public synchronized int batches() {
        return batches;
    }

    public synchronized long rows() {
        return rows;
    }

    /** The size on disk. In memory the rows take more. */
    public synchronized long bytes() {
        return offsets[batches];
    }

    @Override
    public synchronized void close() {
        Path file = path;
        closed = true;
        path = null;
        if (file != null) {
            try {
                Files.deleteIfExists(file);
            } catch (IOException e) {
                throw failure("delete", e);
            }
        }
    }

    private synchronized int append(ByteSink encoded, int size) {
        checkOpen();
        try {
            if (path == null) {
                path = Files.createTempFile(context.settings().tempDirectory(), "vaterite-", ".spill");
            }
            try (RandomAccessFile out = new RandomAccessFile(path.toFile(), "rw")) {
                // Opening has made the file anew, and not private, if something has tidied the folder meanwhile.
                if (out.length() != offsets[batches]) {
                    throw new IOException(path + " was deleted or changed");
                }
                out.seek(offsets[batches]);
                out.write(encoded.bytes(), 0, encoded.size());
            }
        } catch (IOException e) {
            throw failure("write", e);
        }
        if (++batches == offsets.length) {
            offsets = Arrays.copyOf(offsets, 2 * batches);
        }
        offsets[batches] = offsets[batches - 1] + encoded.size();
        rows += size;
        return batches - 1;
    }

    private void checkOpen() {
        if (closed) {
            throw new VateriteException(ErrorCode.CANCELLED, "the statement has ended");
        }
    }

    private VateriteException failure(String action, IOException cause) {
        return new VateriteException(
                ErrorCode.IO_ERROR,
                "cannot " + action + " the rows that do not fit in memory_limit: temp_directory "
                        + context.settings().tempDirectory() + " must be a writable folder with free space (" + cause
                        + ")",
                cause);
    }
}
