package dev.vaterite.runtime.write.format;

import dev.vaterite.runtime.write.staging.OutputFile;

/** Makes the bytes of one file. Only {@link #newPiece} is called by several threads. */
public interface FileEncoder {
    void begin(OutputFile file);

    PieceEncoder newPiece();

    /** The memory that the pieces so far take until the file ends. */
    default long retainedBytes() {
        return 0;
    }

    void end(OutputFile file);
}
