package dev.vaterite.runtime.join;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.expression.Projection;
import dev.vaterite.runtime.hash.KeyHash;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.pipeline.Slicer;
import dev.vaterite.runtime.spill.Concatenation;
import dev.vaterite.runtime.spill.MemoryShare;
import dev.vaterite.runtime.spill.SpillFile;
import dev.vaterite.runtime.spill.SpillPartitions;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Storage;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.LongRange;
import dev.vaterite.runtime.vector.Vector;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes in the kept rows of a join's right side: in memory, or from the moment that they do not fit, in partitions. Thread-safe. */
final class BuildSide implements Consumer<Batch> {
    private static final int MOST_PARTITION_BITS = 6;

    private final JoinLayout layout;
    private final long expectedRows;
    private final int level;
    private final QueryContext context;
    private final MemoryShare memory;
    private final Deque<Batch> chunks = new ArrayDeque<>();
    /** Those of the integer keys in the rows that have gone to disk, and whether any was a NULL that matches. */
    private final LongRange[] ranges;

    private final boolean[] hasNull;
    private long rows;
    private int partitionBits;
    private volatile @Nullable SpillPartitions partitions;

    /** {@code level} counts how often these rows have been partitioned. */
    BuildSide(JoinLayout layout, long expectedRows, int level, QueryContext context) {
        this.layout = layout;
        this.expectedRows = expectedRows;
        this.level = level;
        this.context = context;
        this.memory = new MemoryShare(context);
        this.ranges = new LongRange[layout.plan().keys().size()];
        Arrays.fill(ranges, LongRange.EMPTY);
        this.hasNull = new boolean[ranges.length];
    }

    @Override
    public void accept(Batch batch) {
        if (partitions == null) {
            Pipeline.drain(new Slicer(context, 1).copies(batch, Concatenation::own), context, this::add);
        } else {
            add(batch);
        }
    }

    private void add(Batch chunk) {
        if (hold(chunk)) {
            return;
        }
        // Every thread that finds the memory full helps to empty it.
        for (Batch next = chunk; next != null; next = takeChunk()) {
            context.checkCancelled();
            widenRanges(next);
            Objects.requireNonNull(partitions).write(next, hashes(layout.rightKeys(next), next.size()));
        }
    }

    long rows() {
        return rows;
    }

    boolean isSpilled() {
        return partitions != null;
    }

    /** What the left side may be told once this one has gone to disk. */
    List<KeyHint> hints() {
        return layout.hints(key -> ranges[key].isEmpty() || hasNull[key] ? null : KeySet.within(ranges[key]));
    }

    /** Whoever has done with the table closes this. */
    MemoryShare memory() {
        return memory;
    }

    BuildTable toTable() {
        List<Batch> parts = new ArrayList<>(chunks);
        chunks.clear();
        return new BuildTable(layout, parts, memory, context);
    }

    List<SpillFile> toFiles() {
        memory.close();
        return Objects.requireNonNull(partitions).finish();
    }

    /** Writes the left side to files that pair up with this side's. */
    List<SpillFile> partitionAlike(Pipeline left) {
        SpillPartitions files = newPartitions(layout.leftTypes());
        left.<Consumer<Batch>>consume(context, () -> {
            Projection keys = new Projection(layout.leftKeys(), context);
            return batch -> files.write(batch, hashes(keys.evaluate(batch), batch.size()));
        });
        return files.finish();
    }

    private void widenRanges(Batch chunk) {
        Vector[] keys = layout.rightKeys(chunk);
        for (int key = 0; key < keys.length; key++) {
            if (keys[key].type().storage() == Storage.LONG) {
                boolean matchesNull = layout.matchesNull(key, keys[key], chunk.size());
                LongRange range = LongRange.of(keys[key].asLongs());
                synchronized (this) {
                    ranges[key] = ranges[key].union(range);
                    hasNull[key] |= matchesNull;
                }
            }
        }
    }

    private synchronized boolean hold(Batch chunk) {
        rows += chunk.size();
        if (partitions != null) {
            return false;
        }
        if (memory.tryAdd(BuildTable.bytesOf(chunk, layout))) {
            chunks.add(chunk);
            return true;
        }
        // Each part should need a quarter of what fitted, since several are joined at once.
        int bits = 2 + Long.SIZE - Long.numberOfLeadingZeros(expectedRows / rows);
        partitionBits = ranges.length == 0 ? 0 : Math.min(MOST_PARTITION_BITS, bits);
        partitions = newPartitions(layout.keptTypes());
        return false;
    }

    private synchronized @Nullable Batch takeChunk() {
        Batch chunk = chunks.poll();
        if (chunk != null) {
            memory.add(-BuildTable.bytesOf(chunk, layout));
        }
        return chunk;
    }

    private SpillPartitions newPartitions(List<DataType> types) {
        return new SpillPartitions(types, partitionBits, Long.SIZE - MOST_PARTITION_BITS, context);
    }

    /** Hashes whose top bits owe nothing to another level's, nor to those by which a table places keys. */
    private long[] hashes(Vector[] keys, int size) {
        long[] hashes = KeyHash.of(keys, size);
        long multiplier = new SplittableRandom(level).nextLong() | 1;
        for (int row = 0; row < size; row++) {
            hashes[row] *= multiplier;
        }
        return hashes;
    }
}
