package dev.vaterite.runtime.write.format;

import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.write.staging.OutputFile;
import java.util.Deque;
import java.util.function.Consumer;

/** Makes the bytes of one file. Only {@link #encode} is called by several threads. */
public interface FileEncoder {
    void begin(OutputFile file);

    /** Encodes one piece, emptying the queue as it goes. The results are applied in the order of their rows. */
    Consumer<OutputFile> encode(Deque<Batch> rows);

    /** The memory that the pieces so far take until the file ends. */
    default long retainedBytes() {
        return 0;
    }

    void end(OutputFile file);
}
