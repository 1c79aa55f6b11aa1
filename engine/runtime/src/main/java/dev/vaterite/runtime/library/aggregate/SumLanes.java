package dev.vaterite.runtime.library.aggregate;

import dev.vaterite.runtime.library.number.UnscaledLongs;
import org.jspecify.annotations.Nullable;

/**
 * Sums and counts one batch of small numbers in a few groups, with one addition a row. A lane has a count in its low bits
 * and a sum above. Neighbouring rows use different lanes, so that none waits for the store before it.
 */
final class SumLanes {
    private static final int LANES = 4;
    private static final int MOST_GROUPS = 128;
    private static final int COUNT_BITS = 11;
    private static final int MOST_ROWS = LANES << COUNT_BITS - 1;

    /** That many rows of such values cannot overflow a lane. */
    private static final long LARGEST = 1L << 41;

    private SumLanes() {}

    static boolean suit(int groupCount, long[] values, int size) {
        return groupCount <= MOST_GROUPS
                && size >= 2 * LANES * groupCount
                && size <= MOST_ROWS
                && UnscaledLongs.within(values, size, -LARGEST, LARGEST);
    }

    static long[] add(int groupCount, int[] groups, long[] values, boolean @Nullable [] nulls, int size) {
        long[] lanes = new long[LANES * groupCount];
        if (nulls == null) {
            for (int row = 0; row < size; row++) {
                lanes[LANES * groups[row] + (row & LANES - 1)] += (values[row] << COUNT_BITS) + 1;
            }
        } else {
            for (int row = 0; row < size; row++) {
                lanes[LANES * groups[row] + (row & LANES - 1)] +=
                        (values[row] << COUNT_BITS) + 1 & (nulls[row] ? 0 : -1);
            }
        }
        return lanes;
    }

    static int group(int lane) {
        return lane / LANES;
    }

    static long sum(long lane) {
        return lane >> COUNT_BITS;
    }

    static long count(long lane) {
        return lane & (1 << COUNT_BITS) - 1;
    }
}
