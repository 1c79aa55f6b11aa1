package dev.vaterite.runtime.write.parquet;

import dev.vaterite.runtime.vector.Vector;

/** Writes the values of one node of the schema to the columns below it. */
@FunctionalInterface
interface ValueWriter {
    /** Each row of {@code values} belongs to the slot at the same index of {@code slots}, which ascend. */
    void write(Levels levels, int[] slots, Vector values);
}
