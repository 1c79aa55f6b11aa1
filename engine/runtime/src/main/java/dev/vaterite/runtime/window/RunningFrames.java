package dev.vaterite.runtime.window;

import dev.vaterite.runtime.function.Accumulator;
import dev.vaterite.runtime.sort.Bisection;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.runtime.vector.VectorBuilder;

/**
 * Aggregates frames that start with their partition and only grow, adding each row about once or twice.
 *
 * <p>An accumulator works on many groups at a time, so the frames are dealt into lanes that advance together, a frame
 * each at every step. A partition is one lane, or if it is long several, each starting from the total of those before.
 */
final class RunningFrames implements FrameAggregation.Method {
    private static final int LANE_FRAMES = 64;

    private final AggregateInput input;
    private final int laneFrames;
    /** The partition that the last call ended in, the end of its last frame, and the lane with that frame's state. */
    private int openStart = -1;

    private int openEnd;
    private int openLane;
    private AggregateInput.Groups open;

    RunningFrames(AggregateInput input) {
        this.input = input;
        this.laneFrames = input.call().distinct() || input.collectsRows() ? Integer.MAX_VALUE : LANE_FRAMES;
        this.open = input.newGroups(0);
    }

    @Override
    public Vector aggregate(Frames frames) {
        int count = frames.count;
        int continued = Bisection.firstFailing(0, count, frame -> frames.starts[frame] == openStart);
        int last = Bisection.firstFailing(continued, count, frame -> frames.starts[frame] < frames.starts[count - 1]);
        VectorBuilder results = VectorBuilder.of(input.call().type(), count);
        int[] places = new int[count];
        // The partitions at either end get states of their own, so that those of the others can be dropped.
        advance(frames, 0, continued, results, places);
        advance(frames, continued, last, results, places);
        advance(frames, last, count, results, places);
        return results.build().gather(places, count);
    }

    /** Appends the results of some frames, and notes in {@code places} where each went. */
    private void advance(Frames frames, int from, int to, VectorBuilder results, int[] places) {
        if (from == to) {
            return;
        }
        Frames lanes = deal(frames, from, to);
        AggregateInput.Groups groups = seed(frames, lanes);
        openLane = lanes.count - 1;
        while (lanes.count > 0) {
            Frames added = new Frames(lanes.count);
            int active = lanes.count;
            lanes.count = 0;
            for (int i = 0; i < active; i++) {
                int frame = lanes.starts[i];
                added.add(lanes.groups[i], firstAdded(frames, frame), frames.ends[frame]);
                places[frame] = results.size() + i;
                if (frame + 1 < lanes.ends[i]) {
                    lanes.add(lanes.groups[i], frame + 1, lanes.ends[i]);
                }
            }
            groups.add(added);
            results.appendAll(groups.accumulator.results(added.groups, active));
            input.hold(groups.retainedBytes() + results.retainedBytes());
        }
        open = groups;
        openStart = frames.starts[to - 1];
        openEnd = frames.ends[to - 1];
    }

    /** The lanes, as ranges of frames. */
    private Frames deal(Frames frames, int from, int to) {
        Frames lanes = new Frames(to - from);
        int first = from;
        for (int frame = from + 1; frame <= to; frame++) {
            if (frame == to || frames.starts[frame] != frames.starts[first] || frame - first == laneFrames) {
                lanes.add(lanes.count, first, frame);
                first = frame;
            }
        }
        return lanes;
    }

    /** For each lane, the state of its partition's rows before those that it adds. */
    private AggregateInput.Groups seed(Frames frames, Frames lanes) {
        boolean continues = frames.starts[lanes.starts[0]] == openStart;
        if (continues && lanes.count == 1 && openLane == 0) {
            return open;
        }
        AggregateInput.Groups groups = input.newGroups(lanes.count);
        Accumulator seeds = groups.accumulator;
        if (continues) {
            seeds.merge(new int[] {0}, open.accumulator.states(new int[] {openLane}, 1), 1);
        }
        Frames followed = new Frames(lanes.count);
        for (int lane = 0; lane < lanes.count - 1; lane++) {
            if (frames.starts[lanes.starts[lane]] == frames.starts[lanes.ends[lane]]) {
                followed.add(lane, firstAdded(frames, lanes.starts[lane]), frames.ends[lanes.ends[lane] - 1]);
            }
        }
        AggregateInput.Groups totals = input.newGroups(followed.count == 0 ? 0 : lanes.count);
        totals.add(followed);
        for (int i = 0; i < followed.count; i++) {
            int[] lane = {followed.groups[i]};
            int[] next = {lane[0] + 1};
            seeds.merge(next, seeds.states(lane, 1), 1);
            seeds.merge(next, totals.accumulator.states(lane, 1), 1);
        }
        return groups;
    }

    /** The first row of a frame that the one before lacks. */
    private int firstAdded(Frames frames, int frame) {
        int previousStart = frame == 0 ? openStart : frames.starts[frame - 1];
        if (frames.starts[frame] != previousStart) {
            return frames.starts[frame];
        }
        return frame == 0 ? openEnd : frames.ends[frame - 1];
    }
}
