package dev.vaterite.runtime.sort;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.hash.KeyTable;
import dev.vaterite.runtime.plan.SortKey;
import dev.vaterite.runtime.spill.MemoryShare;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.Gather;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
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

    private int[] partitions = {};
    private long[] prefixes = {};
    private int[] candidates = {};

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
        if (partitions.length < size) {
            partitions = new int[size];
            prefixes = new long[size];
            candidates = new int[size];
        }
        if (partitionKeys != null) {
            partitionKeys.insert(Arrays.copyOf(keys, keys.length - 1), size, partitions);
            makeRoom(partitionKeys);
        }
        if (heaps.length == 0) {
            return Selection.all(size);
        }
        SortColumn.of(keys[keys.length - 1], direction).loadPrefixes(size, prefixes);
        int count = 0;
        for (int row = 0; row < size; row++) {
            candidates[count] = row;
            count += mayCount(row);
        }
        // Input is often in the opposite order, where reading from the front would change the heap at every row.
        boolean backwards = prefixes[size - 1] < prefixes[0];
        for (int i = 0; i < count; i++) {
            int row = candidates[backwards ? count - 1 - i : i];
            offer(partitions[row] * ranks, prefixes[row]);
        }
        int kept = 0;
        for (int i = 0; i < count; i++) {
            candidates[kept] = candidates[i];
            kept += mayCount(candidates[i]);
        }
        return Selection.of(Arrays.copyOf(candidates, kept), kept, size);
    }

    /** For the rows that {@link #select} has just kept: a way to test them again later, given their first ordering key. */
    Function<Vector, Selection> retest(Selection kept) {
        int[] ids = Gather.ints(partitions, kept.positions(), kept.count());
        return key -> {
            if (heaps.length == 0) {
                return Selection.all(ids.length);
            }
            long[] own = new long[ids.length];
            SortColumn.of(key, direction).loadPrefixes(ids.length, own);
            boolean[] counts = new boolean[ids.length];
            for (int row = 0; row < ids.length; row++) {
                counts[row] = own[row] <= heaps[ids[row] * ranks];
            }
            return Selection.where(counts, true, ids.length);
        };
    }

    /** Gives each thread's filter the bounds that all have found together. Afterwards they serve only for retests. */
    static void combine(List<RankFilter> filters, QueryContext context) {
        List<RankFilter> live =
                filters.stream().filter(filter -> filter.partitionKeys != null).toList();
        List<int[]> idsInFirst = live.stream()
                .skip(1)
                .map(other -> live.get(0).absorb(other, context))
                .toList();
        for (int other = 1; other < live.size() && live.get(0).heaps.length > 0; other++) {
            RankFilter first = live.get(0);
            long[] heaps = live.get(other).heaps;
            int[] ids = idsInFirst.get(other - 1);
            for (int id = 0; id < ids.length; id++) {
                heaps[id * first.ranks] = first.heaps[ids[id] * first.ranks];
            }
        }
    }

    /** Offers all of another filter's prefixes, and gives the id here of each of its partitions. */
    private int[] absorb(RankFilter other, QueryContext context) {
        KeyTable theirs = Objects.requireNonNull(other.partitionKeys);
        int[] ids = new int[theirs.size()];
        for (int from = 0; from < ids.length && partitionKeys != null; from += Batch.ROWS) {
            context.checkCancelled();
            int[] some = new int[Math.min(Batch.ROWS, ids.length - from)];
            partitionKeys.insert(theirs.keys(Selection.run(from, some.length), some.length), some.length, some);
            makeRoom(partitionKeys);
            for (int i = 0; i < some.length && heaps.length > 0; i++) {
                ids[from + i] = some[i];
                for (int rank = 0; rank < ranks; rank++) {
                    offer(some[i] * ranks, other.heaps[(from + i) * ranks + rank]);
                }
            }
        }
        return ids;
    }

    private int mayCount(int row) {
        return prefixes[row] <= heaps[partitions[row] * ranks] ? 1 : 0;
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

    /** Replaces a heap's greatest prefix by a lesser one. */
    private void offer(int heap, long prefix) {
        if (prefix >= heaps[heap]) {
            return;
        }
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
