package dev.vaterite.runtime.sort;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.plan.SortKey;
import dev.vaterite.runtime.spill.MemoryShare;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.Vector;
import java.util.Arrays;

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
    private long[] heaps;

    RankFilter(int ranks, SortKey direction, QueryContext context) {
        this.ranks = ranks;
        this.direction = direction;
        this.memory = new MemoryShare(context);
        this.heaps = new long[ranks];
        Arrays.fill(heaps, Long.MAX_VALUE);
    }

    /** The rows that may still count, given their partition's keys and then the first ordering key. */
    Selection select(Vector[] keys, int size) {
        int[] partitions = new int[size];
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
        memory.close();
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
