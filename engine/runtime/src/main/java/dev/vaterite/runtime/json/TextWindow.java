package dev.vaterite.runtime.json;

import dev.vaterite.runtime.context.Counter;
import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.context.Reservation;
import dev.vaterite.runtime.format.FileName.Compression;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.Heap;
import dev.vaterite.variant.Variant;
import dev.vaterite.variant.VateriteException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The part of a text that is in memory. Zeros follow {@link #limit}, which stop any scan and leave room to read whole
 * words. It bounds a batch's bytes, and grows only for a row that is larger than it.
 */
final class TextWindow implements AutoCloseable {
    static final int MARK_BYTES = 3;
    static final int PADDING = 16;

    /** Small enough to stay in a core's cache between reading, scanning and building. */
    static final int USUAL_BYTES = 256 << 10;

    private static final int LEAST_READ = 4 << 10;

    /** Leaves a value of the largest size room for indentation and escapes. */
    private static final int MOST_BYTES = 2 * Variant.MAX_SIZE;

    private final JsonText text;
    private final long expectedEnd;
    private final QueryContext context;
    private final InputStream in;
    private @Nullable Reservation reservation;

    /** The offset in the text of the array's first byte. */
    private long start;

    private int wholeLines;

    byte[] bytes;
    int position;
    int limit;

    /** Whether the text ends at {@link #limit}. */
    boolean ended;

    /** An empty window at {@code from}, which reads little past {@code expectedEnd} unless it is asked to. */
    TextWindow(JsonText text, long from, long expectedEnd, QueryContext context) {
        this.text = text;
        this.start = from;
        this.expectedEnd = expectedEnd;
        this.context = context;
        long expectedBytes = text.compression() == Compression.NONE
                ? 2 * text.file().size()
                : 32 * text.file().size();
        bytes = new byte[(int) Math.min(USUAL_BYTES, expectedBytes + 1) + PADDING];
        try {
            in = text.prefetched()
                    ? new PrefetchedStream(text.open(from), context.runtime().threads())
                    : text.open(from);
        } catch (IOException e) {
            throw text.failure(e);
        }
    }

    static boolean isByteOrderMark(byte[] bytes, int at) {
        return bytes[at] == (byte) 0xEF && bytes[at + 1] == (byte) 0xBB && bytes[at + 2] == (byte) 0xBF;
    }

    long offset(int at) {
        return start + at;
    }

    String place(int at) {
        return text.place(offset(at), context);
    }

    /** The position of the first line feed from a position on, or {@link #limit}. */
    int lineEnd(int from) {
        int at = from;
        while (at < limit && bytes[at] != '\n') {
            at++;
        }
        return at;
    }

    /** The position after the last line that is here in full. */
    int endOfWholeLines() {
        while (!ended && wholeLines > 0 && bytes[wholeLines - 1] != '\n') {
            wholeLines--;
        }
        return wholeLines;
    }

    /** Drops what is before {@link #position}, and reads more after what is left. All positions change. */
    void advance() {
        context.checkCancelled();
        System.arraycopy(bytes, position, bytes, 0, limit - position);
        start += position;
        limit -= position;
        position = 0;
        if (limit == bytes.length - PADDING) {
            grow();
        }
        // Reading at least as much as is kept means that a long row is scanned again only a few times.
        long worthReading = Math.max(Math.max(USUAL_BYTES - limit, limit), 1);
        long wanted = Math.min(worthReading, Math.max(expectedEnd - offset(limit), Math.max(LEAST_READ, limit)));
        int end = (int) Math.min(bytes.length - PADDING, limit + wanted);
        try {
            while (limit < end && !ended) {
                // The JDK keeps a native buffer as large as a thread's largest read.
                int count = in.read(bytes, limit, Math.min(end - limit, USUAL_BYTES));
                ended = count < 0;
                limit += Math.max(count, 0);
                context.count(Counter.BYTES_READ, Math.max(count, 0));
            }
        } catch (IOException e) {
            throw text.failure(e);
        }
        text.file().requireUnchanged();
        wholeLines = limit;
        Arrays.fill(bytes, limit, limit + PADDING, (byte) 0);
    }

    private void grow() {
        if (limit >= MOST_BYTES) {
            throw new VateriteException(
                    ErrorCode.LIMIT_EXCEEDED,
                    place(0) + ": a row's text is longer than " + (MOST_BYTES >> 20) + " MiB");
        }
        int capacity = Math.min(MOST_BYTES, 2 * limit);
        if (capacity > USUAL_BYTES) {
            reservation = reservation == null ? context.reserve() : reservation;
            reservation.resize(capacity, "a row of " + text.file().path());
        }
        bytes = Heap.allocate(capacity, () -> Arrays.copyOf(bytes, capacity + PADDING));
    }

    @Override
    public void close() {
        if (reservation != null) {
            reservation.close();
        }
        try {
            in.close();
        } catch (IOException e) {
            throw text.failure(e);
        }
    }
}
