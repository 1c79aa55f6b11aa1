package dev.vaterite.runtime.window;

import dev.vaterite.runtime.vector.ConstantVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.runtime.vector.VectorBuilder;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An aggregate over each row's frame. Neighbouring rows that have the same frame share one result. One thread's. */
final class FrameAggregation {
    /** A way to aggregate. */
    @FunctionalInterface
    interface Method {
        /** One result for each frame, whose group is its index. There is at least one. */
        Vector aggregate(Frames frames);
    }

    private final Method method;
    private int lastStart = -1;
    private int lastEnd;
    private @Nullable Vector lastResult;

    FrameAggregation(Method method) {
        this.method = method;
    }

    Vector evaluate(int[] starts, int[] ends, int count) {
        Frames frames = new Frames(count);
        int[] ids = new int[count];
        int carried = starts[0] == lastStart && Math.max(starts[0], ends[0]) == lastEnd ? 1 : 0;
        for (int i = 0; i < count; i++) {
            int end = Math.max(starts[i], ends[i]);
            if (starts[i] != lastStart || end != lastEnd) {
                lastStart = starts[i];
                lastEnd = end;
                frames.add(frames.count, lastStart, end);
            }
            ids[i] = carried + frames.count - 1;
        }
        if (frames.count == 0) {
            return new ConstantVector(Objects.requireNonNull(lastResult), count);
        }
        Vector fresh = method.aggregate(frames);
        Vector results = carried == 0
                ? fresh
                : VectorBuilder.concat(fresh.type(), List.of(Objects.requireNonNull(lastResult), fresh));
        lastResult = fresh.slice(frames.count - 1, 1);
        return results.size() == count ? results : results.gather(ids, count);
    }
}
