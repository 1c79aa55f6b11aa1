package dev.vaterite.runtime.spill;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.runtime.vector.VectorBuilder;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;

/** Divides rows among partitions, and collects each one's into batches of a useful size. Many threads may add at once. */
public final class Scatter {
    private final List<DataType> types;
    private final long bufferBytes;
    private final ObjIntConsumer<Batch> sink;
    private final List<Partition> partitions;

    /** The sink is given a partition's rows, and its number, once they take {@code bufferBytes} or fill a batch. */
    public Scatter(List<DataType> types, int count, long bufferBytes, ObjIntConsumer<Batch> sink) {
        this.types = types;
        this.bufferBytes = bufferBytes;
        this.sink = sink;
        this.partitions = IntStream.range(0, count).mapToObj(Partition::new).toList();
    }

    /** Adds a batch, which may be borrowed. Rows keep their order within a partition. */
    public void add(Batch batch, int[] partitionOfRow) {
        int[] counts = new int[partitions.size()];
        for (int row = 0; row < batch.size(); row++) {
            counts[partitionOfRow[row]]++;
        }
        int[][] rows = new int[counts.length][];
        Arrays.setAll(rows, partition -> new int[counts[partition]]);
        for (int row = batch.size() - 1; row >= 0; row--) {
            rows[partitionOfRow[row]][--counts[partitionOfRow[row]]] = row;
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

    /** Hands over the rows that still wait. */
    public void flush() {
        partitions.forEach(Partition::flush);
    }

    private final class Partition {
        private final int number;
        private List<VectorBuilder> pending = List.of();
        private int size;

        Partition(int number) {
            this.number = number;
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
            if (size > 0) {
                sink.accept(
                        Batch.of(
                                size, pending.stream().map(VectorBuilder::build).toList()),
                        number);
            }
            pending = List.of();
            size = 0;
        }
    }
}
