package dev.vaterite.runtime.write.format;

import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.write.staging.OutputFile;
import java.util.function.Consumer;

/** Encodes some consecutive rows of a file in memory, on one thread at a time. */
public interface PieceEncoder extends AutoCloseable {
    void add(Batch rows);

    /** What writes the piece. Pieces are written in the order of their rows. */
    Consumer<OutputFile> finish();

    @Override
    default void close() {}
}
