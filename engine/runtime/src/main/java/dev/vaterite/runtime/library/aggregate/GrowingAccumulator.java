package dev.vaterite.runtime.library.aggregate;

import dev.vaterite.runtime.function.Accumulator;

/** An accumulator whose states are arrays indexed by group, which double as groups arrive. */
abstract class GrowingAccumulator implements Accumulator {
    private int groupCount;
    private int capacity;

    @Override
    public final void grow(int wanted) {
        groupCount = Math.max(groupCount, wanted);
        if (wanted > capacity) {
            capacity = Math.max(wanted, 2 * capacity);
            resize(capacity);
        }
    }

    final int groupCount() {
        return groupCount;
    }

    /** Lengthens the arrays to hold this many groups. */
    abstract void resize(int capacity);
}
