package dev.vaterite.runtime.spill;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.context.Reservation;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.runtime.vector.VectorBuilder;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Spill files among which rows are divided by some bits of their hashes. Many threads may write at once. */
public final class SpillPartitions implements AutoCloseable {
    private static final long LEAST_BUFFER_BYTES = 8 << 10;
    private static final long MOST_BUFFER_BYTES = 512 << 10;

    private final List<DataType> types;
    private final int shift;
    private final long bufferBytes;
    private final Reservation memory;
    private final List<Partition> partitions;

    /** Makes {@code 1 << bits} partitions. A row's is the lowest {@code bits} bits of {@code hash >>> shift}. */
    public SpillPartitions(List<DataType> types, int bits, int shift, QueryContext context) {
        this.types = types;
        this.shift = shift;
        this.bufferBytes =
                Math.max(LEAST_BUFFER_BYTES, Math.min(MOST_BUFFER_BYTES, context.availableMemory() / 8 >> bits));
        this.partitions = Stream.generate(() -> new Partition(new SpillFile(types, context)))
                .limit(1L << bits)
                .toList();
        this.memory = context.reserve();
        // The least buffers are the price of making progress, whether or not they fit.
        memory.tryResize(bufferBytes << bits);
    }

    /** Writes a batch, which may be borrowed. Rows keep their order within a partition. */
    public void write(Batch batch, long[] hashes) {
        int mask = partitions.size() - 1;
        int[] counts = new int[partitions.size()];
        for (int row = 0; row < batch.size(); row++) {
            counts[(int) (hashes[row] >>> shift) & mask]++;
        }
        int[][] rows = new int[counts.length][];
        Arrays.setAll(rows, partition -> new int[counts[partition]]);
        for (int row = batch.size() - 1; row >= 0; row--) {
            int partition = (int) (hashes[row] >>> shift) & mask;
            rows[partition][--counts[partition]] = row;
        }
        Vector[] columns = batch.columns();
        Vector[] flat = new Vector[columns.length];
        Arrays.setAll(flat, column -> columns[column].flat());
        for (int partition = 0; partition < rows.length; partition++) {
            if (rows[partition].length > 0) {
                partitions.get(partition).add(flat, rows[partition]);
            }
        }
    }

    /** Ends the writing and gives the files, some perhaps empty. Close each once it has been read. */
    public List<SpillFile> finish() {
        partitions.forEach(Partition::flush);
        memory.close();
        return partitions.stream().map(partition -> partition.file).toList();
    }

    /** Deletes all the files. */
    @Override
    public void close() {
        memory.close();
        partitions.forEach(partition -> partition.file.close());
    }

    private final class Partition {
        private final SpillFile file;
        private List<VectorBuilder> pending = List.of();
        private int size;

        Partition(SpillFile file) {
            this.file = file;
        }

        synchronized void add(Vector[] columns, int[] rows) {
            if (size == 0) {
                pending = types.stream()
                        .map(type -> VectorBuilder.of(type, rows.length))
                        .toList();
            }
            long bytes = 0;
            for (int column = 0; column < columns.length; column++) {
                pending.get(column).appendAll(columns[column].gather(rows, rows.length));
                bytes += pending.get(column).retainedBytes();
            }
            size += rows.length;
            if (bytes >= bufferBytes || size >= Batch.ROWS) {
                flush();
            }
        }

        synchronized void flush() {
            file.write(Batch.of(size, pending.stream().map(VectorBuilder::build).toList()));
            pending = List.of();
            size = 0;
        }
    }
}
