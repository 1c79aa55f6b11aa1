package dev.vaterite.runtime.aggregate;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.context.Reservation;
import dev.vaterite.runtime.hash.KeyHash;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.plan.Plan;

/** A group table within a share of memory. When it outgrows that, its states go to disk and it starts afresh. */
final class SpillingTable {
    /** Below this, spilling would cost more memory than it frees, so it is held whether or not it fits. */
    private static final long LEAST_SPILLED_BYTES = 256 << 10;

    private final Plan.Aggregate plan;
    private final QueryContext context;
    private final Overflow overflow;
    private final long share;
    private final Reservation memory;
    private GroupTable table;

    SpillingTable(Plan.Aggregate plan, Overflow overflow, long share, QueryContext context) {
        this.plan = plan;
        this.context = context;
        this.overflow = overflow;
        this.share = share;
        this.memory = context.reserve();
        this.table = new GroupTable(plan, context);
    }

    GroupTable table() {
        return table;
    }

    /** Accounts for what the table has taken in since the last call. */
    void settle() {
        long bytes = table.retainedBytes();
        // Growing an array needs the old and the new at once.
        long claim = bytes + bytes / 2;
        if (table.size() <= 1 || overflow.isLastResort()) {
            if (bytes > LEAST_SPILLED_BYTES) {
                memory.resize(bytes, "one group of an aggregation");
            }
        } else if ((claim > share || !memory.tryResize(claim)) && bytes > LEAST_SPILLED_BYTES) {
            spill();
        }
    }

    void spill() {
        Pipeline.drain(
                table.states(),
                context,
                states -> overflow.write(states, KeyHash.of(table.keysOf(states), states.size())));
        release();
    }

    /** Drops the groups and gives their memory back. */
    void release() {
        table = new GroupTable(plan, context);
        memory.close();
    }
}
