package dev.vaterite.runtime.library.aggregate;

import dev.vaterite.runtime.vector.BooleanVector;
import dev.vaterite.runtime.vector.Gather;
import dev.vaterite.runtime.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Counts the rows that a mask does not exclude. */
final class Count extends GrowingAccumulator {
    private static final int LANES = 4;
    private static final int MOST_GROUPS_IN_LANES = 128;

    /** Marks the rows that do not count; a Java null marks none. */
    @FunctionalInterface
    interface Exclusion {
        boolean @Nullable [] of(Vector[] arguments, int size);
    }

    private final Exclusion exclusion;
    private long[] counts = {};

    Count(Exclusion exclusion) {
        this.exclusion = exclusion;
    }

    static boolean[] unlessTrue(Vector[] arguments, int size) {
        BooleanVector condition = arguments[0].asBooleans();
        boolean[] excluded = new boolean[size];
        for (int row = 0; row < size; row++) {
            excluded[row] = !condition.values()[row] || condition.isNull(row);
        }
        return excluded;
    }

    @Override
    void resize(int capacity) {
        counts = Arrays.copyOf(counts, capacity);
    }

    @Override
    public void add(int[] groups, Vector[] arguments, int size) {
        boolean[] excluded = exclusion.of(arguments, size);
        long[] totals = counts;
        if (excluded != null) {
            for (int row = 0; row < size; row++) {
                totals[groups[row]] += excluded[row] ? 0 : 1;
            }
            return;
        }
        int done =
                groupCount() <= MOST_GROUPS_IN_LANES && size >= 2 * LANES * groupCount() ? addInLanes(groups, size) : 0;
        for (int row = done; row < size; row++) {
            totals[groups[row]]++;
        }
    }

    /** Neighbouring rows of one group use different counters, so that none waits for the store before it. */
    private int addInLanes(int[] groups, int size) {
        int[] lanes = new int[LANES * groupCount()];
        int whole = size - size % LANES;
        for (int row = 0; row < whole; row += LANES) {
            lanes[LANES * groups[row]]++;
            lanes[LANES * groups[row + 1] + 1]++;
            lanes[LANES * groups[row + 2] + 2]++;
            lanes[LANES * groups[row + 3] + 3]++;
        }
        for (int lane = 0; lane < lanes.length; lane++) {
            counts[lane / LANES] += lanes[lane];
        }
        return whole;
    }

    @Override
    public void addToFirst(Vector[] arguments, int size) {
        boolean[] excluded = exclusion.of(arguments, size);
        int skipped = 0;
        if (excluded != null) {
            for (int row = 0; row < size; row++) {
                skipped += excluded[row] ? 1 : 0;
            }
        }
        counts[0] += size - skipped;
    }

    @Override
    public void merge(int[] groups, Vector states, int size) {
        long[] others = states.asLongs().values();
        for (int row = 0; row < size; row++) {
            counts[groups[row]] += others[row];
        }
    }

    @Override
    public Vector states(int[] groups, int count) {
        return results(groups, count);
    }

    @Override
    public Vector results(int[] groups, int count) {
        return States.bigints(Gather.longs(counts, groups, count), count);
    }

    @Override
    public long retainedBytes() {
        return 8L * counts.length;
    }
}
