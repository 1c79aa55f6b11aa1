package dev.vaterite.runtime.function;

import dev.vaterite.runtime.vector.Vector;

/**
 * The running states of one aggregate, for groups numbered from 0. States travel between threads, spill files and
 * machines as ordinary vectors. It copies whatever bytes it keeps, and the vectors it returns never change afterwards.
 */
public interface Accumulator {
    /** Makes sure of this many groups. New ones have seen no rows. */
    void grow(int groupCount);

    /** Adds row {@code i} to {@code groups[i]}. The arguments come in any encoding and include NULL rows. */
    void add(int[] groups, Vector[] arguments, int size);

    /** Adds every row to group 0. */
    default void addToFirst(Vector[] arguments, int size) {
        add(new int[size], arguments, size);
    }

    /** Merges state {@code i}, whose rows come after those seen so far, into {@code groups[i]}. */
    void merge(int[] groups, Vector states, int size);

    /** The states of the first {@code count} of these groups, which stay as they are. */
    Vector states(int[] groups, int count);

    /** The results of the first {@code count} of these groups, which stay as they are. */
    Vector results(int[] groups, int count);

    /** Whether a state holds its rows' values, so that merging states is no cheaper than adding the rows. */
    default boolean collectsRows() {
        return false;
    }

    /** About how much memory the states hold. Takes constant time. */
    long retainedBytes();
}
