package dev.vaterite.runtime.sort;

import dev.vaterite.runtime.context.Parallel;
import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.SortKey;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.DictionaryVector;
import dev.vaterite.runtime.vector.LongRange;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.Vector;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A stable, parallel sort of rows in memory, one word of one key at a time.
 *
 * <p>Each row is an entry: a long with the row's number in its low bits, and above that as much as fits of the current
 * word, less the least word in the range. Sorting the entries orders the range; each run that still ties is then sorted
 * by the next word. So later keys, and the ends of strings, are read only where they decide something.
 */
final class RowSorter {
    /** What a sort needs beside the rows themselves. */
    static final int BYTES_PER_ROW = 29;
    /** A longer range is divided among threads, which also bounds the time between checks for cancellation. */
    private static final int MOST_TASK_ROWS = 1 << 16;

    private static final int PREFETCHED_ROWS = 128;
    private static final int BUCKETS = 1 << RadixSort.MOST_DIGIT_BITS;

    private final SortColumn[] columns;
    private final int partitionKeys;
    private final QueryContext context;
    private final long[] entries;
    private final long[] scratch;
    private final byte[] breaks;
    private final int rowBits;
    private final int rowMask;

    /** Entries that are equal in all words before this one. */
    private record Range(int from, int to, int key, int depth) {
        int size() {
            return to - from;
        }

        Range part(int start, int end) {
            return new Range(start, end, key, depth);
        }
    }

    private RowSorter(List<SortColumn> columns, int partitionKeys, int size, QueryContext context) {
        this.columns = columns.toArray(new SortColumn[0]);
        this.partitionKeys = partitionKeys;
        this.context = context;
        this.entries = new long[size];
        this.scratch = new long[size];
        this.breaks = new byte[size];
        this.rowBits = rowBits(size);
        this.rowMask = (int) ((1L << rowBits) - 1);
    }

    /** Sorts by scalar keys, of which the first {@code partitionKeys} make up a partition. */
    static SortedBatch sort(Batch rows, Vector[] values, List<SortKey> order, int partitionKeys, QueryContext context) {
        int size = rows.size();
        Stripes all = Stripes.of(0, size, context);
        Vector[] keys = new Vector[values.length];
        Arrays.setAll(keys, key -> ranked(values[key], context));
        FusedKeys fused = new FusedKeys(keys, order, Long.SIZE - 1 - rowBits(size), all);
        long[] words = fused.words();
        List<SortColumn> columns = new ArrayList<>();
        if (fused.count() > 0) {
            columns.add(SortColumn.of(
                    new LongVector(DataType.BIGINT, size, words, null), SortLayout.ascending(Expr.Literal.TRUE)));
        }
        int partitionColumns = Math.max(0, partitionKeys - fused.count() + columns.size());
        IntStream.range(fused.count(), keys.length)
                .forEach(key -> columns.add(SortColumn.of(keys[key], order.get(key))));
        RowSorter sorter = new RowSorter(columns, partitionColumns, size, context);
        SortedBatch sorted = new SortedBatch(rows, sorter.sort(all), sorter.breaks);
        if (partitionKeys > 0 && partitionKeys < fused.count()) {
            int orderBits = fused.bitsFrom(partitionKeys);
            all.forEach((part, from, to) -> markPartitions(sorted, words, orderBits, Math.max(1, from), to));
        }
        return sorted;
    }

    private static int rowBits(int size) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(size);
    }

    /** Marks where fused words differ above their ordering keys. */
    private static void markPartitions(SortedBatch sorted, long[] words, int orderBits, int from, int to) {
        int[] order = sorted.order();
        byte[] breaks = sorted.breaks();
        for (int i = from; i < to; i++) {
            // Such a break is already marked as NEW_PEERS, which is one less.
            breaks[i] += (byte) (-((words[order[i]] ^ words[order[i - 1]]) >>> orderBits) >>> (Long.SIZE - 1));
        }
    }

    /** Replaces the strings of a small dictionary by their ranks. */
    private static Vector ranked(Vector key, QueryContext context) {
        if (!(key instanceof DictionaryVector coded) || coded.dictionary().size() > key.size() / 2) {
            return key;
        }
        Vector[] dictionary = {coded.dictionary()};
        int size = dictionary[0].size();
        SortedBatch sorted =
                sort(Batch.of(size), dictionary, List.of(SortLayout.ascending(Expr.Literal.TRUE)), 0, context);
        long[] ranks = new long[size];
        long rank = 0;
        for (int i = 0; i < size; i++) {
            rank += sorted.breaks()[i] == SortedBatch.TIE ? 0 : 1;
            ranks[sorted.order()[i]] = rank;
        }
        return new LongVector(DataType.BIGINT, size, ranks, dictionary[0].nulls()).gather(coded.ids(), key.size());
    }

    private int[] sort(Stripes all) {
        int size = entries.length;
        all.forEach((part, from, to) -> {
            for (int row = from; row < to; row++) {
                entries[row] = row;
            }
        });
        if (size > 0) {
            breaks[0] = SortedBatch.NEW_PARTITION;
        }
        Deque<Range> pending = new ArrayDeque<>();
        if (size > 1 && columns.length > 0) {
            pending.add(new Range(0, size, 0, columns[0].firstDepth()));
        }
        while (!pending.isEmpty()) {
            Range range = pending.pop();
            if (range.size() > MOST_TASK_ROWS) {
                sortInParallel(range, pending);
            } else {
                sortAlone(range, newRadixSort());
            }
        }
        int[] order = new int[size];
        all.forEach((part, from, to) -> {
            for (int i = from; i < to; i++) {
                order[i] = (int) entries[i] & rowMask;
            }
        });
        return order;
    }

    /** Distributes a range by its top digit and sorts the buckets, except that the large ones are left pending. */
    private void sortInParallel(Range range, Deque<Range> pending) {
        Stripes parts = Stripes.of(range.from, range.to, context);
        LongRange span =
                parts.map((from, to) -> load(range.part(from, to))).stream().reduce(LongRange.EMPTY, LongRange::union);
        if (span.bits() == 0) {
            Optional.ofNullable(next(range, range.from, range.to)).ifPresent(pending::push);
            return;
        }
        int shift = rowBits + Math.max(0, span.bits() - droppedBits(span) - RadixSort.MOST_DIGIT_BITS);
        List<int[]> slots = parts.map((from, to) -> packAndCount(range.part(from, to), span, shift));
        List<Range> buckets = new ArrayList<>();
        int end = range.from;
        for (int bucket = 0; bucket < BUCKETS; bucket++) {
            int start = end;
            for (int[] slot : slots) {
                end += slot[bucket];
                slot[bucket] = end - slot[bucket];
            }
            if (end > start) {
                markBreak(range, start);
                buckets.add(range.part(start, end));
            }
        }
        parts.forEach((part, from, to) -> scatter(range.part(from, to), shift, slots.get(part)));
        buckets.stream().filter(bucket -> bucket.size() > MOST_TASK_ROWS).forEach(pending::push);
        buckets.removeIf(bucket -> bucket.size() > MOST_TASK_ROWS);
        // Neighbouring buckets go to one thread, so that threads do not write to the same cache lines.
        int each = Math.max(1, buckets.size() / (8 * parts.count()));
        Parallel.run(context, (buckets.size() + each - 1) / each, this::newRadixSort, (radix, task) -> {
            for (Range bucket : buckets.subList(task * each, Math.min(buckets.size(), (task + 1) * each))) {
                sortAlone(finish(bucket, span, radix), radix);
            }
        });
    }

    private int[] packAndCount(Range range, LongRange span, int shift) {
        pack(range, span, scratch);
        int[] counts = new int[BUCKETS];
        for (int i = range.from; i < range.to; i++) {
            counts[(int) (scratch[i] >>> shift)]++;
        }
        return counts;
    }

    private void scatter(Range range, int shift, int[] slots) {
        for (int i = range.from; i < range.to; i++) {
            entries[slots[(int) (scratch[i] >>> shift)]++] = scratch[i];
        }
    }

    private void sortAlone(@Nullable Range first, RadixSort radix) {
        Range range = first;
        while (range != null) {
            LongRange span = load(range);
            if (span.bits() == 0) {
                range = next(range, range.from, range.to);
            } else {
                pack(range, span, entries);
                range = finish(range, span, radix);
            }
        }
    }

    /** Sorts packed entries and their ties. A tie of more than half of them is returned instead, to spare the stack. */
    private @Nullable Range finish(Range range, LongRange span, RadixSort radix) {
        radix.sort(range.from, range.to);
        boolean wholeWords = droppedBits(span) == 0;
        Range largest = null;
        int start = range.from;
        int prefetched = range.size() > PREFETCHED_ROWS / 2 ? start : range.to;
        int tied = 0;
        while (start < range.to) {
            long greatestEqual = entries[start] | rowMask;
            int end = start + 1;
            while (end < range.to && entries[end] <= greatestEqual) {
                end++;
            }
            markBreak(range, start);
            if (end - start > 1) {
                Range tie = wholeWords ? next(range, start, end) : range.part(start, end);
                tied += end - start;
                if (end - start > range.size() / 2) {
                    largest = tie;
                } else if (tie != null) {
                    if (start >= prefetched && tied > (end - range.from) / 4) {
                        prefetched = prefetch(range, start);
                    }
                    sortAlone(tie, radix);
                }
            }
            start = end;
        }
        return largest;
    }

    /** Puts each entry's word in the scratch array. */
    private LongRange load(Range range) {
        if (range.size() > Byte.MAX_VALUE) {
            context.checkCancelled();
        }
        columns[range.key].load(entries, rowMask, range.from, range.to, range.depth, scratch);
        return LongRange.of(scratch, null, range.from, range.to);
    }

    /**
     * Reads the words that the ties from here on will need, in one loop where their cache misses overlap, which they
     * would not in many small sorts. Gives the end of what it has read.
     */
    private int prefetch(Range range, int from) {
        int to = Math.min(range.to, from + PREFETCHED_ROWS);
        columns[range.key].load(entries, rowMask, from, to, range.depth, scratch);
        if (range.key + 1 < columns.length) {
            columns[range.key + 1].load(entries, rowMask, from, to, 0, scratch);
        }
        return to;
    }

    private void pack(Range range, LongRange span, long[] target) {
        int dropped = droppedBits(span);
        for (int i = range.from; i < range.to; i++) {
            target[i] = (scratch[i] - span.min()) >>> dropped << rowBits | (entries[i] & rowMask);
        }
    }

    /** How many low bits of the words find no room in an entry. */
    private int droppedBits(LongRange span) {
        return Math.max(0, span.bits() + rowBits - (Long.SIZE - 1));
    }

    /** A part of a range whose words are equal, at the word after; or null if there is none. */
    private @Nullable Range next(Range range, int from, int to) {
        if (columns[range.key].continues((int) entries[from] & rowMask, range.depth)) {
            return new Range(from, to, range.key, range.depth + 1);
        }
        int key = range.key + 1;
        return key == columns.length ? null : new Range(from, to, key, columns[key].firstDepth());
    }

    private void markBreak(Range range, int position) {
        if (position > range.from) {
            breaks[position] = range.key < partitionKeys ? SortedBatch.NEW_PARTITION : SortedBatch.NEW_PEERS;
        }
    }

    private RadixSort newRadixSort() {
        return new RadixSort(entries, scratch, rowBits);
    }
}
