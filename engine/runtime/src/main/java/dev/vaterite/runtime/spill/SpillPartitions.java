package dev.vaterite.runtime.spill;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.context.Reservation;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.Batch;
import java.util.List;
import java.util.stream.Stream;

/** Spill files among which rows are divided by some bits of their hashes. Many threads may write at once. */
public final class SpillPartitions implements AutoCloseable {
    private static final long LEAST_BUFFER_BYTES = 8 << 10;
    private static final long MOST_BUFFER_BYTES = 512 << 10;

    private final int shift;
    private final Reservation memory;
    private final List<SpillFile> files;
    private final Scatter scatter;

    /** Makes {@code 1 << bits} partitions. A row's is the lowest {@code bits} bits of {@code hash >>> shift}. */
    public SpillPartitions(List<DataType> types, int bits, int shift, QueryContext context) {
        long bufferBytes =
                Math.max(LEAST_BUFFER_BYTES, Math.min(MOST_BUFFER_BYTES, context.availableMemory() / 8 >> bits));
        this.shift = shift;
        this.files = Stream.generate(() -> new SpillFile(types, context))
                .limit(1L << bits)
                .toList();
        this.scatter = new Scatter(
                types,
                files.size(),
                bufferBytes,
                (rows, partition) -> files.get(partition).write(rows));
        this.memory = context.reserve();
        // The least buffers are the price of making progress, whether or not they fit.
        memory.tryResize(bufferBytes << bits);
    }

    /** Writes a batch, which may be borrowed. Rows keep their order within a partition. */
    public void write(Batch batch, long[] hashes) {
        int mask = files.size() - 1;
        int[] partitions = new int[batch.size()];
        for (int row = 0; row < partitions.length; row++) {
            partitions[row] = (int) (hashes[row] >>> shift) & mask;
        }
        scatter.add(batch, partitions);
    }

    /** Ends the writing and gives the files, some perhaps empty. Close each once it has been read. */
    public List<SpillFile> finish() {
        scatter.flush();
        memory.close();
        return files;
    }

    /** Deletes all the files. */
    @Override
    public void close() {
        memory.close();
        files.forEach(SpillFile::close);
    }
}
