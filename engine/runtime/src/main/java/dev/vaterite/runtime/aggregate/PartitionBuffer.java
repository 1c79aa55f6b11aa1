package dev.vaterite.runtime.aggregate;

import dev.vaterite.runtime.context.BlockPool;
import dev.vaterite.runtime.library.aggregate.DistinctSketch;
import dev.vaterite.runtime.spill.Concatenation;
import dev.vaterite.runtime.type.Storage;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BatchCursor;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.ConstantVector;
import dev.vaterite.runtime.vector.DictionaryVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.runtime.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows that wait to be grouped, each batch sorted by partition, so that one partition can be read by itself. */
final class PartitionBuffer {
    static final int BITS = 6;
    static final int PARTITIONS = 1 << BITS;

    private final List<Sorted> batches = new ArrayList<>();
    private final PooledStrings strings;
    private final int usedBits;
    private final int bits;
    /** Of all keys so far that fall in the first partition. */
    private final DistinctSketch sample = new DistinctSketch();

    private long rows;
    private long bytes;

    @SuppressWarnings("ArrayRecordComponent")
    private record Sorted(Batch rows, int[] starts) {
        int count(int partition) {
            return starts[partition + 1] - starts[partition];
        }
    }

    PartitionBuffer(BlockPool pool) {
        this(pool, 0, BITS);
    }

    /** One that divides rows by the {@code bits} of their hashes that follow the {@code usedBits} at the top. */
    PartitionBuffer(BlockPool pool, int usedBits, int bits) {
        this.strings = new PooledStrings(pool);
        this.usedBits = usedBits;
        this.bits = bits;
    }

    long rows(int partition) {
        return batches.stream().mapToLong(sorted -> sorted.count(partition)).sum();
    }

    long bytes() {
        return bytes + strings.bytes();
    }

    /** How many rows wait for each key that has ever been added, roughly. */
    long rowsPerKey() {
        return rows / (1 + (sample.estimate() << bits));
    }

    /** Drops the rows, which nobody may be reading. */
    void clear() {
        batches.clear();
        strings.close();
        rows = 0;
        bytes = 0;
    }

    void add(Batch batch, long[] hashes) {
        int[] starts = new int[(1 << bits) + 1];
        for (int row = 0; row < batch.size(); row++) {
            starts[partitionOf(hashes[row]) + 1]++;
        }
        for (int partition = 0; partition < 1 << bits; partition++) {
            starts[partition + 1] += starts[partition];
        }
        int[] next = starts.clone();
        int[] order = new int[batch.size()];
        for (int row = 0; row < order.length; row++) {
            order[next[partitionOf(hashes[row])]++] = row;
        }
        for (int i = 0; i < starts[1]; i++) {
            sample.add(Long.rotateLeft(hashes[order[i]], usedBits + bits));
        }
        rows += order.length;
        Vector[] sorted = new Vector[batch.width()];
        Arrays.setAll(sorted, column -> keep(batch.column(column), order));
        batches.add(new Sorted(Batch.of(order.length, sorted), starts));
        bytes += 64L * sorted.length + 4L * starts.length;
    }

    private int partitionOf(long hash) {
        return (int) (hash << usedBits >>> -bits);
    }

    private Vector keep(Vector column, int[] order) {
        boolean smallDictionary =
                column instanceof DictionaryVector coded && coded.dictionary().size() <= order.length;
        BytesVector pooled =
                column.type().storage() == Storage.BYTES && !smallDictionary && !(column instanceof ConstantVector)
                        ? strings.copy(column.asBytes(), order)
                        : null;
        if (pooled != null) {
            bytes += 9L * order.length;
            return pooled;
        }
        Batch owned = Concatenation.own(Batch.of(order.length, column.gather(order, order.length)));
        bytes += owned.retainedBytes();
        return owned.column(0);
    }

    /** One partition's rows, in full batches. Several partitions may be read at once. */
    BatchCursor read(int partition) {
        return new BatchCursor() {
            private int next;

            @Override
            public @Nullable Batch next() {
                int first = next;
                int size = 0;
                for (;
                        next < batches.size() && size < Batch.ROWS && (size == 0 || !changesDictionary(next, size));
                        next++) {
                    size += batches.get(next).count(partition);
                }
                return size == 0 ? null : join(batches.subList(first, next), partition, size);
            }
        };
    }

    /** Whether to end a batch of this size early, so that its dictionaries survive. */
    private boolean changesDictionary(int index, int size) {
        Batch before = batches.get(index - 1).rows();
        Batch after = batches.get(index).rows();
        for (int column = 0; size > Batch.ROWS / 8 && column < after.width(); column++) {
            if (dictionary(before.column(column)) != dictionary(after.column(column))) {
                return true;
            }
        }
        return false;
    }

    private static @Nullable Vector dictionary(Vector vector) {
        return vector instanceof DictionaryVector coded ? coded.dictionary() : null;
    }

    private static Batch join(List<Sorted> parts, int partition, int size) {
        Vector[] columns = new Vector[parts.get(0).rows().width()];
        Arrays.setAll(columns, column -> join(parts, column, partition, size));
        return Batch.of(size, columns);
    }

    private static Vector join(List<Sorted> parts, int column, int partition, int size) {
        Vector first = parts.get(0).rows().column(column);
        Vector dictionary = dictionary(first);
        if (dictionary != null
                && parts.stream().allMatch(part -> dictionary(part.rows().column(column)) == dictionary)) {
            int[] ids = new int[size];
            int filled = 0;
            for (Sorted part : parts) {
                System.arraycopy(
                        ((DictionaryVector) part.rows().column(column)).ids(),
                        part.starts()[partition],
                        ids,
                        filled,
                        part.count(partition));
                filled += part.count(partition);
            }
            return new DictionaryVector(size, ids, dictionary);
        }
        VectorBuilder builder = VectorBuilder.of(first.type(), size);
        parts.forEach(part ->
                builder.appendRange(part.rows().column(column), part.starts()[partition], part.count(partition)));
        return builder.build();
    }
}
