package dev.vaterite.runtime.window;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Folds of the values in frames whose starts and ends never go back. Values are numbered from the first frame's start.
 *
 * <p>What cannot be undone by subtraction is folded in two halves, either side of a pivot: backwards from the pivot, for each
 * start at once, and forwards as the end moves on. When the start passes the pivot, the end becomes the next one.
 */
final class SlidingFolds {
    private final Frames frames;
    private final int first;
    private final int span;
    private final boolean @Nullable [] nulls;

    SlidingFolds(Frames frames, int span, boolean @Nullable [] nulls) {
        this.frames = frames;
        this.first = frames.starts[0];
        this.span = span;
        this.nulls = nulls;
    }

    /** How many values of each frame are not NULL. */
    long[] counts() {
        if (nulls != null) {
            long[] ones = new long[span];
            Arrays.fill(ones, 1);
            return sums(ones);
        }
        long[] counts = new long[frames.count];
        for (int frame = 0; frame < counts.length; frame++) {
            counts[frame] = (long) frames.ends[frame] - frames.starts[frame];
        }
        return counts;
    }

    long[] sums(long[] values) {
        long[] before = new long[span + 1];
        for (int row = 0; row < span; row++) {
            before[row + 1] = before[row] + (isNull(row) ? 0 : values[row]);
        }
        return differences(before);
    }

    private long[] differences(long[] before) {
        long[] sums = new long[frames.count];
        for (int frame = 0; frame < sums.length; frame++) {
            sums[frame] = before[frames.ends[frame] - first] - before[frames.starts[frame] - first];
        }
        return sums;
    }

    double[] sums(double[] values) {
        double[] sums = new double[frames.count];
        double[] toPivot = new double[span + 1];
        int pivot = -1;
        int next = 0;
        double fromPivot = 0;
        for (int frame = 0; frame < sums.length; frame++) {
            int start = frames.starts[frame] - first;
            int end = frames.ends[frame] - first;
            if (start > pivot) {
                pivot = end;
                next = end;
                fromPivot = 0;
                for (int row = end - 1; row >= start; row--) {
                    toPivot[row] = toPivot[row + 1] + (isNull(row) ? 0 : values[row]);
                }
            }
            for (; next < end; next++) {
                fromPivot += isNull(next) ? 0 : values[next];
            }
            sums[frame] = toPivot[start] + fromPivot;
        }
        return sums;
    }

    /** The first row of each frame that has its least or greatest value; any row for a frame that has none. */
    int[] extremes(long[] values, boolean least) {
        long flip = least ? -1 : 0;
        int[] rows = new int[frames.count];
        int[] toPivot = new int[span + 1];
        int pivot = -1;
        int next = 0;
        int fromPivot = -1;
        for (int frame = 0; frame < rows.length; frame++) {
            int start = frames.starts[frame] - first;
            int end = frames.ends[frame] - first;
            if (start > pivot) {
                pivot = end;
                next = end;
                fromPivot = -1;
                toPivot[end] = -1;
                for (int row = end - 1; row >= start; row--) {
                    toPivot[row] = better(values, flip, isNull(row) ? -1 : row, toPivot[row + 1]);
                }
            }
            for (; next < end; next++) {
                fromPivot = better(values, flip, fromPivot, isNull(next) ? -1 : next);
            }
            rows[frame] = Math.max(0, better(values, flip, toPivot[start], fromPivot));
        }
        return rows;
    }

    /** Of two rows, either of which may be -1 for none. */
    private static int better(long[] values, long flip, int earlier, int later) {
        return earlier < 0 || (later >= 0 && (values[later] ^ flip) > (values[earlier] ^ flip)) ? later : earlier;
    }

    private boolean isNull(int row) {
        return nulls != null && nulls[row];
    }
}
