package dev.vaterite.runtime.window;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.spill.Concatenation;
import dev.vaterite.runtime.spill.MemoryShare;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.Vector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A segment tree of an aggregate's states, for frames that slide. Node {@code i} of level {@code l} covers the
 * {@code 2^l} rows from {@code i * 2^l}; level 0 is the rows themselves. A level is built when a frame first needs it, and
 * spills like the rows. Threads share the tree.
 */
final class StateTree implements AutoCloseable {
    /** More than a batch's frames touch, so that they mostly lie in one page. */
    private static final int PAGE_NODES = 2 * Batch.ROWS;

    private final int size;
    private final MemoryShare memory;
    private final List<PagedRows> levels = new ArrayList<>();

    StateTree(int size, QueryContext context) {
        this.size = size;
        this.memory = new MemoryShare(context);
    }

    /** One thread's way to aggregate through the tree. */
    FrameAggregation.Method method(AggregateInput input) {
        return new Climb(input)::aggregate;
    }

    @Override
    public synchronized void close() {
        levels.forEach(PagedRows::close);
        memory.close();
    }

    private synchronized PagedRows level(int level, Climb builder) {
        while (levels.size() < level) {
            levels.add(builder.build(levels.size() + 1));
        }
        return levels.get(level - 1);
    }

    private final class Climb {
        private final AggregateInput input;
        private final Map<Integer, RowReader> readers = new HashMap<>();
        private final Frames leftEnds = new Frames(Batch.ROWS);
        private final Frames above = new Frames(Batch.ROWS);
        private final List<Frames> rightEnds = new ArrayList<>();

        Climb(AggregateInput input) {
            this.input = input;
        }

        /** Takes nodes from the frames' left ends going up, and from their right ends coming down: so in row order. */
        Vector aggregate(Frames frames) {
            AggregateInput.Groups groups = input.newGroups(frames.count);
            int level = 0;
            for (Frames ranges = frames; ranges.count > 0; ranges = above) {
                if (rightEnds.size() == level) {
                    rightEnds.add(new Frames(Batch.ROWS));
                }
                divide(ranges, rightEnds.get(level));
                merge(level++, leftEnds, groups);
            }
            while (level-- > 0) {
                merge(level, rightEnds.get(level), groups);
            }
            return groups.accumulator.results(frames.groups, frames.count);
        }

        /** Takes the odd node off either end of each range, and leaves the rest, a level up, in {@link #above}. */
        private void divide(Frames ranges, Frames right) {
            int count = ranges.count;
            leftEnds.count = 0;
            right.count = 0;
            above.count = 0;
            for (int i = 0; i < count; i++) {
                int group = ranges.groups[i];
                int start = ranges.starts[i];
                int end = ranges.ends[i];
                if (start < end && (start & 1) != 0) {
                    leftEnds.add(group, start, start + 1);
                    start++;
                }
                if (start < end && (end & 1) != 0) {
                    right.add(group, end - 1, end);
                    end--;
                }
                if (start < end) {
                    above.add(group, start >> 1, end >> 1);
                }
            }
        }

        /** Each range is one node. */
        private void merge(int level, Frames nodes, AggregateInput.Groups groups) {
            input.context().checkCancelled();
            if (level == 0) {
                groups.add(nodes);
            } else if (nodes.count > 0) {
                RowReader reader = readers.get(level);
                if (reader == null) {
                    reader = level(level, this).newReader();
                    readers.put(level, reader);
                }
                groups.accumulator.merge(nodes.groups, reader.gather(0, nodes.starts, nodes.count), nodes.count);
            }
        }

        PagedRows build(int level) {
            PagedRows states = new PagedRows(List.of(input.call().bound().state()), memory, input.context());
            int nodes = size >>> level;
            for (int first = 0; first < nodes; first += PAGE_NODES) {
                int count = Math.min(PAGE_NODES, nodes - first);
                Frames children = new Frames(2 * count);
                for (int child = 0; child < 2 * count; child++) {
                    children.add(child / 2, 2 * first + child, 2 * first + child + 1);
                }
                AggregateInput.Groups groups = input.newGroups(count);
                merge(level - 1, children, groups);
                states.append(
                        Concatenation.own(Batch.of(count, groups.accumulator.states(Selection.run(0, count), count))));
            }
            return states;
        }
    }
}
