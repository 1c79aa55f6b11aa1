package dev.vaterite.runtime.join;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.expression.Projection;
import dev.vaterite.runtime.plan.JoinKey;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.Gather;
import dev.vaterite.runtime.vector.LongRange;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Narrows the rows of a key to those within a {@link Band}. They are sorted by the ceiling's value, so those that meet it come
 * first; and the greatest floor value so far tells how many of the first cannot meet the floor.
 */
final class BandIndex {
    static final int BYTES_PER_ROW = 2 * Long.BYTES;

    private final Band band;
    /** By row until {@link #arrange}, and then by position in the list of members. */
    private long[] ceilings;

    private long[] floors;

    private BandIndex(Band band, long[] ceilings, long[] floors) {
        this.band = band;
        this.ceilings = ceilings;
        this.floors = floors;
    }

    /** Null if a bound cannot be computed for every row. */
    static @Nullable BandIndex of(Band band, Batch rows, int size, QueryContext context) {
        long[] ceilings = rightValues(band.ceiling(), rows, size, Long.MAX_VALUE, context);
        long[] floors = rightValues(band.floor(), rows, size, Long.MIN_VALUE, context);
        return ceilings == null || floors == null ? null : new BandIndex(band, ceilings, floors);
    }

    private static long @Nullable [] rightValues(
            @Nullable JoinKey bound, Batch rows, int size, long forNull, QueryContext context) {
        if (bound == null) {
            return new long[0];
        }
        Projection side = new Projection(List.of(bound.right()), context);
        long[] all = new long[size];
        for (int from = 0; from < size; from += Batch.ROWS) {
            context.checkCancelled();
            int count = Math.min(Batch.ROWS, size - from);
            long[] some = Band.values(side, rows.slice(from, count), forNull);
            if (some == null) {
                return null;
            }
            System.arraycopy(some, 0, all, from, count);
        }
        return all;
    }

    /** All rows, in the order that those of each key must have. */
    int[] order(QueryContext context) {
        long[] values = band.ceiling() == null ? floors : ceilings;
        LongRange range = LongRange.of(values, null, 0, values.length);
        // A row's number sorts along below its value, or below the value's rank if that needs too many bits.
        int rowBits = Integer.SIZE - Integer.numberOfLeadingZeros(values.length);
        boolean fits = range.bits() + rowBits < Long.SIZE;
        long[] sorted = fits ? new long[0] : values.clone();
        Arrays.sort(sorted);
        long[] packed = new long[values.length];
        for (int row = 0; row < packed.length; row++) {
            if (row % Batch.ROWS == 0) {
                context.checkCancelled();
            }
            long place = fits ? values[row] - range.min() : Arrays.binarySearch(sorted, values[row]);
            packed[row] = place << rowBits | row;
        }
        Arrays.sort(packed);
        int[] order = new int[packed.length];
        Arrays.setAll(order, i -> (int) (packed[i] & (1L << rowBits) - 1));
        return order;
    }

    /** Takes the rows of each key in turn, and where each key's start. */
    void arrange(int[] members, int[] starts) {
        ceilings = Gather.longs(ceilings, members, ceilings.length);
        floors = Gather.longs(floors, members, floors.length);
        for (int id = 0; floors.length > 0 && id + 1 < starts.length; id++) {
            for (int position = starts[id] + 1; position < starts[id + 1]; position++) {
                floors[position] = Math.max(floors[position], floors[position - 1]);
            }
        }
    }

    /** One thread's. */
    final class Search {
        private final @Nullable Projection ceiling;
        private final @Nullable Projection floor;

        Search(QueryContext context) {
            ceiling = band.ceiling() == null
                    ? null
                    : new Projection(List.of(band.ceiling().left()), context);
            floor = band.floor() == null
                    ? null
                    : new Projection(List.of(band.floor().left()), context);
        }

        /** Shortens each left row's range of members. */
        void narrow(Batch left, int[] from, int[] to) {
            long[] most = ceiling == null ? null : Band.values(ceiling, left, Long.MIN_VALUE);
            if (most != null) {
                cutEnds(most, from, to);
            }
            long[] least = floor == null ? null : Band.values(floor, left, Long.MAX_VALUE);
            if (least != null) {
                cutStarts(least, from, to);
            }
        }
    }

    private void cutEnds(long[] most, int[] from, int[] to) {
        for (int row = 0; row < from.length; row++) {
            if (most[row] < Long.MAX_VALUE) {
                to[row] = firstAtLeast(ceilings, most[row] + 1, from[row], to[row]);
            }
        }
    }

    /** Few rows are usually left, and those are at the end. */
    private void cutStarts(long[] least, int[] from, int[] to) {
        for (int row = 0; row < from.length; row++) {
            int near = to[row] - 2;
            boolean isNear = near >= from[row] && floors[near] < least[row];
            from[row] = firstAtLeast(floors, least[row], isNear ? near + 1 : from[row], to[row]);
        }
    }

    /** A bisection with no branch on the values, which would be mispredicted half the time. */
    private static int firstAtLeast(long[] sorted, long value, int from, int to) {
        int first = from;
        for (int count = to - from; count > 0; count >>>= 1) {
            long other = sorted[first + (count >>> 1)];
            long difference = other - value;
            int isLess = (int) ((difference ^ (other ^ value) & (difference ^ other)) >> 63);
            first += (count + 1 >>> 1) & isLess;
        }
        return first;
    }
}
