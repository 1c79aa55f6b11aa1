package dev.vaterite.runtime.aggregate;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.hash.KeyHash;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.spill.MemoryShare;
import dev.vaterite.runtime.vector.BatchCursor;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;

/** A group table within a share of memory. When it outgrows that, its states go to disk and it starts afresh. */
final class SpillingTable {
    /** Below this, spilling would cost more memory than it frees, so it is held whether or not it fits. */
    private static final long LEAST_SPILLED_BYTES = 256 << 10;

    private final Plan.Aggregate plan;
    private final QueryContext context;

    private final MemoryShare memory;
    private long held;
    private GroupTable table;

    SpillingTable(Plan.Aggregate plan, MemoryShare memory, QueryContext context) {
        this.plan = plan;
        this.context = context;

        this.memory = memory;
        this.table = new GroupTable(plan, context);
    }

    GroupTable table() {
        return table;
    }

    void addAll(BatchCursor rows, Overflow overflow) {
        Pipeline.drain(rows, context, batch -> {
            table.add(batch);
            settle(overflow);
        });
    }

    void mergeAll(BatchCursor states, Overflow overflow) {
        Pipeline.drain(states, context, batch -> {
            table.merge(batch);
            settle(overflow);
        });
    }

    /** Accounts for what the table has taken in since the last call. */
    void settle(Overflow overflow) {
        long bytes = table.retainedBytes();
        // Growing an array needs the old and the new at once.
        long claim = bytes + bytes / 2;
        if (claim <= held) {
            return;
        }
        if (memory.tryAdd(claim - held)) {
            held = claim;
        } else if (bytes > LEAST_SPILLED_BYTES && table.size() > 1 && !overflow.isLastResort()) {
            spill(overflow);
        } else if (bytes > Math.max(LEAST_SPILLED_BYTES, context.settings().memoryLimit())) {
            throw new VateriteException(
                    ErrorCode.OUT_OF_MEMORY,
                    "one group of an aggregation needs more than memory_limit allows; raise it, or the heap");
        } else {
            memory.add(claim - held);
            held = claim;
        }
    }

    void spill(Overflow overflow) {
        Pipeline.drain(
                table.states(),
                context,
                states -> overflow.write(states, KeyHash.of(table.keysOf(states), states.size())));
        release();
    }

    /** Drops the groups and gives their memory back. */
    void release() {
        table = new GroupTable(plan, context);
        memory.add(-held);
        held = 0;
    }
}
