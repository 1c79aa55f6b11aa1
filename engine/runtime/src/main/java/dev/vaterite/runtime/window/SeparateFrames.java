package dev.vaterite.runtime.window;

import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.runtime.vector.VectorBuilder;

/** Adds every frame's rows afresh: for frames that do not overlap, and for aggregates that cannot share work. */
record SeparateFrames(AggregateInput input) implements FrameAggregation.Method {
    /** How many rows the states hold at once, unless one frame has more. */
    private static final int ROWS_AT_ONCE = 1 << 16;

    @Override
    public Vector aggregate(Frames frames) {
        VectorBuilder results = VectorBuilder.of(input.call().type(), frames.count);
        int next = 0;
        while (next < frames.count) {
            Frames some = new Frames(frames.count - next);
            for (long rows = 0; next < frames.count && rows < ROWS_AT_ONCE; next++) {
                some.add(some.count, frames.starts[next], frames.ends[next]);
                rows += frames.ends[next] - frames.starts[next];
            }
            AggregateInput.Groups groups = input.newGroups(some.count);
            groups.add(some);
            results.appendAll(groups.accumulator.results(some.groups, some.count));
            input.hold(results.retainedBytes());
        }
        return results.build();
    }
}
