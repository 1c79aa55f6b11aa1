package dev.vaterite.runtime.operator;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.context.Reservation;
import dev.vaterite.runtime.hash.KeyTable;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BatchCursor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A recursive query, one round at a time, so that a LIMIT above it ends one that would never end by itself. */
final class RecursionCursor implements BatchCursor {
    private final Function<List<Batch>, Pipeline> step;
    private final @Nullable KeyTable seen;
    private final QueryContext context;
    private final Reservation memory;
    private BatchCursor current;
    private List<Batch> round = new ArrayList<>();
    private long roundBytes;
    private long lastRoundBytes;

    RecursionCursor(Plan.Recursion plan, Pipeline seed, Function<List<Batch>, Pipeline> step, QueryContext context) {
        this.step = step;
        this.seen = plan.distinct() ? new KeyTable(plan.types()) : null;
        this.context = context;
        this.memory = context.reserve();
        this.current = seed.inSequence();
    }

    @Override
    public @Nullable Batch next() {
        while (true) {
            context.checkCancelled();
            Batch batch = current.next();
            if (batch == null) {
                if (round.isEmpty()) {
                    return null;
                }
                current = step.apply(round).inSequence();
                round = new ArrayList<>();
                lastRoundBytes = roundBytes;
                roundBytes = 0;
                continue;
            }
            Batch fresh =
                    (seen == null ? batch : batch.subset(seen.insertUnseen(batch.columns(), batch.size()))).copy();
            if (fresh.size() > 0) {
                round.add(fresh);
                roundBytes += fresh.retainedBytes();
                memory.resize(
                        lastRoundBytes + roundBytes + (seen == null ? 0 : seen.retainedBytes()), "a recursive query");
                return fresh;
            }
        }
    }

    @Override
    public void close() {
        current.close();
        memory.close();
    }
}
