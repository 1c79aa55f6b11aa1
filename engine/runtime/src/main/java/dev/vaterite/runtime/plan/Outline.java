package dev.vaterite.runtime.plan;

import dev.vaterite.runtime.type.DataType;
import java.util.Map;

/** What a file's footer proves about all the values at one path of a variant. None of them is a variant null. */
public sealed interface Outline {
    long UNCOUNTED = -1;

    /** How many rows have a value at the path, or {@link #UNCOUNTED}. */
    default long count() {
        return UNCOUNTED;
    }

    record Unknown() implements Outline {}

    /** The bounds are values that occur, or 0. */
    record Integers(@Override long count, long least, long greatest) implements Outline {}

    /** No string starts with a byte below {@code leastFirstByte}. */
    record Strings(@Override long count, int leastFirstByte) implements Outline {}

    /** Scalars of any other type, but not decimals, whose scale as stored need not be their own. */
    record Scalars(@Override long count, DataType type) implements Outline {}

    record OnlyArrays() implements Outline {}

    /** Objects that have no other fields than these. */
    record OnlyObjects(@Override long count, Map<String, Outline> fields) implements Outline {}
}
