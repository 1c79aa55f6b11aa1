package dev.vaterite.runtime.sort;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.hash.KeyTable;
import dev.vaterite.runtime.plan.SortKey;
import dev.vaterite.runtime.spill.MemoryShare;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rejects rows that cannot be among the first N of their partition, mostly by one comparison of longs. For each
 * partition it has a heap of the N least prefixes so far of the first ordering key. One thread's.
 */
final class RankFilter implements AutoCloseable {
    /** Beyond this, a heap costs about as much as the sort that it would save. */
    static final int MOST_RANKS = 1 << 14;

    private final int ranks;
    private final SortKey direction;
    private final MemoryShare memory;
    private @Nullable KeyTable partitionKeys;
    /** Empty once the filter has given up. */
    private long[] heaps;

    RankFilter(List<DataType> partition, int ranks, SortKey direction, QueryContext context) {
        this.ranks = ranks;
        this.direction = direction;
        this.memory = new MemoryShare(context);
        this.partitionKeys = partition.isEmpty() ? null : new KeyTable(partition);
        this.heaps = new long[ranks];
        Arrays.fill(heaps, Long.MAX_VALUE);
    }

    /** The rows that may still count, given their partition's keys and then the first ordering key. */
    Selection select(Vector[] keys, int size) {
        int[] partitions = new int[size];
        if (partitionKeys != null) {
            partitionKeys.insert(Arrays.copyOf(keys, keys.length - 1), size, partitions);
            makeRoom(partitionKeys);
        }
        if (heaps.length == 0) {
            return Selection.all(size);
        }
        long[] prefixes = SortColumn.of(keys[keys.length - 1], direction).prefixes(size);
        // Input is often in the opposite order, where reading from the front would change the heap at every row.
        int step = prefixes[size - 1] < prefixes[0] ? -1 : 1;
        int entered = 0;
        for (int i = 0, row = step < 0 ? size - 1 : 0; i < size; i++, row += step) {
            int heap = partitions[row] * ranks;
            if (prefixes[row] <= heaps[heap]) {
                replaceGreatest(heap, prefixes[row]);
                entered++;
            }
        }
        int[] kept = new int[entered + 1];
        int count = 0;
        for (int row = 0; row < size && count < entered; row++) {
            kept[count] = row;
            count += prefixes[row] <= heaps[partitions[row] * ranks] ? 1 : 0;
        }
        return Selection.of(kept, count, size);
    }

    @Override
    public void close() {
        partitionKeys = null;
        heaps = new long[0];
        memory.close();
    }

    /** Gives up instead, if there are too many partitions. */
    private void makeRoom(KeyTable partitions) {
        long needed = (long) partitions.size() * ranks;
        long length = needed <= heaps.length ? heaps.length : Math.max(needed, 2L * heaps.length);
        long bytes = length * Long.BYTES + partitions.retainedBytes();
        if (bytes > memory.ceiling() / 2) {
            close();
            return;
        }
        memory.set(bytes);
        int old = heaps.length;
        if (length > old) {
            heaps = Arrays.copyOf(heaps, (int) length);
            Arrays.fill(heaps, old, heaps.length, Long.MAX_VALUE);
        }
    }

    private void replaceGreatest(int heap, long prefix) {
        int at = 0;
        for (int child = 1; child < ranks; child = 2 * at + 1) {
            if (child + 1 < ranks && heaps[heap + child + 1] > heaps[heap + child]) {
                child++;
            }
            if (heaps[heap + child] <= prefix) {
                break;
            }
            heaps[heap + at] = heaps[heap + child];
            at = child;
        }
        heaps[heap + at] = prefix;
    }
}
