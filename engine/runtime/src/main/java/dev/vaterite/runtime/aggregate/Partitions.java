package dev.vaterite.runtime.aggregate;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.spill.MemoryShare;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One table for each partition of the keys, which all threads share. */
final class Partitions {
    /** With less memory than this, even the least that each table may hold would be too much. */
    static final long LEAST_MEMORY = 32 << 20;

    private final Supplier<SpillingTable> newTable;
    private final MemoryShare memory;
    private final QueryContext context;
    private final @Nullable SpillingTable[] tables = new SpillingTable[PartitionBuffer.PARTITIONS];
    private final AtomicInteger turns = new AtomicInteger();

    Partitions(Supplier<SpillingTable> newTable, MemoryShare memory, QueryContext context) {
        this.newTable = newTable;
        this.memory = memory;
        this.context = context;
    }

    synchronized SpillingTable table(int partition) {
        SpillingTable table = tables[partition];
        if (table == null) {
            table = newTable.get();
            tables[partition] = table;
        }
        return table;
    }

    boolean isUsed() {
        return turns.get() > 0;
    }

    /** The most that a thread may buffer. */
    long bufferLimit() {
        return memory.ceiling() / 2 / context.settings().threads();
    }

    void absorb(PartitionBuffer buffer, Overflow overflow) {
        // Threads start at different partitions, so that they do not queue behind each other.
        int start = turns.getAndIncrement() * 23;
        for (int i = 0; i < tables.length; i++) {
            int partition = Math.floorMod(start + i, tables.length);
            SpillingTable table = table(partition);
            synchronized (table) {
                table.addAll(buffer.read(partition), overflow);
            }
        }
    }
}
