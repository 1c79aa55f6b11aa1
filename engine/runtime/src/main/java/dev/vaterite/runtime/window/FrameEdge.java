package dev.vaterite.runtime.window;

import dev.vaterite.runtime.plan.SortKey;
import dev.vaterite.runtime.plan.WindowCall;
import dev.vaterite.runtime.sort.Bisection;
import dev.vaterite.runtime.sort.RowKeys;
import dev.vaterite.runtime.sort.SortLayout;
import dev.vaterite.runtime.type.DataType;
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
            return rows ? count(places, value.at(places).asLongs()) : search(places, value.at(places));
        }
        if (rows) {
            return count(places, new LongVector(DataType.BIGINT, places.count, new long[places.count], null));
        }
        return isEnd ? places.peerEnds : places.peerStarts;
    }

    private int[] count(Places places, LongVector offsets) {
        int[] found = new int[places.count];
        long sign = edge == WindowCall.Edge.PRECEDING ? -1 : 1;
        for (int i = 0; i < found.length; i++) {
            if (offsets.isNull(i) || offsets.values()[i] < 0) {
                throw new VateriteException(
                        ErrorCode.INVALID_ARGUMENT, "the offset of a ROWS frame cannot be NULL or negative");
            }
            long position =
                    places.positions[i] + sign * Math.min(offsets.values()[i], Integer.MAX_VALUE) + (isEnd ? 1 : 0);
            found[i] = (int) Math.max(places.partitionStarts[i], Math.min(places.partitionEnds[i], position));
        }
        return found;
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
