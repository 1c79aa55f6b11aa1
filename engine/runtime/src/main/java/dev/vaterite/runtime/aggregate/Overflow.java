package dev.vaterite.runtime.aggregate;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.spill.SpillFile;
import dev.vaterite.runtime.spill.SpillPartitions;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where tables put the states that do not fit in memory. Each level of spilling divides them by other bits of the hash. */
final class Overflow {
    private static final int BITS = 5;
    private static final int MOST_LEVELS = 4;

    private final Plan.Aggregate plan;
    private final int level;
    private final QueryContext context;
    private @Nullable SpillPartitions partitions;

    Overflow(Plan.Aggregate plan, int level, QueryContext context) {
        this.plan = plan;
        this.level = level;
        this.context = context;
    }

    Overflow deeper() {
        return new Overflow(plan, level + 1, context);
    }

    boolean isLastResort() {
        return level > MOST_LEVELS;
    }

    synchronized boolean isUsed() {
        return partitions != null;
    }

    void write(Batch states, long[] hashes) {
        partitions().write(states, hashes);
    }

    List<SpillFile> finish() {
        return partitions().finish();
    }

    private synchronized SpillPartitions partitions() {
        if (partitions == null) {
            List<DataType> types = new ArrayList<>(Exprs.types(plan.keys()));
            plan.calls().forEach(call -> types.add(call.bound().state()));
            partitions = new SpillPartitions(types, BITS, level * BITS, context);
        }
        return partitions;
    }
}
