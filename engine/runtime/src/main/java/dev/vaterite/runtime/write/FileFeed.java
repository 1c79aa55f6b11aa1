package dev.vaterite.runtime.write;

import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.write.format.Extent;
import dev.vaterite.runtime.write.format.FileEncoder;
import dev.vaterite.runtime.write.format.OutputFormat;
import dev.vaterite.runtime.write.staging.OutputFile;
import dev.vaterite.runtime.write.staging.Staging;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Cuts the prepared rows of one file into pieces, and has each encoded as a job. The first pieces wait until the
 * sample is complete. Both end at a row that the data alone decides, unless memory runs short and ends a piece early.
 */
final class FileFeed {
    /** Encoders pass over a slice many times, so it should stay in the processor's cache. */
    private static final Extent SLICE = new Extent(1024, 512 << 10);

    /** Rows are held, and then encoded. */
    private static final int COPIES = 2;

    /** A huge row is also whole in a page's values, its body and the compressor's buffer. */
    private static final int COPIES_OF_HUGE_ROW = 5;

    private final Staging staging;
    private final String name;
    private final OutputFormat format;
    private final OrderedJobs jobs;
    private final List<Piece> waiting = new ArrayList<>();
    private final List<Batch> sample = new ArrayList<>();
    private Piece piece = new Piece();
    private @Nullable FileEncoder encoder;
    private @Nullable OutputFile file;
    private long rows;
    private long bytes;

    private static final class Piece {
        final Deque<Batch> slices = new ArrayDeque<>();
        long rows;
        long bytes;
        long memory;
    }

    FileFeed(Staging staging, String name, OutputFormat format, OrderedJobs jobs) {
        this.staging = staging;
        this.name = name;
        this.format = format;
        this.jobs = jobs;
    }

    /** Takes an owned batch. */
    void add(Batch batch) {
        long[] sizes = RowSizes.of(batch);
        Extent pieceEnd = format.piece();
        Extent sampleEnd = format.sample();
        for (int from = 0; from < sizes.length; ) {
            int count = 0;
            long size = 0;
            do {
                size += sizes[from + count++];
            } while (from + count < sizes.length
                    && !SLICE.isReachedBy(count, size)
                    && !pieceEnd.isReachedBy(piece.rows + count, piece.bytes + size)
                    && (encoder != null || !sampleEnd.isReachedBy(rows + count, bytes + size)));
            addSlice(batch.slice(from, count), size);
            from += count;
        }
    }

    private void addSlice(Batch slice, long size) {
        long memory = size * (size > 8 * SLICE.bytes() ? COPIES_OF_HUGE_ROW : COPIES);
        if (!jobs.tryClaim(memory)) {
            if (encoder != null) {
                endPiece();
            }
            jobs.claim(memory);
        }
        piece.slices.add(slice);
        piece.rows += slice.size();
        piece.bytes += size;
        piece.memory += memory;
        rows += slice.size();
        bytes += size;
        if (encoder == null) {
            sample.add(slice);
            if (format.sample().isReachedBy(rows, bytes)) {
                start();
            }
        }
        if (format.piece().isReachedBy(piece.rows, piece.bytes)) {
            endPiece();
        }
    }

    private FileEncoder start() {
        FileEncoder started = format.newFile(List.copyOf(sample));
        encoder = started;
        sample.clear();
        jobs.then(() -> {
            file = staging.create(name);
            started.begin(file);
        });
        waiting.forEach(full -> submit(full, started));
        waiting.clear();
        return started;
    }

    private void endPiece() {
        if (piece.rows == 0) {
            return;
        }
        if (encoder == null) {
            waiting.add(piece);
        } else {
            submit(piece, encoder);
        }
        piece = new Piece();
    }

    private void submit(Piece full, FileEncoder with) {
        jobs.submit(full.memory, () -> {
            Consumer<OutputFile> encoded = with.encode(full.slices);
            return () -> {
                encoded.accept(Objects.requireNonNull(file));
                jobs.holdForFile(with.retainedBytes());
            };
        });
    }

    /** Queues the rest of the file, and returns its number of rows. */
    long finish() {
        FileEncoder with = encoder == null ? start() : encoder;
        endPiece();
        jobs.then(() -> {
            OutputFile whole = Objects.requireNonNull(file);
            with.end(whole);
            whole.finish();
        });
        return rows;
    }
}
