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
import org.jspecify.annotations.Nullable;

/**
 * Holds a file's first rows back as its sample, and then hands all rows to the jobs that encode its pieces. The sample
 * and the pieces end at rows that the data alone decides, unless memory runs short and ends a piece early.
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
    private final Deque<Batch> heldBack = new ArrayDeque<>();
    private final List<Batch> sample = new ArrayList<>();
    private Extent sampleLeft;
    private Extent pieceLeft;
    private @Nullable FileEncoder encoder;
    private @Nullable OutputFile file;
    private long rows;

    FileFeed(Staging staging, String name, OutputFormat format, OrderedJobs jobs) {
        this.staging = staging;
        this.name = name;
        this.format = format;
        this.jobs = jobs;
        this.sampleLeft = format.sample();
        this.pieceLeft = format.piece();
    }

    /** Takes an owned batch of prepared rows. */
    void add(Batch batch) {
        rows += batch.size();
        if (encoder != null) {
            encode(batch, encoder);
            return;
        }
        Extent taken = sampleLeft.take(RowSizes.of(batch), 0);
        heldBack.add(batch);
        sample.add(batch.slice(0, (int) taken.rows()));
        sampleLeft = sampleLeft.minus(taken);
        if (sampleLeft.isSpent()) {
            start();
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
        while (!heldBack.isEmpty()) {
            encode(heldBack.remove(), started);
        }
        return started;
    }

    private void encode(Batch batch, FileEncoder with) {
        long[] sizes = RowSizes.of(batch);
        for (int from = 0; from < sizes.length; ) {
            Extent slice = pieceLeft.atMost(SLICE).take(sizes, from);
            long memory = slice.bytes() * (slice.bytes() > 8 * SLICE.bytes() ? COPIES_OF_HUGE_ROW : COPIES);
            if (!jobs.tryClaim(memory)) {
                endPiece(with);
                jobs.claim(memory);
            }
            jobs.add(batch.slice(from, (int) slice.rows()), memory, with);
            from += (int) slice.rows();
            pieceLeft = pieceLeft.minus(slice);
            if (pieceLeft.isSpent()) {
                endPiece(with);
            }
        }
    }

    private void endPiece(FileEncoder with) {
        pieceLeft = format.piece();
        jobs.endPiece(piece -> {
            piece.accept(Objects.requireNonNull(file));
            jobs.holdForFile(with.retainedBytes());
        });
    }

    /** Queues the rest of the file, and returns its number of rows. */
    long finish() {
        FileEncoder with = encoder == null ? start() : encoder;
        endPiece(with);
        jobs.then(() -> {
            OutputFile whole = Objects.requireNonNull(file);
            with.end(whole);
            whole.finish();
        });
        return rows;
    }
}
