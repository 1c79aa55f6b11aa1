package dev.vaterite.runtime.aggregate;

import dev.vaterite.runtime.context.BlockPool;
import dev.vaterite.runtime.hash.KeyHash;
import dev.vaterite.runtime.spill.MemoryShare;
import dev.vaterite.runtime.vector.Batch;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Takes one thread's input rows. It groups them in a table of its own for as long as that pays. Once the table has
 * outgrown the processor's cache and most rows are still new groups, it only sorts rows by partition, and they are
 * grouped later, one partition at a time.
 */
final class GroupSink implements Consumer<Batch> {
    private static final long CACHED_BYTES = 4 << 20;
    private static final long LOOK_BYTES = 32 << 20;
    private static final int WORTHWHILE_ROWS_PER_GROUP = 3;

    private final SpillingTable groups;
    private final Overflow overflow;
    private final @Nullable Partitions partitions;
    private final MemoryShare memory;
    private final PartitionBuffer buffer;
    private long rowsGrouped;

    /** Without {@code partitions}, every row is grouped as it comes. */
    GroupSink(
            SpillingTable groups,
            Overflow overflow,
            @Nullable Partitions partitions,
            MemoryShare memory,
            BlockPool pool) {
        this.groups = groups;
        this.buffer = new PartitionBuffer(pool);
        this.overflow = overflow;
        this.partitions = partitions;
        this.memory = memory;
    }

    SpillingTable groups() {
        return groups;
    }

    PartitionBuffer buffer() {
        return buffer;
    }

    @Override
    public void accept(Batch batch) {
        GroupTable table = groups.table();
        if (partitions == null
                || rowsGrouped > (long) WORTHWHILE_ROWS_PER_GROUP * table.size()
                || table.retainedBytes() < CACHED_BYTES) {
            rowsGrouped += batch.size();
            table.add(batch);
            groups.settle(overflow);
            return;
        }
        long before = buffer.bytes();
        buffer.add(batch, KeyHash.of(table.keysOf(batch), batch.size()));
        memory.add(buffer.bytes() - before);
        // A group takes several times the room of a row, so rows wait until the end unless their keys repeat that
        // often.
        boolean timeToLook = before / LOOK_BYTES != buffer.bytes() / LOOK_BYTES;
        if (buffer.bytes() > partitions.bufferLimit()
                || timeToLook && buffer.rowsPerKey() > WORTHWHILE_ROWS_PER_GROUP) {
            flush();
        }
    }

    /** Groups the rows that wait. */
    void flush() {
        if (partitions != null) {
            partitions.absorb(buffer, overflow);
        }
        dropBuffer();
    }

    void release() {
        groups.release();
        dropBuffer();
    }

    private void dropBuffer() {
        memory.add(-buffer.bytes());
        buffer.clear();
    }
}
