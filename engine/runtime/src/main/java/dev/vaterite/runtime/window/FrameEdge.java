package dev.vaterite.runtime.window;

import dev.vaterite.runtime.plan.SortKey;
import dev.vaterite.runtime.plan.WindowCall;
import dev.vaterite.runtime.sort.Bisection;
import dev.vaterite.runtime.sort.RowKeys;
import dev.vaterite.runtime.sort.SortLayout;
import dev.vaterite.runtime.vector.ConstantVector;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds one end of each row's frame, within its partition. One thread's. */
final class FrameEdge {
    private static final int PAGE_BITS = 8;
    private static final int CACHED_PAGES = 64;

    private final boolean rows;
    private final boolean isEnd;
    private final WindowCall.Edge edge;
    private final WindowInput.@Nullable Operand value;
    private final Ordering ordering;
    private final WindowInput input;
    private final int[] cachedPages = new int[CACHED_PAGES];
    private final @Nullable RowKeys[] cachedKeys = new RowKeys[CACHED_PAGES];
    private int lastFound;

    /** The window's order, where the first key of that is kept, and how many rows there are. */
    record Ordering(List<SortKey> keys, int column, int size) {}

    FrameEdge(WindowCall.Frame frame, boolean isEnd, Ordering ordering, WindowInput input) {
        WindowCall.Bound bound = isEnd ? frame.end() : frame.start();
        this.rows = frame.rows();
        this.isEnd = isEnd;
        this.edge = bound.edge();
        this.value = bound.value() == null ? null : input.operand(bound.value());
        this.ordering = ordering;
        this.input = input;
    }

    /** Each row's first position in the frame, or for an end, its first after it. The array may not be changed. */
    int[] locate(Places places) {
        if (edge == WindowCall.Edge.UNBOUNDED) {
            return isEnd ? places.partitionEnds : places.partitionStarts;
        }
        if (value != null) {
            return rows ? count(places, value.at(places)) : search(places, value.at(places));
        }
        if (rows) {
            return shift(places, 0);
        }
        return isEnd ? places.peerEnds : places.peerStarts;
    }

    private int[] count(Places places, Vector distances) {
        if (distances instanceof ConstantVector constant) {
            return shift(places, step(constant.value().asLongs(), 0));
        }
        LongVector offsets = distances.asLongs();
        int[] found = new int[places.count];
        for (int i = 0; i < found.length; i++) {
            found[i] = within(places, i, step(offsets, i));
        }
        return found;
    }

    private int[] shift(Places places, int step) {
        int[] found = new int[places.count];
        for (int i = 0; i < found.length; i++) {
            found[i] = within(places, i, step);
        }
        return found;
    }

    private int step(LongVector offsets, int row) {
        if (offsets.isNull(row) || offsets.values()[row] < 0) {
            throw new VateriteException(
                    ErrorCode.INVALID_ARGUMENT, "the offset of a ROWS frame cannot be NULL or negative");
        }
        int rowsAway = (int) Math.min(offsets.values()[row], Integer.MAX_VALUE);
        return edge == WindowCall.Edge.PRECEDING ? -rowsAway : rowsAway;
    }

    /** The position some rows away from one, stopping at the partition's bounds. */
    private int within(Places places, int i, int step) {
        int from = places.positions[i] + (isEnd ? 1 : 0);
        return from + Math.max(places.partitionStarts[i] - from, Math.min(places.partitionEnds[i] - from, step));
    }

    private int[] search(Places places, Vector bounds) {
        RowKeys wanted = new RowKeys(ordering.keys, SortLayout.scalar(bounds));
        int[] found = new int[places.count];
        int passed = isEnd ? 1 : 0;
        for (int i = 0; i < found.length; i++) {
            int row = i;
            // Frames nearly always move forward by a little.
            lastFound = Bisection.firstFailingNear(
                    Math.max(lastFound, places.partitionStarts[i]),
                    places.partitionStarts[i],
                    places.partitionEnds[i],
                    position -> keysAround(position).compare(position & ((1 << PAGE_BITS) - 1), wanted, row) < passed);
            found[i] = lastFound;
        }
        return found;
    }

    private RowKeys keysAround(int position) {
        int page = position >>> PAGE_BITS;
        int slot = page % CACHED_PAGES;
        RowKeys keys = cachedKeys[slot];
        if (keys == null || cachedPages[slot] != page) {
            input.context().checkCancelled();
            int first = page << PAGE_BITS;
            int count = Math.min(1 << PAGE_BITS, ordering.size - first);
            keys = new RowKeys(
                    ordering.keys,
                    input.column(ordering.column)
                            .at(Selection.run(first, count), count)
                            .copy());
            cachedKeys[slot] = keys;
            cachedPages[slot] = page;
        }
        return keys;
    }
}
